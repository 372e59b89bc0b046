"""Mastermind, the code-breaking game."""

"""Jaipur, the two-player card game."""

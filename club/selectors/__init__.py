"""Reads, with one module for each subject."""

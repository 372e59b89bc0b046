"""Reads that wait: announcing a change, and hearing of it in every process."""

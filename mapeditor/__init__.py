"""Verification, auto-tiling and storage of tile maps."""

"""The routes under /games."""

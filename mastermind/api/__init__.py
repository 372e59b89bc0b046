"""The routes under /api/games."""

"""The routes under /api/games, and /api/solver."""

"""The routes under /game-manager and /api/maps."""

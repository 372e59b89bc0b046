"""The routes under /api/skirmishes."""

"""The dashboard: a list of worlds, and for each world some views that share one frame."""

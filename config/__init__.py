"""Settings, the URL table and the entry points: wiring only."""

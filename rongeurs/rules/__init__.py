"""The game's numbers and choices in plain Python. `services.phases` applies them to a world's rows."""

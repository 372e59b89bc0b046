"""Fitting the bots' networks by self-play: `python -m jaipur.training hard`. The server never imports this."""

"""The club's rules in plain Python."""

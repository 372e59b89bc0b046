"""The shell that every page shares, and the pages that belong to no game."""

"""Skirmish: a game of dice, doors and items, played on the editor's maps."""

"""Plain Python with no Django in it, which the rules of a game may import."""

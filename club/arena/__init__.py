"""The local arena: bots and programs meet at any two-player game, in plain Python, with no server and no database."""

"""Reading games. A position holds no secret, so everyone who may read a game sees the same."""

"""What a player can do, each in one transaction."""

"""What a player can do, each in one transaction. `club.services.games` has rematches, new links and deletion."""

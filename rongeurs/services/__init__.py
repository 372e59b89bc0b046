"""What a user can do, each in one transaction."""

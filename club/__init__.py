"""What the games have in common for groups of people. It knows no game's rules."""

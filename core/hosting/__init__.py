"""What a host runs and sets: the environment, the production server and backups."""

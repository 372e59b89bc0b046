"""Playing a program of the arena on a server. This is a plain HTTP client, which knows neither Django nor any rules."""

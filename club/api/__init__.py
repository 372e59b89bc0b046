"""The club's routes, and the serializer fields that the games' routes share."""

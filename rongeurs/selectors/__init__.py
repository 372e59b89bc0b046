"""A selector that takes several queries runs in a `read_snapshot`, so that it never sees half a turn."""

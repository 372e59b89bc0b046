"""Each module shows a `Result` in one format."""

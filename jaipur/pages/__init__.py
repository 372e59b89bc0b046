"""The pages under /jaipur/."""

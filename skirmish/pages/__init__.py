"""The pages under /skirmish/."""

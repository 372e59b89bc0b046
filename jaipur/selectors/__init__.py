"""Reading games, and what each viewer may see of one."""

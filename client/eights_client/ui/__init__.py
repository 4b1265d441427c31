"""Everything that a player sees and types: the full-screen client and the line-by-line one."""

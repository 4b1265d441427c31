"""Players that see what a human in their seat sees, the coach built on them, and the arena."""

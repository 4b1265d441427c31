"""What the client keeps on disk: seats, deals seen, history and settings."""

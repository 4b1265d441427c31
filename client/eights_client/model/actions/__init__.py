"""What a player can do, with one family of actions in each file."""

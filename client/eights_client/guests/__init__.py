"""Guests, whose clients run here: what the SSH gateway and the web gateway have in common."""

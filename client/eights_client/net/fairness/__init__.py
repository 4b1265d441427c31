"""Checking that each deal is fair: its shuffle, and that the server has not gone back."""

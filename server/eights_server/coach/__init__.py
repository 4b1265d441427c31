"""Hints and reviews, from the hard bot. Importing its modules loads NumPy."""

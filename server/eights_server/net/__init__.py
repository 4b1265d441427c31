"""Connections from clients: who is admitted, their limits, and what their requests do."""

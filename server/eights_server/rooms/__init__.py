"""Seats, lobby, timers and takeover. Synchronous; time is an argument."""

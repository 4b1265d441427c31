"""The rules engine. No I/O, no clock and no randomness of its own."""

"""The computer players. Each sees only what a human in its seat would see."""

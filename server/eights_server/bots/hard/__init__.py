"""The hard bot: it counts cards, describes each move in numbers, and lets a network choose."""

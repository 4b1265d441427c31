"""Pictures of cards, seats and charts, drawn on a grid of cells."""

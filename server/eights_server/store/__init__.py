"""Where rooms and finished hands are kept."""

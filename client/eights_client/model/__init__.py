"""What there is to show and to say, with no terminal in it. Both clients are built on this."""

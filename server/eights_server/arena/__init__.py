"""`eights-arena`: bots against each other, with no server."""

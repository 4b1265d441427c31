"""The authoritative Crazy Eights server."""

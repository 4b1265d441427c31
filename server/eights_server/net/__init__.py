"""Everything that touches a socket or the event loop."""

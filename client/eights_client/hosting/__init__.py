"""The servers and gateways that this client runs as its children."""

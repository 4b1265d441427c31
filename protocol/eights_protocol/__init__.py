"""The vocabulary that client and server share. It imports neither."""

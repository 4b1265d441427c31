"""Keeps rooms running on the event loop: in memory, on time and saved. It opens no socket."""

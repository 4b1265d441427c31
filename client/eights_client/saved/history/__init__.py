"""Finished matches: kept on this computer, and passed to others as files."""

"""The line-by-line client, for screen readers, pipes and dumb terminals. It only appends."""

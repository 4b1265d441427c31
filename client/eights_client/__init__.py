"""The terminal client. It holds no rules: it shows what it is sent."""

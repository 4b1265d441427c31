"""A gateway that gives anyone with `ssh` the full-screen client, tied to one server."""

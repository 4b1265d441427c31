"""The full-screen client: it draws the model, and turns keys and clicks into its actions."""

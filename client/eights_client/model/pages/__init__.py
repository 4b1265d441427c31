"""The pages that a player moves between. `kinds` has those that every face can show."""

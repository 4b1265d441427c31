"""The screens of the full-screen client: what each shows and what its keys do."""

"""What the console shows a game master: where the workshop is, who needs them, and what comes next."""

"""What only the measured table needs for this game: the prompts of its moves, and their planners."""

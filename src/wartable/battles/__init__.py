"""A battle under way: setting it up, its seats and history, what a seat sees, and save files."""

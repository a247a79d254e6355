"""What only a measured table needs for this game: the checks on a path, and the planners."""

"""Questions about armies that need no player."""

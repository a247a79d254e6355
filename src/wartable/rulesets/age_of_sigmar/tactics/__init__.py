"""How the `drill` and `tactician` bots answer this game's prompts."""

"""The prompts by which a measured table carries out this game's own orders."""

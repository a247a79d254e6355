"""The core rules, the traits and the chance results."""

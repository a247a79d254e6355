"""The hero phase, and wizards."""

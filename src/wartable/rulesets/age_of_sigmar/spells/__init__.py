"""The hero phase: the general's command, and wizards."""

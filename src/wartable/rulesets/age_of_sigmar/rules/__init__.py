"""The first-edition game, the house rules that amend it, and the named abilities."""

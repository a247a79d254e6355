"""The core rules, the traits and the chance results. Numbered rulings are those of docs/index-card.md."""

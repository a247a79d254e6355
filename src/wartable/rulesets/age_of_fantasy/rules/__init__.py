"""The core rules and the 33 special rules, by theme. R1, R2 and so on are the rulings in docs/age-of-fantasy.md."""

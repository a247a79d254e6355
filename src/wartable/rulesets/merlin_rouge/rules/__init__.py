"""The base game's rules and the special rules. A1, A2 and so on are the rulings in docs/merlin-rouge.md."""

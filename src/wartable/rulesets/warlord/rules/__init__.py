"""The base game's rules and the abilities. C1, C2 and so on are the rulings in docs/warlord.md."""

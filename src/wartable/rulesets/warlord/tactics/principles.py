"""What the tactician goes by, for a hint on a choice that needs no reason in the log."""

PRINCIPLES = {
    "deploy": "Close together at the front, so that a leader's command covers them.",
    "move": "Each figure makes for the enemy that it can best take on, or stays where it can shoot.",
    **dict.fromkeys(("spell", "power"), "Nothing else would gain as much just now."),
    "volley": "Each shooter picks the enemy whose fall is likeliest and worth most.",
    **dict.fromkeys(("breath", "area"), "That catches the most of the enemy, for the fewest friends."),
    **dict.fromkeys(("strike", "target", "mind", "rival"), "That is where it can expect to gain the most."),
}

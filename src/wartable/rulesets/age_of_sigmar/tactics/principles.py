"""What the tactician goes by, for a hint on a choice that needs no reason in the log."""

PRINCIPLES = {
    **dict.fromkeys(("deploy-unit", "deploy"), "The largest units go down first, in a line at the front of the zone."),
    "priority": "Going first gets the first shots and charges.",
    **dict.fromkeys(("hero", "spell-target"), "That is worth the most, counting the chance of casting it."),
    "shift": "A friend goes where it wants to be, and an enemy away from the fight.",
    "movement-unit": "Those in front go first, and make room.",
    "move": "That place best weighs what it can attack or hold against what it would suffer.",
    "target": "That is where it can expect to destroy the most, in models and in fighting strength.",
    **dict.fromkeys(
        ("charge", "charge-at"), "It weighs the chance of reaching against the blows that it would give and take."
    ),
    **dict.fromkeys(("test", "rally", "stand"), "That keeps the most models on average, counting the risk of failing."),
    "rout": "A walk gets it clear, and keeps it farther from the edge.",
    "rout-move": "That is the straightest way that gets it clear.",
    "split": "One at a time leaves the rest free for other targets.",
    "split-models": "Those can reach the fewest other targets.",
    "fighter": "The strongest unit strikes before it can be hurt.",
    "casualties": "Those farthest from the enemy go first, and the special models last.",
}

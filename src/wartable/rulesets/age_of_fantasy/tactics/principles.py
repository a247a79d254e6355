"""What the tactician goes by, for a hint on a choice that needs no reason in the log."""

PRINCIPLES = {
    "objective": "Edges are not chosen yet, so the middle line favours neither side.",
    "deploy-unit": "Transports go first, then the cheapest, so that the best units see more of the enemy.",
    "deploy": "It faces the objective that has the fewest friends near it.",
    "activate": "This unit has the most to gain by acting now.",
    **dict.fromkeys(
        ("target", "spell-target", "single-out"), "That is where it can expect to destroy or save the most points."
    ),
    **dict.fromkeys(
        ("move", "follow-up", "reposition", "ambush", "disembark"),
        "That place best weighs the objectives and its attacks against what it would suffer.",
    ),
    "spell": "No spell is worth its points just now.",
    **dict.fromkeys(
        ("bid", "small-bid"),
        "A spell point is worth spending on a dear spell, or when there is no later round to keep it for.",
    ),
    "compel": "There the enemy is farthest from the objectives and from a good attack.",
    "effect": "That effect makes its best order better still.",
    "ability": "It costs nothing.",
    "ability-target": "That unit is worth the most.",
    "coordinate": "The best unit that is ready should act before the enemy can.",
    "feat": "A feat is kept for a worthy enemy, unless there may be no other chance.",
    "gamble": "The risk is worth taking only if the unit can attack.",
    "redeploy": "The best units gain most from seeing the whole enemy line.",
    "reinforce": "A new unit is better than a Shaken one at half strength.",
    "reinforcements": "That place best weighs the objectives and its attacks against what it would suffer.",
    "rejoin": "Beside the unit, one place is as good as another.",
    "stance": "That defence saves more wounds against this enemy.",
    "tokens": "More than two tokens seldom change the roll that is needed.",
    "vanish": "A unit that is idle or badly hurt is better off in ambush, while there is time to come back.",
    "casualties": "Those farthest from the enemy go first, and the special models last.",
    "patient": "The most wounded model can take the most back.",
    "board": "The shortest way is as good as any.",
    "charge-out": "The side nearest the enemy brings the most models to fight.",
    "charge": "The shortest way in brings the most models to fight.",
}

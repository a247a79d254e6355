"""What the tactician goes by, for a hint on a choice that needs no reason in the log."""

PRINCIPLES = {
    "deploy": "In a line about the middle, within reach of the leaders.",
    "deploy-how": "Only ambushers are sure to arrive, and an army with nothing on the table has lost.",
    **dict.fromkeys(
        ("spell", "spell-dice", "spell-target"),
        "It shares the dice among the spells that gain most, and keeps some for Dispell if that is better.",
    ),
    **dict.fromkeys(
        ("move-unit", "shoot-unit", "charge-unit"),
        "The unit nearest the enemy that has something worth doing goes first.",
    ),
    **dict.fromkeys(
        ("move", "portal", "move-deed"),
        "That place best weighs what it can do from there against what it would suffer.",
    ),
    **dict.fromkeys(
        ("control", "winds"),
        "A friend goes where it wants to be, and an enemy as far from our units as it can be sent.",
    ),
    "activate-next": "Leaders go first, since each pass can spare other units their tests.",
    "influence": "Those with the least Morale are the likeliest to fail by themselves.",
    "spring-ambush": "Ambushers who come on before the armies meet would fight alone.",
    "blows": "That is where it can expect to do the most harm.",
    "casualties": "Those farthest from the enemy go first.",
}

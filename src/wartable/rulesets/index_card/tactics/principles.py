"""What the tactician goes by, for a hint on a choice that needs no reason in the log."""

PRINCIPLES = {
    "deploy": "Shooters go on a flank, clear of their friends, and a garrison's foot on the walls.",
    "move": "That gains the most, against what the enemy could do in return.",
    "volley": "Picking each target puts the few shots where they count.",
    "target": "Shots are few, so keep this one for a leader, a shooter or someone in good armour.",
    "gate": "Attackers open the gate, and defenders shut it.",
    "reinforce": "As near the enemy as they may come.",
}

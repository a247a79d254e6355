"""State, steps, prompts, events and rule hooks. It knows no morale, armour, phase or price."""

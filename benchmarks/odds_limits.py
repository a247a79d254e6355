"""The heaviest odds questions within the stated limits. Each must end within 10 s of one core, or be refused at once.

python benchmarks/odds_limits.py [WORD...]     only the questions with every word in their name
"""

import json
import os
import subprocess
import sys
import time

MOST_SECONDS = 10
AT_ONCE = 2

Table = dict[str, object]


def fantasy(models: int, attacks: int = 1, special: tuple[str, ...] = (), weapon: tuple[str, ...] = ()) -> Table:
    weapons = [{"name": "Club", "attacks": attacks, "special": weapon}]
    return {"models": models, "quality": 4, "defense": 4, "special": special, "weapons": weapons}


def sigmar(models: int, attacks: int = 1, wounds: int = 1, damage: str = "1", weapon: tuple[str, ...] = ()) -> Table:
    axe = {"name": "Axe", "range": 1, "attacks": attacks, "hit": 4, "wound": 4, "damage": damage, "special": weapon}
    return {"models": models, "move": 4, "wounds": wounds, "bravery": 7, "save": 5, "weapons": [axe]}


def merlin(models: int) -> Table:
    return {"models": models, "profile": "Retinue Billmen", "special": ["Executioner"]}


def warlord(models: int) -> Table:
    return {"models": models, "type": "creature", "fighting": 1, "armor": 5, "morale": 4, "constitution": 4}


def knights(models: int) -> Table:
    return {"models": models, "armour": "heavy"}


STRIKE = {"attack": "strike", "charging": True}
MELEE = {"attack": "melee", "charging": True}
FINISH = {"to_the_finish": True, "charging": True}
IN_TURN = STRIKE | {"attackers": [f"Unit {number}" for number in range(20)]}
SHOCK = FINISH | {"options": {"house-leadership": "off"}}
DEADLY = ("Deadly(3)", "Blast(3)", "Poison", "Rending")
REROLLS = ("Reroll Hits(ones)", "Reroll Wounds(ones)")
TOUGH = ("Tough(3)",)

QUESTIONS: dict[str, dict[str, tuple[list[Table], list[Table], Table]]] = {
    "age-of-fantasy": {
        "120 a side, to the finish": ([fantasy(120)], [fantasy(120)], FINISH),
        "120 wounds with Deadly and Counter, to the finish": (
            [fantasy(40, 3, TOUGH, ("Deadly(3)", "Counter"))],
            [fantasy(40, 3, TOUGH, ("Deadly(3)", "Counter"))],
            FINISH,
        ),
        "250 a side and 5,000 attacks, melee": (
            [fantasy(250, 20, (), DEADLY)],
            [fantasy(83, 60, TOUGH, DEADLY)],
            MELEE,
        ),
        "20 attackers on 500 wounds": ([fantasy(50, 2)] * 20, [fantasy(500)], IN_TURN),
        "20 attackers with Deadly on 498 wounds": (
            [fantasy(10, 1, (), DEADLY)] * 20,
            [fantasy(166, 1, TOUGH)],
            IN_TURN,
        ),
        "5,000 attacks on 5,000 models": ([fantasy(5000)], [fantasy(5000)], STRIKE),
        "5,000 attacks with Deadly and Blast": ([fantasy(500, 10, (), DEADLY)], [fantasy(1000, 1, TOUGH)], STRIKE),
        "5,000 attacks with Blast(100)": ([fantasy(500, 10, (), ("Blast(100)",))], [fantasy(500)], STRIKE),
        "5,000 attacks with Deadly(100) on Tough(100)": (
            [fantasy(500, 10, (), ("Deadly(100)",))],
            [fantasy(500, 1, ("Tough(100)",))],
            STRIKE,
        ),
        "a grid of 10,000 strikes": ([fantasy(10)] * 100, [fantasy(10)] * 100, STRIKE),
        "a grid of 10,000 melees": ([fantasy(50)] * 100, [fantasy(50)] * 100, MELEE),
        "a grid of 25, 120 a side, to the finish": ([fantasy(120)] * 5, [fantasy(120)] * 5, FINISH),
    },
    "age-of-sigmar": {
        "120 a side, to the finish": ([sigmar(120)], [sigmar(120)], FINISH),
        "120 a side with battleshock, to the finish": ([sigmar(120)], [sigmar(120)], SHOCK),
        "120 a side with battleshock, D6 damage and re-rolls, to the finish": (
            [sigmar(120, 2, 1, "D6", REROLLS)],
            [sigmar(120, 2, 1, "D6", REROLLS)],
            SHOCK,
        ),
        "120 a side with battleshock, striking in turn, to the finish": (
            [sigmar(120)],
            [sigmar(120)],
            FINISH | {"options": {"house-leadership": "off", "house-initiative": "off"}},
        ),
        "a grid of 4, 120 a side with battleshock, to the finish": ([sigmar(120)] * 2, [sigmar(120)] * 2, SHOCK),
        "250 a side and 5,000 attacks, melee": ([sigmar(250, 20, 1, "D6")], [sigmar(250, 20, 1, "D6")], MELEE),
        "20 attackers on 500 wounds": ([sigmar(30, 2, 1, "D3")] * 20, [sigmar(500)], IN_TURN),
        "5,000 attacks with re-rolls": ([sigmar(500, 10, 1, "D6", REROLLS)], [sigmar(2500, 1, 3)], STRIKE),
        "a grid of 10,000 strikes": ([sigmar(10)] * 100, [sigmar(10)] * 100, STRIKE),
    },
    "merlin-rouge": {
        "120 a side, to the finish": ([merlin(120)], [merlin(120)], FINISH),
        "250 a side, melee": ([merlin(250)], [merlin(250)], MELEE),
        "20 attackers on 500 wounds": ([merlin(100)] * 20, [merlin(500)], IN_TURN),
        "5,000 attacks": ([merlin(5000)], [merlin(5000)], STRIKE),
        "a grid of 10,000, to the finish": ([merlin(10)] * 100, [merlin(10)] * 100, FINISH),
    },
    "warlord": {
        "120 on one, to the finish": ([warlord(120)], [warlord(1)], FINISH),
        "5,000 attacks": ([warlord(1666)], [warlord(1)], STRIKE),
        "a grid of 10,000 melees": ([warlord(50)] * 100, [warlord(50)] * 100, MELEE),
    },
    "index-card": {
        "250 on one, melee": ([knights(250)], [knights(1)], MELEE),
        "5,000 attacks": ([knights(5000)], [knights(1)], STRIKE),
        "a grid of 10,000 strikes": ([knights(50)] * 100, [knights(50)] * 100, STRIKE),
    },
}


def ask(rules: str, name: str) -> bool:
    """Prints the time that it took, and says if that was soon enough."""
    from wartable import SetupError
    from wartable.analysis.surveys import Question, survey
    from wartable.armies.loading import read_army

    *sides, question = QUESTIONS[rules][name]
    ours, theirs = (
        read_army(json.dumps({"rules": rules, "units": [unit | {"name": f"Unit {n}"} for n, unit in enumerate(units)]}))
        for units in sides
    )
    started = time.process_time()
    try:
        survey(ours, theirs, Question(**question))
        result, allowed = "answered", MOST_SECONDS
    except SetupError as error:
        result, allowed = f"refused ({error})", AT_ONCE
    seconds = time.process_time() - started
    print(f"{seconds:5.1f} s  {'ok  ' if seconds <= allowed else 'SLOW'}  {rules}, {name}: {result}", flush=True)
    return seconds <= allowed


def main() -> None:
    """Each question has a new process, so that it finds nothing cached."""
    if sys.argv[1:2] == ["--one"]:
        sys.exit(not ask(*sys.argv[2:]))
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    failures = 0
    for rules, questions in QUESTIONS.items():
        for name in questions:
            if all(word in f"{rules} {name}" for word in sys.argv[1:]):
                command = [sys.executable, __file__, "--one", rules, name]
                failures += subprocess.run(command, env=environment, check=False).returncode != 0
    sys.exit(f"{failures} missed the limit." if failures else 0)


if __name__ == "__main__":
    main()

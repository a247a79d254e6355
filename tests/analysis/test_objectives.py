from wartable.analysis.objectives import Objectives, ObjectivesTally


def battle(scores, first, held=()):
    return Objectives("Points scored", scores, {"The ford": scores}, held, ("Attacker", "Defender"), first)


def test_roles_are_scored_whichever_army_had_them():
    tally = ObjectivesTally()
    tally.add(battle((4, 0), first=0, held=((1, 0), (2, 0))), score=1, losses=(0.5, 0.2))
    assert not tally.record().swapped
    tally.add(battle((0, 2), first=1, held=((0, 1),)), score=0, losses=(0.9, 0.1))
    tally.add(battle((2, 2), first=0), score=0.5, losses=(0.1, 0.9))
    record = tally.record()
    assert [(role.name, role.wins, round(role.score.value, 2)) for role in record.roles] == [
        ("Attacker", 2, 0.83),
        ("Defender", 0, 0.17),
    ]
    assert (record.swapped, record.sources["The ford"][0], record.held) == (True, 2, ((0.5, 0.5), (2, 0)))
    assert record.outfought == (0, 1)

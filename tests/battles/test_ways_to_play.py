import pytest

from wartable import Battle, IllegalAnswerError, load_army
from wartable.armies.loading import bundled, bundled_army
from wartable.battles import inspection, saves, views
from wartable.battles.umpiring import Edit
from wartable.engine.answers import Thrown
from wartable.engine.records import GONE, ON_TABLE
from wartable.reports import battle as report
from wartable.rulesets import all_rulesets
from wartable.toolkit.deck import cards_left

ARMIES = {army.rules: army for army in map(bundled_army, sorted(bundled())) if (army.points or 0) <= 1000}
EVERY_SET = pytest.mark.parametrize("army", [ARMIES[r.name] for r in all_rulesets()], ids=lambda army: army.rules)


def reloaded(battle):
    return Battle.from_save(saves.decode(saves.encode(battle.to_save()), ""))


def until(battle, wanted):
    while not wanted():
        battle.delegate()
    return battle


def under_way(army, **particulars):
    battle = Battle(army, army, seed=1, **particulars)
    return until(battle, lambda: battle.state.affairs.turn and not battle.to_save().tape)


def test_typed_dice_are_the_dice_that_count():
    army = ARMIES["warlord"]
    battle = Battle(army, army, seats=("human", "human"), own_dice=True)
    assert battle.prompt.title == "Roll 2 dice: Red's and then Blue's, to deploy first"
    for wrong in (Thrown(6, (1,)), Thrown(6, (7, 1)), Thrown(8, (1, 2))):
        with pytest.raises(IllegalAnswerError):
            battle.answer(wrong)
    battle.answer(Thrown(6, (3, 3)))
    battle = reloaded(battle)
    battle.answer(Thrown(6, (1, 6)))
    assert "Blue won the roll-off to deploy first. [Red: 3] [Blue: 3] [Red: 1] [Blue: 6]" in map(str, battle.lines)


def test_a_card_from_the_players_own_deck_leaves_the_tables():
    battle = Battle(ARMIES["index-card"], ARMIES["index-card"], seats=("human", "human"), own_dice=True)
    until(battle, lambda: battle.prompt.title == "Draw a card")
    battle.answer(Thrown(52, (battle.prompt.names.index("7♥") + 1,)))
    assert "7♥" not in map(str, cards_left(battle.state))


@EVERY_SET
def test_own_dice_left_to_the_table_give_the_same_battle(army):
    plain, asked = (Battle(army, army, seats=("human", "drill"), seed=1, own_dice=own) for own in (False, True))
    for battle in (plain, asked):
        until(battle, lambda battle=battle: battle.result or battle.scenes > 80)
    assert asked.position > plain.position
    assert asked.scene(80)[1] == plain.scene(80)[1]


def test_an_undo_of_a_mutiny_takes_side_deck_and_log_back_together():
    def standing(battle):
        return [unit.controller for unit in battle.state.units], cards_left(battle.state), battle.prompt.title

    army = load_army("barons-retinue")
    battle = Battle(army, army, seats=("human", "human"), own_dice=True, seed=1)
    until(battle, lambda: battle.prompt.title == "Draw a card")
    before, log, asked_at = standing(battle), battle.lines, battle.position
    battle.answer(Thrown(52, (battle.prompt.names.index("A♥") + 1,)))
    for face in range(1, 7):
        tried = reloaded(battle)
        tried.answer(Thrown(6, (face,)))
        if any("Mutiny" in str(line) for line in tried.lines):
            battle = until(tried, lambda tried=tried: standing(tried)[0] != before[0])
            break
    assert standing(battle)[0] != before[0]
    with pytest.raises(IllegalAnswerError, match="dice have been rolled"):
        battle.undo()
    for _ in range(battle.position - asked_at):
        battle = reloaded(battle)
        battle.undo(past_rolls=True)
    assert standing(battle) == before
    assert [line for line in battle.lines if not line.text.startswith("Undo:")] == log != battle.lines


def test_a_standing_order_answers_small_prompts():
    army = ARMIES["age-of-fantasy"]
    battle = Battle(army, army, seed=1)
    until(battle, lambda: battle.prompt.topic == "casualties")
    battle.set_orders("red", ["casualties"])
    battle = reloaded(battle)
    while battle.prompt:
        assert battle.prompt.topic != "casualties"
        battle.delegate()


@EVERY_SET
def test_an_umpires_edits_are_logged_and_the_battle_goes_on(army):
    battle = under_way(army, seats=("human", "human"))
    one, another = [f for f in battle.state.figures if f.status == ON_TABLE][-2:]
    with pytest.raises(IllegalAnswerError, match="would overlap"):
        battle.umpire(Edit(one.id, at=another.at))
    battle.umpire(Edit(another.id, wounds=0))
    battle.undo(past_rolls=True)
    assert battle.state.figures[another.id] == another
    battle.umpire(Edit(another.id, wounds=0))
    assert battle.state.figures[another.id].status == GONE
    assert any(line.text.startswith("Umpire:") and line.fallen == (another.id,) for line in battle.lines)
    battle = reloaded(battle)
    assert until(battle, lambda: battle.result).result


@EVERY_SET
def test_every_unit_and_scene_can_be_inspected_without_changing_the_battle(army):
    battle = under_way(army)
    before = saves.encode(battle.to_save())
    outlooks = [inspection.outlook(battle.state, unit.id) for unit in battle.state.units]
    assert any(reach.kind == "move" for outlook in outlooks for reach in outlook.reaches)
    assert any(check.seeing for unit in battle.state.units for check in inspection.sight_checks(battle.state, unit.id))
    logs = [len(views.scene_view(battle, scene).lines) for scene in range(battle.scenes + 1)]
    assert logs == sorted(set(logs))
    assert saves.encode(battle.to_save()) == before


@EVERY_SET
def test_luck_evens_out_and_is_in_the_report(army):
    battles = [Battle(army, army, seats=("drill", "drill"), seed=seed) for seed in range(8)]
    lines = [line for battle in battles for line in battle.lines]
    assert sum(line.harm for line in lines) == pytest.approx(sum(line.expected for line in lines), rel=0.2)
    assert report.as_html(battles[0].to_save()).count("Luck: its attacks dealt") == 2
    assert battles[0]._repr_svg_().count("<circle") > 1


def test_each_side_is_asked_for_its_own_units_rolls():
    army = ARMIES["age-of-sigmar"]
    battle = Battle(army, army, seats=("human", "human"), own_dice=True, seed=2)
    asked = set()
    while len(asked) < 2:
        mover = battle.prompt.side
        battle.delegate()
        if battle.prompt.title.endswith(": run"):
            assert battle.prompt.side == reloaded(battle).prompt.side == mover
            battle.delegate()
            assert battle.last_answer().side == mover
            asked.add(mover)


def test_the_umpire_cannot_put_a_figure_in_a_building():
    battle = under_way(ARMIES["merlin-rouge"])
    figure = next(f for f in battle.state.figures if f.status == ON_TABLE)
    building = next(piece for piece in battle.state.ground.pieces if piece.kind == "building")
    with pytest.raises(IllegalAnswerError, match=f"{building.name} is in the way"):
        battle.umpire(Edit(figure.id, at=building.centre))
    assert battle.state.figures[figure.id] == figure

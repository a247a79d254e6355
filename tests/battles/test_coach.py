import gzip
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from tests.rulesets.age_of_fantasy.arena import table, unit
from tests.web import skirmishes
from wartable import Battle
from wartable.armies.loading import read_army
from wartable.battles import coaching, orders, playouts, quick_starts, reviewing, saves
from wartable.battles.coaching import NoCoachError
from wartable.battles.retracing import Trail
from wartable.battles.umpiring import Edit
from wartable.battles.undoing import is_roll
from wartable.bots.search import weigh
from wartable.dice.sources import SeededDice
from wartable.engine.answers import Advice, Chosen
from wartable.engine.play import PlayOptions
from wartable.engine.position import Position
from wartable.errors import IllegalAnswerError
from wartable.rulesets import find_ruleset
from wartable.rulesets.age_of_fantasy.turn import TakeTurn

RELEASED = Path(__file__).parents[1] / "promises" / "format-1"
ARMIES = {
    "age-of-fantasy": skirmishes.AGE_OF_FANTASY,
    "age-of-sigmar": skirmishes.AGE_OF_SIGMAR,
    # Enough figures that some have a choice of fights
    "index-card": 'rules = "index-card"\n[[unit]]\nname = "Men"\nmodels = 8',
    "merlin-rouge": skirmishes.merlin_rouge(2),
    "warlord": skirmishes.WARLORD,
}
QUICK = ("age-of-fantasy", "warlord")


def skirmish(rules="age-of-fantasy", seats=("human", "tactician"), **terms):
    army = read_army(ARMIES[rules])
    return Battle(army, army, seats=seats, seed=1, **terms)


def with_orders(battle):
    """Plays on to the first prompt at which the coach has a choice of orders."""
    while not (battle.state.affairs.turn and len((counsel := coaching.counsel(battle)).orders) > 1):
        battle.delegate()
    return counsel


def finished(battle, bot="tactician"):
    while battle.prompt:
        battle.answer(battle.advice(bot).answer)
    return battle


def reviewed(battle):
    work = reviewing.review(battle)
    shares = []
    while True:
        try:
            shares.append(next(work))
        except StopIteration as end:
            assert shares == sorted(shares)
            return end.value


@pytest.fixture(scope="module")
def no_endings():
    """Playing on to the end is slow, and is tested with the lessons."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(playouts, "ENDING_STEPS", 0)
        yield


@pytest.fixture(scope="module")
def blundered(no_endings):
    battle = finished(skirmish(), "random")
    return battle, reviewed(battle)


@pytest.mark.parametrize(
    "rules", [pytest.param(each, marks=[] if each in QUICK else pytest.mark.long) for each in ARMIES]
)
def test_each_order_is_shown_once_and_one_undo_takes_it_back(rules):
    battle = skirmish(rules, seats=("human", "human"))
    counsel = with_orders(battle)
    chances = [order.chance for order in counsel.orders]
    assert chances == sorted(chances, reverse=True)
    assert [order.chance for order in counsel.orders if order.is_usual] == [counsel.chance]
    assert len({order.label for order in counsel.orders}) == len({str(order.parts) for order in counsel.orders})
    assert len({order.label for order in counsel.orders}) == len(chances)
    before = battle.state.snapshot(), battle.prompt.title
    for order in counsel.orders:
        position = battle.position
        orders.play(battle, order.parts)
        assert battle.position == position + len(order.parts)
        battle.undo(past_rolls=True)
        assert (battle.state.snapshot(), battle.prompt.title) == before


def test_an_order_moves_only_its_own_unit():
    battle = skirmish("merlin-rouge", seats=("human", "human"))
    order = next(order for order in with_orders(battle).orders if order.move and any(order.move.paths))
    before = list(battle.state.figures)
    orders.play(battle, order.parts)
    moved = {now.unit for now, then in zip(battle.state.figures, before, strict=True) if now.at != then.at}
    assert moved == {order.unit}


def test_a_run_stops_at_its_die_but_shows_where_it_might_end():
    battle = skirmish("age-of-sigmar", seats=("human", "human"))
    with_orders(battle)
    while battle.prompt.topic != "move":
        battle.delegate()
    position = battle.look_ahead(battle.prompt.side)
    weighed = weigh(position.state, position.prompt, coaching.luck_of(position.state, 0))
    order = coaching.as_order(position, next(each for each in weighed if ": run to " in each.label))
    coaching.foresee_move(order, position)
    assert (order.answers, order.note) == ([Chosen("run")], "The dice come first")
    assert all(order.move.paths)


def test_an_order_that_stops_at_the_enemys_bid_says_that_a_spell_comes_first():
    witch, seer = (unit("Caster(2)", name=name) for name in ("Witch", "Seer"))
    state = table([(witch, 30, 30)], [(seer, 30, 22), (unit(name="Guard"), 34, 22)])
    for figure in (0, 1):
        state.mark_figure(figure, spell_points=1)
    state.agenda = [TakeTurn("red")]
    position = Position(state, SeededDice(1), {}, options=PlayOptions(throwers=("red",)))
    plan = [Advice(Chosen(key)) for key in ("cast-0-0", "unit-2")]
    order = orders.order_of(position, plan, "Witch: rush to take objective 1")
    assert order.note == "First: cast Ember Dart, target Guard"


def test_asking_changes_nothing_and_gives_the_same_answer_twice():
    battle = skirmish()
    counsel = with_orders(battle)
    save = battle.to_save()
    assert coaching.counsel(battle) == counsel
    assert battle.to_save() == save


def test_the_coach_says_when_it_has_nothing_to_go_on(blundered):
    with pytest.raises(NoCoachError, match="deployed"):
        coaching.counsel(skirmish())
    with pytest.raises(NoCoachError, match="once it is over"):
        reviewing.review(skirmish())
    with pytest.raises(NoCoachError, match="is over"):
        coaching.counsel(blundered[0])
    for ask in (coaching.counsel, reviewing.review):
        with pytest.raises(NoCoachError, match="real table"):
            ask(skirmish(table="real"))


def test_choices_and_dice_add_up_to_the_result(blundered):
    battle, review = blundered
    for before, swing in pairwise(review.swings):
        assert before.chance + sum(swing.choices.values()) + swing.dice + swing.other == pytest.approx(swing.chance)
    assert review.swings[-1].chance == {"red": 1, None: 0.5, "blue": 0}[battle.result.winner]
    assert sum(swing.choices["red"] for swing in review.swings) < 0
    assert not any(swing.choices["blue"] for swing in review.swings)
    assert review.skipped == 0
    assert review.turning_points
    assert all(point.text for point in review.turning_points)


def test_a_change_that_any_dice_would_have_brought_is_not_called_luck(monkeypatch):
    def by_the_round(states, _side):
        return [0.5 + state.affairs.turn / 10 for state in states]

    for module in (reviewing, playouts):
        monkeypatch.setattr(module, "chances", by_the_round)
    monkeypatch.setattr(reviewing, "is_searched", lambda *_: False)
    review = reviewed(finished(skirmish()))
    assert sum(swing.other for swing in review.swings) == pytest.approx(0.3)
    assert [swing.dice for swing in review.swings] == pytest.approx([0] * len(review.swings))


def test_a_choice_after_a_roll_is_not_counted_among_the_dice_as_well(blundered, monkeypatch):
    monkeypatch.setattr(playouts, "average_chance", lambda *_: 0.5)
    rolled = next(each for each in Trail(blundered[0]) if any(map(is_roll, each.record.inputs)))
    stretch = reviewing._Stretch()
    stretch.note_roll(rolled)
    for number, worth in ((rolled.number - 1, -0.05), (rolled.number + 1, -0.2)):
        decision = SimpleNamespace(side="red", footprint=rolled._replace(number=number), place=0)
        stretch.note_choice(decision, worth)
    assert (stretch.choices["red"], stretch.luck(0.4)) == pytest.approx((-0.25, 0.1))


def test_playing_on_from_a_mistake_is_a_new_battle_at_that_decision(blundered):
    battle, review = blundered
    save = battle.to_save()
    costs = [mistake.cost for mistake in review.mistakes]
    assert 0 < len(costs) <= 3
    assert costs == sorted(costs, reverse=True)
    mistake = review.mistakes[0]
    for order in (mistake.better, mistake.played):
        again = Trail(battle).branch(mistake.record, mistake.place)
        assert again.state.figures == battle.scene(mistake.scene)[0].figures
        orders.play(again, order.parts)
        assert again.position == len(order.parts)
    assert again.to_save().history[mistake.record].lines == save.history[mistake.record].lines
    assert battle.to_save() == save


@pytest.mark.parametrize(("record", "place"), [(-1, 0), (10**6, 0), (0, 99), (3, -1)])
def test_there_is_no_playing_on_from_what_was_no_decision(blundered, record, place):
    with pytest.raises(IllegalAnswerError, match="no such decision"):
        Trail(blundered[0]).branch(record, place)


def test_the_trail_outlasts_own_dice_an_undo_and_the_umpire():
    battle = skirmish(own_dice=True)
    with_orders(battle)
    battle.umpire(Edit(0, wounds=0))
    for _ in range(6):
        battle.delegate()
    battle.undo(past_rolls=True)
    assert all(footprint.before for footprint in Trail(finished(battle)))


@pytest.mark.long
def test_steps_that_no_longer_fit_are_skipped(blundered):
    battle, whole = blundered
    save = battle.to_save()
    steps = list(save.history)
    worst = whole.mistakes[0].record
    steps[worst] = replace(steps[worst], step="Abolished")
    review = reviewed(Battle.from_save(replace(save, history=tuple(steps))))
    assert 0 < review.skipped < len(steps) / 4
    assert worst not in [mistake.record for mistake in review.mistakes]
    abolished = tuple(replace(step, step="Abolished") for step in steps)
    with pytest.raises(NoCoachError, match="rules have changed"):
        reviewed(Battle.from_save(replace(save, history=abolished)))


@pytest.mark.long
@pytest.mark.parametrize("rules", ARMIES)
def test_a_battle_of_the_first_release_is_followed(rules):
    content = gzip.decompress((RELEASED / f"{rules}.finished.json.gz").read_bytes())
    trail = list(Trail(Battle.from_save(saves.decode(content, rules))))
    assert any(footprint.before and footprint.before.affairs.turn for footprint in trail)


def test_the_coach_warns_that_uneven_armies_are_beyond_it():
    guided = quick_starts.first_battle(find_ruleset("merlin-rouge"))
    assert "259 points against 116" in coaching.caveat(guided.state)
    assert not coaching.caveat(skirmish().state)

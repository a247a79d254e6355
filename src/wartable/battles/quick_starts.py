"""Battles that are ready for the player's first move: a quick start, and a game's guided first battle."""

from collections.abc import Mapping

from msgspec.structs import replace

from wartable.armies.loading import bundled, bundled_army, read_army
from wartable.battles.battle import HUMAN, Battle
from wartable.battles.guides import FirstBattle, Force, Spot, guide_of
from wartable.engine.answers import Advice, Chosen, Input
from wartable.engine.army import Army
from wartable.engine.prompts import Place
from wartable.engine.ruleset import RuleSet
from wartable.engine.setup import Scenario
from wartable.engine.sides import SIDES
from wartable.errors import SetupError
from wartable.geometry.lengths import inches
from wartable.geometry.shapes import Point, Rect
from wartable.geometry.zones import Zone

FIRST_BATTLE = "first-battle"
"""The name of a guided battle's scenario. It is how a stored battle is known for one."""

LEVELS = {"strategist": "hardest", "tactician": "hard", "drill": "steady", "random": "easy"}
"""How strong each bot is, in a word."""

USUAL_OPPONENT = "drill"


def ready_made(rules: str) -> list[tuple[str, Army]]:
    """A game's bundled armies with their names, the cheapest first."""
    armies = [(name, army) for name in bundled() if (army := bundled_army(name)).rules == rules]
    return sorted(armies, key=lambda named: named[1].points or 0)


def quick_battle(red: Army, blue: Army, opponent: str = USUAL_OPPONENT) -> Battle:
    """The tactician places Red's markers and deploys its army."""
    battle = Battle(red, blue, seats=(HUMAN, opponent))
    _play_to_first_move(battle, {})
    return _handed_over(battle, opponent)


def first_battle(ruleset: RuleSet) -> Battle:
    plan = guide_of(ruleset).first_battle
    if plan is None:
        raise SetupError(f"{ruleset.title} has no guided first battle.")
    red, blue = (read_army(plan.forces[side].army) for side in SIDES)
    battle = Battle(red, blue, seats=(HUMAN, HUMAN), scenario=_scenario(plan, ruleset), seed=plan.seed)
    while prompt := battle.prompt:
        force = plan.forces[prompt.side]
        if battle.state.affairs.turn and prompt.topic not in force.answers:
            break
        _set_up(battle, force)
    battle = _handed_over(battle, USUAL_OPPONENT)
    _play_to_first_move(battle, plan.forces["red"].answers)
    return _handed_over(battle, USUAL_OPPONENT)


def _set_up(battle: Battle, force: Force) -> None:
    prompt = battle.prompt
    state = battle.state
    if isinstance(prompt, Place):
        names = (state.profile(state.figures[figure]).name for figure in prompt.figures)
        place = next(force.places[name] for name in names if name in force.places)
        battle.answer(prompt.plan(_point(place)) or next(prompt.candidates()))
    else:
        _answer_for_player(battle, force.answers)


def _play_to_first_move(battle: Battle, answers: Mapping[str, str]) -> None:
    """Without a guide to say which prompts are moves, it stops at the first one after deployment."""
    moving = guide_of(battle.state.ruleset).moving
    while prompt := battle.prompt:
        if battle.state.affairs.turn and (prompt.topic in moving or not moving):
            return
        _answer_for_player(battle, answers)


def _answer_for_player(battle: Battle, answers: Mapping[str, str]) -> None:
    if battle.prompt and battle.prompt.topic in answers:
        battle.answer(Chosen(answers[battle.prompt.topic]))
    else:
        battle.delegate()


def _handed_over(battle: Battle, opponent: str) -> Battle:
    """The same battle, in which the player has yet to answer anything, and so has nothing to undo."""

    def not_the_players(inputs: tuple[Input, ...]) -> tuple[Input, ...]:
        return tuple(replace(entry, by=None) if isinstance(entry, Advice) else entry for entry in inputs)

    save = battle.to_save()
    history = tuple(replace(step, inputs=not_the_players(step.inputs), agenda=(), steps_run=0) for step in save.history)
    seats = dict(zip(SIDES, (HUMAN, opponent), strict=True))
    return Battle.from_save(replace(save, seats=seats, position=0, history=history, tape=not_the_players(save.tape)))


def _scenario(plan: FirstBattle, ruleset: RuleSet) -> Scenario:
    kinds = {piece.kind: piece for scenario in ruleset.scenarios for piece in scenario.pieces}
    kinds |= {scatter.piece.kind: scatter.piece for scenario in ruleset.scenarios for scatter in scenario.scatter}
    width, depth = _point(plan.table)
    zone_depth = depth // 2 - inches(1)
    return Scenario(
        name=FIRST_BATTLE,
        title=plan.title,
        text=plan.text,
        table=Rect(0, 0, width, depth),
        zones=(Zone(0, depth - zone_depth, width, depth), Zone(0, 0, width, zone_depth)),
        markers=tuple(map(_point, plan.markers)),
        pieces=tuple(replace(kinds[each.kind], outline=tuple(map(_point, each.outline))) for each in plan.terrain),
        terms=plan.terms,
    )


def _point(spot: Spot) -> Point:
    return inches(spot[0]), inches(spot[1])

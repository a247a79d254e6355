"""Plays a battle twice, saving and reloading one of the twins at every prompt, and looking at it as a person would."""

from wartable import missions
from wartable.battles import history, inspection, saves, views
from wartable.battles.battle import HUMAN, Battle
from wartable.conformance.findings import ConformanceError
from wartable.conformance.real_table import Match

INSPECTED_EVERY = 25


def check_reloading(match: Match) -> None:
    """A set may have dozens of missions, so those are reloaded only at the prompts that are inspected."""
    plain = _between_people(match)
    reloaded = _between_people(match)
    battle = f"{match.red.name} against {match.blue.name}, {plain.state.setup.scenario.name}, seed {match.seed}"
    topics: set[str] = set()
    while plain.prompt:
        is_sampled = plain.prompt.topic not in topics or plain.position % INSPECTED_EVERY == 0
        has_reloaded = is_sampled or plain.state.setup.scenario.mission is None
        if has_reloaded:
            reloaded = Battle.from_save(_reloaded(reloaded.to_save(), battle))
        bot = "random" if plain.prompt.side == "red" else "tactician"
        advice = plain.advice(bot)
        if reloaded.prompt is None or (has_reloaded and reloaded.advice(bot) != advice):
            raise ConformanceError(f"{battle}: a reload changed “{plain.prompt.title}”")
        if is_sampled:
            topics.add(plain.prompt.topic)
            _inspect(reloaded)
        for twin in (plain, reloaded):
            twin.answer(advice.answer)
    save = plain.to_save()
    if _reloaded(save, battle) != _reloaded(reloaded.to_save(), battle):
        raise ConformanceError(f"{battle}: reloading changed the battle")
    if history.replayed(save.opening, save.history) != save.checkpoint:
        raise ConformanceError(f"{battle}: the history does not lead to the last position")


def _between_people(match: Match) -> Battle:
    return Battle(
        match.red, match.blue, seats=(HUMAN, HUMAN), scenario=match.scenario, options=match.options, seed=match.seed
    )


def _reloaded(save: saves.Save, name: str) -> saves.Save:
    return saves.decode(saves.encode(save), name)


def _inspect(battle: Battle) -> None:
    """A look that changed anything would make the twins differ."""
    views.view(battle)
    missions.standing(battle.state)
    missions.goals(battle.state, "red")
    unit = battle.position % len(battle.state.units)
    inspection.outlook(battle.state, unit)
    inspection.sight_checks(battle.state, unit)

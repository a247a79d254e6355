"""Plays a battle twice, saving and reloading one of the twins at every prompt, and looking at it as a person would."""

from collections.abc import Mapping

from wartable import missions
from wartable.battles import history, inspection, saves, views
from wartable.battles.battle import HUMAN, Battle
from wartable.conformance.findings import ConformanceError
from wartable.engine.army import Army

INSPECTED_EVERY = 25


def check_reloading(red: Army, blue: Army, scenario: str, options: Mapping[str, str] | None, seed: int) -> None:
    """A set may have dozens of missions, so those are reloaded only at the prompts that are inspected."""
    plain, reloaded = (
        Battle(red, blue, seats=(HUMAN, HUMAN), scenario=scenario, options=options, seed=seed) for _ in range(2)
    )
    battle = f"{red.name} against {blue.name}, {scenario}, seed {seed}"
    topics: set[str] = set()
    while plain.prompt:
        is_sampled = plain.prompt.topic not in topics or plain.position % INSPECTED_EVERY == 0
        has_reloaded = is_sampled or plain.state.setup.scenario.mission is None
        if has_reloaded:
            reloaded = Battle.from_save(saves.decode(saves.encode(reloaded.to_save()), battle))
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
    if saves.encode(save) != saves.encode(reloaded.to_save()):
        raise ConformanceError(f"{battle}: reloading changed the battle")
    if history.replayed(save.opening, save.history) != save.checkpoint:
        raise ConformanceError(f"{battle}: the history does not lead to the last position")


def _inspect(battle: Battle) -> None:
    """A look that changed anything would make the twins differ."""
    views.view(battle)
    missions.standing(battle.state)
    missions.goals(battle.state, "red")
    unit = battle.position % len(battle.state.units)
    inspection.outlook(battle.state, unit)
    inspection.sight_checks(battle.state, unit)

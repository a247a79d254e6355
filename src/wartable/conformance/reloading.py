"""Plays a battle twice, saving and reloading one of the twins at every prompt."""

from collections.abc import Mapping

from wartable.battles import history, saves
from wartable.battles.battle import HUMAN, Battle
from wartable.conformance.findings import ConformanceError
from wartable.engine.army import Army


def check_reloading(red: Army, blue: Army, scenario: str, options: Mapping[str, str] | None, seed: int) -> None:
    plain, reloaded = (
        Battle(red, blue, seats=(HUMAN, HUMAN), scenario=scenario, options=options, seed=seed) for _ in range(2)
    )
    battle = f"{red.name} against {blue.name}, {scenario}, seed {seed}"
    while plain.prompt:
        reloaded = Battle.from_save(saves.decode(saves.encode(reloaded.to_save()), battle))
        bot = "random" if plain.prompt.side == "red" else "tactician"
        if reloaded.prompt is None or reloaded.advice(bot) != plain.advice(bot):
            raise ConformanceError(f"{battle}: a reload changed “{plain.prompt.title}”")
        for twin in (plain, reloaded):
            twin.answer(twin.advice(bot).answer)
    save = plain.to_save()
    if saves.encode(save) != saves.encode(reloaded.to_save()):
        raise ConformanceError(f"{battle}: reloading changed the battle")
    if history.replayed(save.opening, save.history) != save.checkpoint:
        raise ConformanceError(f"{battle}: the history does not lead to the last position")

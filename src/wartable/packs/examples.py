"""Short pieces of a pack to start from, in a rule set's own words."""

import json
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from wartable.engine.army import Army
from wartable.engine.ruleset import RuleSet


class Example(Struct, frozen=True):
    """Its `text` can follow any pack that does not have the same part already."""

    title: str
    text: str


def examples(ruleset: RuleSet, army: Army) -> Iterator[Example]:
    """The example of a price names the first unit of the `army`."""
    words = ruleset.vocabulary
    if "to-hit" in words.hooks and "shooting" in words.conditions:
        yield Example("A new rule", '[[rule]]\nname = "Keen Eyed"\neffects = ["if shooting: to-hit +1"]\n')
        if attacked := next((word for word in ("being-shot", "being-hit") if word in words.conditions), None):
            yield Example("A defence", f'[[rule]]\nname = "Hard to See"\neffects = ["if {attacked}: to-hit -1"]\n')
        yield Example(
            "A rule with a rating",
            '[[rule]]\nname = "Marksman"  # an army writes Marksman(2)\neffects = ["if shooting: to-hit +X"]\n',
        )
    plain = (rule for rule in ruleset.rules if rule.kind == "special" and rule.effects and not rule.rated)
    if rule := next((each for each in plain if "(" not in each.name), None):
        yield Example("A rule that holds another", f'[[rule]]\nname = "Veterans"\nincludes = ["{rule.name}"]\n')
    unit = army.units[0]
    if unit.points:
        price = f"{json.dumps(unit.name, ensure_ascii=False)} = {round(1.1 * unit.points / unit.models)}"
        yield Example("A unit's price", f"[unit-prices]  # points for each model\n{price}\n")
    numbers = msgspec.to_builtins(ruleset.numbers) or {}
    if name := next((name for name, value in numbers.items() if type(value) in (int, float)), None):
        changed = f"{name.replace('_', '-')} = {numbers[name] + 1:g}  # usually {numbers[name]:g}"
        yield Example("A number of the game", f"[numbers]\n{changed}\n")
    if option := next((each for each in ruleset.options if len(each.values) > 1 and each.name != "edition"), None):
        yield Example("An option", f'[options]\n{option.name} = "{option.values[1]}"\n')
    yield Example(
        "A scenario",
        f'[[scenario]]\nname = "Our battle"\nlike = "{ruleset.scenarios[0].name}"\n'
        'text = "On a wide table."\ntable = [72, 48]\n',
    )

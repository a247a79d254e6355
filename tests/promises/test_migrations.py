"""A save of an earlier format becomes one of today's, and loses nothing on the way."""

import json

from tests.promises.test_stored_formats import EVERY_SET, stored
from wartable.battles import saves


def holds(new, old):
    """Whether all that the old JSON says, the new says too."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


@EVERY_SET
def test_a_save_of_format_1_is_written_again_in_todays_format(rules):
    old = stored(f"{rules}.half.json")
    new = json.loads(saves.encode(saves.decode(old, rules)))
    assert new["version"] == saves.VERSION > json.loads(old)["version"]
    assert holds(new, json.loads(old) | {"version": saves.VERSION})

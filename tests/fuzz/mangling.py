"""Seeded damage to bytes, text and JSON. WARTABLE_FUZZ multiplies the number of tries."""

import copy
import os
import re
import traceback
from random import Random

TRIES = 60 * int(os.environ.get("WARTABLE_FUZZ", "1"))

ODD_VALUES = [None, True, 0, -1, 1, 7, 999, 2**31, 2**63, -(2**63), 10**40, 0.5, 1e308, "", " ", "x", "0", "-1", "弓"]
ODD_VALUES += ["{0}", "%s", "\x00", "\x1b[31m", "a" * 500, "²", "nan", [], {}, [[]], [0], ["x"], [[1, 2]], {"x": 1}]
ODD_WORDS = ["", "0", "-1", "99999999999999999999", "1e999", "nan", "inf", "0.0001", "²", "٣", "(", ")", "[", "]", "[]"]
ODD_WORDS += ["{}", '"', "\n", "\x00", "=", ",", "|", "x", "true", "1979-05-27", "{0}", "%s", "<", "&", "D6", "/", "弓"]


def mangled_text(text, random):
    tokens = re.findall(r"\w+|\W", text)
    for _ in range(random.choice([1, 1, 2, 4])):
        words = [index for index, token in enumerate(tokens) if token.strip()] or [0]
        numbers = [index for index in words if tokens[index].isdigit()] or words
        place = random.choice(random.choice([words, numbers]))
        tokens[place] = random.choice([random.choice(ODD_WORDS), tokens[random.choice(words)]])
    return "".join(tokens)


def mangled_bytes(data, random):
    cut = random.randrange(len(data))
    return random.choice([data[:cut], data[:cut] + random.randbytes(random.randint(1, 4)) + data[cut + 1 :]])


def mangled_tree(tree, random):
    """One value, chosen by a walk down from the top, is removed or replaced."""
    tree = parent = copy.deepcopy(tree)
    while parent:
        key = random.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
        if parent[key] and isinstance(parent[key], dict | list) and random.random() < 0.85:
            parent = parent[key]
        elif random.random() < 0.15:
            del parent[key]
            break
        else:
            parent[key] = copy.deepcopy(random.choice(ODD_VALUES))
            break
    return tree


def failures(mangle, original, use, allowed, tries=TRIES):
    """One example of each kind of failure that is not `allowed`, by where it was raised."""
    found, random = {}, Random(0)
    for _ in range(tries):
        given = mangle(original, random)
        try:
            use(given)
        except allowed:
            pass
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            found.setdefault(f"{frame.filename}:{frame.lineno}", repr(error)[:300])
    return found

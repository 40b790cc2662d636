"""Changes that leave JSON well formed, so that they get past the parser to the checks behind it."""

import json
import random

import atheris

EDGE_VALUES = [
    *[0, 1, 2, 7, -1, 2**31 - 1, 2**31, 2**53, 2**53 + 1, 2**64, 0.5, 5e-324, 1e99, 1.7e308],
    *[None, True, "", "\0", "\ud800", "EndCue", "LenSen", "dt", "dbs-dt", "adtree", "mmr", [], {}],
]


def places(value):
    """Every (container, key) within `value`."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def mutate_json(data, max_size, seed):
    rng = random.Random(seed)
    try:
        whole = json.loads(data)
        (container, key), (other, other_key) = rng.choices(list(places(whole)), k=2)
    except ValueError, IndexError, RecursionError:
        return atheris.Mutate(data, max_size)
    borrowed = json.loads(json.dumps(other[other_key]))
    match rng.randrange(5):
        case 0:
            return atheris.Mutate(data, max_size)
        case 1:
            del container[key]
        case 2 if isinstance(container, list):
            container.insert(key, borrowed)
        case 3:
            container[key] = borrowed
        case _:
            container[key] = rng.choice(EDGE_VALUES)
    return json.dumps(whole, separators=(",", ":")).encode()[:max_size]

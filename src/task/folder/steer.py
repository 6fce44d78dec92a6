"""Usage: steer.py STARTER SOURCE FOLDER SEED. Runs a generator, and chooses its random numbers for it.

Each call for a random number is a draw, and its site is the chain of calls that led to it. Standard input holds
the plan: either a manner of drawing, or the values to replay at each site. The draws are printed at the end,
between two NUL bytes. Whatever is chosen, the generator could have drawn it by itself."""

from __future__ import annotations

import atexit
import json
import os
import random
import sys
from typing import Any, Callable

Manner = Callable[[int, int, int], int]
PLAN = json.loads(sys.stdin.read())
REACH, LIMIT = PLAN["reach"], PLAN["limit"]
# Only this many of the innermost calls make a site, so that a recursion has few.
SITE_DEPTH = 4
# A larger number does not fit in the log, and is never shrunk.
LOGGED = 1 << 100
# `random()` is a whole number of these steps. Near its ends it takes tenths, which print well.
STEPS = 10**12
OWN_FILES = {sys._getframe().f_code.co_filename, random.__file__}

chance = random.Random(PLAN["seed"])
replay = PLAN["replay"] and {int(site): iter(values) for site, values in PLAN["replay"].items()}
manners: dict[int, Manner] = {}
sites: list[int] = []
simplest: list[int] = []
values: list[int] = []
output = os.dup(1)


def near_zero(low: int, high: int, unit: int) -> int:
    middle = min(max(0, low), high)
    return middle + unit * chance.randint(-min(REACH, (middle - low) // unit), min(REACH, (high - middle) // unit))


def anywhere(low: int, high: int, _: int) -> int:
    return chance.randint(low, high)


def near_top(low: int, high: int, unit: int) -> int:
    return max(low, (high // unit - chance.randint(0, REACH)) * unit)


def near_bottom(low: int, high: int, unit: int) -> int:
    return min(high, low + unit * chance.randint(0, REACH))


def top(_: int, high: int, unit: int) -> int:
    return high // unit * unit


def any_length(low: int, high: int, unit: int) -> int:
    bound = unit << chance.randint(0, (max(high, -low) // unit).bit_length())
    return min(max(chance.randint(-bound, bound), low), high) // unit * unit


def earlier(low: int, high: int, unit: int) -> int:
    value = chance.choice(values) if values else low
    return value if low <= value <= high and unit == 1 else near_zero(low, high, unit)


def mixed(low: int, high: int, unit: int) -> int:
    return chance.choice((near_zero, near_zero, anywhere, near_top, near_bottom, any_length, earlier))(low, high, unit)


NAMED: dict[str, Manner] = {"near_zero": near_zero, "anywhere": anywhere, "near_top": near_top, "top": top}
WIDE: list[Manner] = [anywhere, anywhere, anywhere, anywhere, mixed, mixed, mixed, near_top, near_top, near_bottom]


def first_manner(site: int) -> Manner:
    """Also decides the manner of the site's later draws."""
    width = PLAN["widths"].get(str(site), 1)
    if PLAN["manners"]:
        first, later = (NAMED[name] for name in PLAN["manners"])
        # A site whose wide draws made the input too large is a size.
        manners[site] = first if width < 0.3 else later
        return first
    manners[site] = chance.choice(WIDE) if chance.random() < width / 2 else near_zero
    return manners[site]


def finish(is_dropped: bool = False) -> None:
    wide = [site for site, manner in manners.items() if manner is not near_zero]
    log = [wide, None if is_dropped else [sites, simplest, values]]
    if not sys.stdout.closed:
        sys.stdout.flush()
    with os.fdopen(output, "wb") as file:
        file.write(b"\0%s\0" % json.dumps(log).encode())
    if is_dropped:
        os._exit(0)


def draw(low: int, high: int, unit: int = 1) -> int:
    frame: Any = sys._getframe(2)
    site = depth = 0
    while frame and depth < SITE_DEPTH:
        code = frame.f_code
        if code.co_filename not in OWN_FILES:
            site, depth = (site * 1000003 + code.co_firstlineno * 4099 + frame.f_lasti) % (1 << 48), depth + 1
        frame = code.co_name != "<module>" and frame.f_back
    if len(values) == LIMIT:
        finish(is_dropped=True)
    plain = low if low > 0 else min(0, high)
    if replay is not None:
        value = min(max(next(replay.get(site, iter(())), plain), low), high)
    else:
        value = (manners.get(site) or first_manner(site))(low, high, unit)
    is_logged = -LOGGED < low and high < LOGGED
    sites.append(site)
    simplest.append(plain * is_logged)
    values.append(value * is_logged)
    return value


class Steered(random.Random):
    """Zeros give the plainest result: the first items, in their order."""

    def random(self) -> float:
        return draw(0, STEPS - 1, STEPS // 10) / STEPS

    def getrandbits(self, k: int) -> int:
        return draw(0, (1 << k) - 1)

    def _randbelow(self, n: int) -> int:
        return draw(0, n - 1) if n else 0

    def randrange(self, start: Any, stop: Any = None, step: Any = 1) -> int:
        if type(start) is type(stop) is int and step == 1 and start < stop:
            return draw(start, stop - 1)
        return super().randrange(start, stop, step)

    def choices(self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1) -> list[Any]:
        if weights is None and cum_weights is None and len(population):
            return [population[draw(0, len(population) - 1)] for _ in range(k)]
        return super().choices(population, weights, cum_weights=cum_weights, k=k)

    def shuffle(self, x: Any) -> None:
        for at in range(len(x) - 1):
            other = at + draw(0, len(x) - 1 - at)
            x[at], x[other] = x[other], x[at]

    def sample(self, population: Any, k: int, **more: Any) -> list[Any]:
        if more or not hasattr(population, "index") or not 0 <= k <= len(population):
            return super().sample(population, k, **more)
        moved: dict[int, int] = {}
        for at in range(k):
            other = at + draw(0, len(population) - 1 - at)
            moved[at], moved[other] = moved.get(other, other), moved.get(at, at)
        return [population[moved[at]] for at in range(k)]


def main() -> None:
    steered = Steered(0)
    for name in random.__all__:
        setattr(random, name, Steered if name.endswith("Random") else getattr(steered, name))
    atexit.register(finish)
    sys.argv = sys.argv[1:]
    with open(sys.argv[0], "rb") as starter:
        exec(compile(starter.read(), sys.argv[0], "exec"), {"__name__": "__main__"})


main()

"""Feeds each grid on standard input to the solution in the file that the first argument names, and writes what
that returns to user.out. The second is the folder of its own modules. Python 2 runs this too, so the types are in comments."""

import importlib
import inspect
import json
import sys
import types

# The judge lets a solution use these modules, and the names in them, without importing them. The later wins.
MODULES = """string re datetime collections heapq bisect copy math random statistics itertools functools
operator io sys json builtins __builtin__ typing sortedcontainers"""
FUNCTION = "isPrintable"


def provided():
    # type: () -> dict[str, object]
    names = {}  # type: dict[str, object]
    modules = {}
    for name in MODULES.split():
        try:
            module = modules[name] = importlib.import_module(name)
        except ImportError:
            continue
        public = getattr(module, "__all__", [key for key in vars(module) if not key.startswith("_")])
        names.update((key, getattr(module, key)) for key in public)
    names.update(modules)
    return names


def owners(names):
    # type: (dict[str, object]) -> list[type]
    """The solution's classes that have the function, at any depth, with `Solution` first."""
    found = []  # type: list[type]
    for name, value in sorted(names.items(), key=lambda item: item[0] != "Solution"):
        if inspect.isclass(value) and value.__module__ == "solution" and value.__name__ == name:
            found += [value] if hasattr(value, FUNCTION) else owners(dict(vars(value)))
    return found


def main(path, neighbours):
    # type: (str, str) -> None
    sys.setrecursionlimit(100000)
    solution = sys.modules["solution"] = types.ModuleType("solution")
    vars(solution).update(provided(), __file__=path)
    sys.path[:] = sys.path[1:] + [neighbours]
    with open(path, "rb") as source:
        exec(compile(source.read(), path, "exec"), vars(solution))
    classes = owners(vars(solution))
    with open("user.out", "w") as answers:
        for line in sys.stdin:
            answer = getattr(classes[0]() if classes else solution, FUNCTION)(json.loads(line))
            answers.write({0: "false\n", 1: "true\n"}[answer] if answer in (0, 1) else repr(answer) + "\n")
            answers.flush()


main(*sys.argv[1:])

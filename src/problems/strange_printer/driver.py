"""Feeds each grid on standard input to a new Solution, from the file that the argument names."""

import importlib
import json
import runpy
import sys

# The judge lets a solution use these modules, and the names in them, without importing them.
MODULES = "string re collections heapq bisect copy math random itertools functools operator typing builtins"

modules = {name: importlib.import_module(name) for name in MODULES.split()}
names: dict[str, object] = {"sys": sys}
for module in modules.values():
    names |= {key: value for key, value in vars(module).items() if not key.startswith("_")}
names |= modules

sys.setrecursionlimit(100_000)
solution = runpy.run_path(sys.argv[1], names)["Solution"]
for line in sys.stdin:
    print(json.dumps(solution().isPrintable(json.loads(line))))

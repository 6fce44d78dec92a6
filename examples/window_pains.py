"""Window Pains (POJ 2585), by a topological sort (Kahn's algorithm).

Windows, rows and columns are numbered from 0 here.
"""

from __future__ import annotations

import sys

WINDOWS = 9


def is_clean(screen: list[list[int]]) -> bool:
    # The graph: edge[a][b] is True if window a must be below window b.
    edge = [[False] * WINDOWS for _ in range(WINDOWS)]
    in_degree = [0] * WINDOWS
    for below in range(WINDOWS):
        top, left = below // 3, below % 3
        # Any other window that shows in one of its four cells must be above it.
        for row in range(top, top + 2):
            for column in range(left, left + 2):
                above = screen[row][column]
                if above != below and not edge[below][above]:  # Two cells can give the same edge.
                    edge[below][above] = True
                    in_degree[above] += 1

    # A window is ready when its in-degree is 0: every window that must be below it is placed.
    ready = [window for window in range(WINDOWS) if in_degree[window] == 0]
    placed = 0
    while ready:
        below = min(ready)  # The lowest number. Any ready window would do.
        ready.remove(below)
        placed += 1
        for above in range(WINDOWS):
            if edge[below][above]:
                in_degree[above] -= 1
                if in_degree[above] == 0:
                    ready.append(above)
    # If a window is left, the graph has a cycle, and no order gives this screen.
    return placed == WINDOWS


def main() -> None:
    words = iter(sys.stdin.read().split())
    while next(words) == "START":
        screen = [[int(next(words)) - 1 for _ in range(4)] for _ in range(4)]
        next(words)  # END
        print("THESE WINDOWS ARE CLEAN" if is_clean(screen) else "THESE WINDOWS ARE BROKEN")


main()

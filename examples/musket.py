"""Musketeers (SPOJ MUSKET), by dynamic programming over intervals of the circle. Takes O(n^3) time.

People are numbered from 0 here, and from 1 in the output.
"""

from __future__ import annotations

import sys


def find_winners(beats: list[list[bool]]) -> list[int]:
    """beats[i][j] is True if i beats j."""
    n = len(beats)
    # meet[i][j]: going round the circle from i to j, duels can remove everyone between them.
    meet = [[False] * n for _ in range(n)]
    for i in range(n):
        meet[i][(i + 1) % n] = True  # Nobody is between two neighbours.

    # Short intervals come first, because a long one is made of two shorter ones.
    for length in range(2, n + 1):
        for i in range(n):
            j = (i + length) % n
            # Try each k between i and j as the last one to be removed.
            for step in range(1, length):
                k = (i + step) % n
                if meet[i][k] and meet[k][j] and (beats[i][k] or beats[j][k]):
                    meet[i][j] = True
                    break

    # The interval from i round to i holds everyone else. So i can win if meet[i][i] is True.
    return [i for i in range(n) if meet[i][i]]


def main() -> None:
    # Reading word by word skips the empty lines between cases.
    words = iter(sys.stdin.read().split())
    cases = int(next(words))
    for _ in range(cases):
        n = int(next(words))
        # A row has no spaces, so it is one word, not n numbers.
        beats = [[digit == "1" for digit in next(words)] for _ in range(n)]

        winners = find_winners(beats)
        print(len(winners))
        for winner in winners:
            print(winner + 1)


main()

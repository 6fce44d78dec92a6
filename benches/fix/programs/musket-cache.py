import sys
from functools import lru_cache

sys.setrecursionlimit(10000)


def survivors(table):
    n = len(table)

    @lru_cache(maxsize=None)
    def meets(lo, hi):
        if lo >= n:
            return meets(lo - n, hi - n)
        return hi - lo == 1 or any(
            "1" in (table[lo][mid % n], table[hi % n][mid % n]) and meets(lo, mid) and meets(mid, hi)
            for mid in range(lo + 1, hi)
        )

    return [p + 1 for p in range(n) if meets(p, p + n)]


if __name__ == "__main__":
    data = sys.stdin.read().split()
    pos = 1
    for _ in range(int(data[0])):
        size = int(data[pos])
        result = survivors(data[pos + 1:pos + 1 + size])
        pos += size + 1
        print(len(result), *result, sep="\n")

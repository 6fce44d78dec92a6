import sys

CORNER = dict(zip("123456789", (0, 1, 2, 4, 5, 6, 8, 9, 10)))

for block in sys.stdin.read().split("START")[1:]:
    cells = block.split()[:16]
    over = {w: {cells[c + d] for d in (0, 1, 4, 5)} - {w} for w, c in CORNER.items()}
    rest = set(over)
    for _ in range(9):
        rest = {w for w in rest if over[w] & rest}
    print("THESE WINDOWS ARE", "BROKEN" if rest else "CLEAN")

import sys
from itertools import product


class Screen:
    SIZE = 4

    def __init__(self, rows):
        self.rows = rows
        self.removed = set()

    def cells_of(self, window):
        top, left = divmod(window - 1, self.SIZE - 1)
        return product(range(top, top + 2), range(left, left + 2))

    def is_on_top(self, window):
        for r, c in self.cells_of(window):
            shown = self.rows[r][c]
            if shown != window and shown not in self.removed:
                return False
        return True

    def is_clean(self):
        if len(self.removed) == 9:
            return True
        for window in range(1, 10):
            if window not in self.removed and self.is_on_top(window):
                self.removed.add(window)
                return self.is_clean()
        return False


def screens(stream):
    rows = []
    for line in stream:
        line = line.strip()
        if line == "START":
            rows = []
        elif line == "END":
            yield Screen(rows)
        elif line[:1].isdigit():
            rows.append([int(word) for word in line.split()])


def main():
    for screen in screens(sys.stdin):
        state = "CLEAN" if screen.is_clean() else "BROKEN"
        print(f"THESE WINDOWS ARE {state}")


if __name__ == "__main__":
    main()

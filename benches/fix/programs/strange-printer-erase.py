class Solution:
    def isPrintable(self, targetGrid: List[List[int]]) -> bool:
        box = {}
        for i, row in enumerate(targetGrid):
            for j, c in enumerate(row):
                u, d, l, r = box.get(c, (i, i, j, j))
                box[c] = (min(u, i), max(d, i), min(l, j), max(r, j))

        inside = {}
        for c, (u, d, l, r) in box.items():
            inside[c] = set()
            for i in range(u, d + 1):
                inside[c].update(targetGrid[i][l:r + 1])
            inside[c].discard(c)

        while inside:
            free = [c for c in inside if all(x not in inside for x in inside[c])]
            if not free:
                return False
            for c in free:
                del inside[c]
        return True

"""Musketeers by the textbook table: meet[i][j] says that everyone between i and j can be removed."""

for _ in range(int(input())):
    n = int(input().strip() or input())
    beats = [[digit == "1" for digit in input() * 2] for _ in range(n)] * 2
    meet = [[j == i + 1 for j in range(2 * n)] for i in range(2 * n)]
    for gap in range(2, n + 1):
        for i in range(2 * n - gap):
            j = i + gap
            for k in range(i + 1, j):
                if meet[i][k] and meet[k][j] and (beats[i][k] or beats[j][k]):
                    meet[i][j] = True
    winners = [i + 1 for i in range(n) if meet[i][i + n]]
    print(len(winners), *winners, sep="\n")

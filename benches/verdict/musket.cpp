// The textbook solution of Musketeers. The benchmark puts its includes before it, and defines one
// of the macros below to plant a mistake.
static char beats[101][102];
static bool meet[201][201];

static bool wins(int a, int b, int n) {
#ifdef TRANSPOSED
    return beats[b % n][a % n] == '1';
#else
    return beats[a % n][b % n] == '1';
#endif
}

static void answer() {
    int n;
    if (scanf("%d", &n) != 1 || n < 1 || n > 100) return;
    for (int i = 0; i < n; i++)
        if (scanf("%101s", beats[i]) != 1) return;
#ifndef STALE
    for (int i = 0; i < 2 * n; i++) memset(meet[i], 0, 2 * n);
#endif
    for (int i = 0; i + 1 < 2 * n; i++) meet[i][i + 1] = true;
    for (int gap = 2; gap <= n; gap++)
        for (int i = 0, j = gap; j < 2 * n; i++, j++)
            for (int k = i + 1; k < j && !meet[i][j]; k++)
#ifdef ONE_SIDE
                meet[i][j] = meet[i][k] && meet[k][j] && wins(i, k, n);
#else
                meet[i][j] = meet[i][k] && meet[k][j] && (wins(i, k, n) || wins(j, k, n));
#endif
#ifdef LOSES_THE_LAST
    meet[n - 1][2 * n - 1] = false;
#endif
    int winners = 0;
    for (int i = 0; i < n; i++) winners += meet[i][i + n];
    printf("%d\n", winners);
    for (int i = 0; i < n; i++)
#ifdef FROM_ZERO
        if (meet[i][i + n]) printf("%d\n", i);
#else
        if (meet[i][i + n]) printf("%d\n", i + 1);
#endif
}

int main() {
    int cases = 1;
#ifndef ONE_CASE
    if (scanf("%d", &cases) != 1) return 0;
#endif
    while (cases-- > 0) answer();
}

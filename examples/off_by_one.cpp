// A solution to Musketeers with one slip in it, for `pecking stress` to find.
#include <cstdio>

char beats[100][101];
bool meet[200][200];

int main() {
    int cases, n;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d", &n) == 1) {
        for (int i = 0; i < n; i++)
            if (scanf("%100s", beats[i]) != 1) return 1;
        for (int gap = 1; gap <= n; gap++)
            for (int i = 0, j = gap; j < 2 * n; i++, j++) {
                meet[i][j] = gap == 1;
                for (int k = i + 1; k < j; k++) {
                    bool loses = beats[i % n][k % n] == '1' || beats[j % n][k % n] == '1';
                    if (meet[i][k] && meet[k][j] && loses) meet[i][j] = true;
                }
            }
        int winners = 0;
        for (int i = 0; i < n - 1; i++) winners += meet[i][i + n];
        printf("%d\n", winners);
        for (int i = 0; i < n; i++)
            if (meet[i][i + n]) printf("%d\n", i + 1);
    }
}

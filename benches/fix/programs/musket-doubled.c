#include <stdio.h>
#include <string.h>

#define MAXN 205

char s[MAXN][MAXN];
int win[MAXN][MAXN], f[MAXN][MAXN], ans[MAXN];

int main()
{
    int T, n, i, j, k, l, cnt;
    scanf("%d", &T);
    while (T--)
    {
        scanf("%d", &n);
        for (i = 1; i <= n; i++)
            scanf("%s", s[i] + 1);
        for (i = 1; i <= n; i++)
            for (j = 1; j <= n; j++)
                win[i][j] = win[i + n][j] = win[i][j + n] = win[i + n][j + n] = s[i][j] - '0';
        memset(f, 0, sizeof(f));
        for (i = 1; i < 2 * n; i++)
            f[i][i + 1] = 1;
        for (l = 2; l <= n; l++)
            for (i = 1; i + l <= 2 * n; i++)
            {
                j = i + l;
                for (k = i + 1; k < j; k++)
                    if (f[i][k] && f[k][j] && (win[i][k] || win[j][k]))
                    {
                        f[i][j] = 1;
                        break;
                    }
            }
        cnt = 0;
        for (i = 1; i <= n; i++)
            if (f[i][i + n])
                ans[cnt++] = i;
        printf("%d\n", cnt);
        for (i = 0; i < cnt; i++)
            printf("%d\n", ans[i]);
    }
    return 0;
}

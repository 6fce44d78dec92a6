#include <stdio.h>
#include <string.h>

int main(void)
{
	char cmd[20];
	int m[5][5], g[10][10];
	int i, j, k, bad;

	while (scanf("%s", cmd) == 1 && strcmp(cmd, "ENDOFINPUT") != 0) {
		for (i = 1; i <= 4; i++)
			for (j = 1; j <= 4; j++)
				scanf("%d", &m[i][j]);
		scanf("%s", cmd);
		memset(g, 0, sizeof(g));
		for (i = 1; i <= 3; i++)
			for (j = 1; j <= 3; j++) {
				k = (i - 1) * 3 + j;
				g[k][m[i][j]] = 1;
				g[k][m[i][j + 1]] = 1;
				g[k][m[i + 1][j]] = 1;
				g[k][m[i + 1][j + 1]] = 1;
				g[k][k] = 0;
			}
		for (k = 1; k <= 9; k++)
			for (i = 1; i <= 9; i++)
				for (j = 1; j <= 9; j++)
					if (g[i][k] && g[k][j])
						g[i][j] = 1;
		bad = 0;
		for (i = 1; i <= 9; i++)
			if (g[i][i])
				bad = 1;
		if (bad)
			puts("THESE WINDOWS ARE BROKEN");
		else
			puts("THESE WINDOWS ARE CLEAN");
	}
	return 0;
}

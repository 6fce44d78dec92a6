#include <cstdio>
#include <cstring>
#include <algorithm>
using namespace std;

int h, w, total;
char pic[35][35], path[30];
int x1[26], x2[26], ya[26], yb[26], deg[26];
bool seen[26], edge[26][26];

void link(int c, int i, int j) {
    int d = pic[i][j] - 'A';
    if (d == c || edge[c][d]) return;
    edge[c][d] = true;
    deg[d]++;
}

void dfs(int depth) {
    if (depth == total) {
        path[depth] = '\0';
        puts(path);
        return;
    }
    for (int c = 0; c < 26; c++) {
        if (!seen[c] || deg[c] != 0) continue;
        seen[c] = false;
        path[depth] = 'A' + c;
        for (int d = 0; d < 26; d++) deg[d] -= edge[c][d];
        dfs(depth + 1);
        for (int d = 0; d < 26; d++) deg[d] += edge[c][d];
        seen[c] = true;
    }
}

int main() {
    while (scanf("%d%d", &h, &w) == 2) {
        memset(seen, 0, sizeof seen);
        memset(edge, 0, sizeof edge);
        memset(deg, 0, sizeof deg);
        total = 0;
        for (int i = 0; i < h; i++) {
            scanf("%s", pic[i]);
            for (int j = 0; j < w; j++) {
                if (pic[i][j] == '.') continue;
                int c = pic[i][j] - 'A';
                if (!seen[c]) {
                    seen[c] = true;
                    total++;
                    x1[c] = i;
                    ya[c] = yb[c] = j;
                }
                x2[c] = i;
                ya[c] = min(ya[c], j);
                yb[c] = max(yb[c], j);
            }
        }
        for (int c = 0; c < 26; c++) {
            if (!seen[c]) continue;
            for (int i = x1[c]; i <= x2[c]; i++) link(c, i, ya[c]), link(c, i, yb[c]);
            for (int j = ya[c]; j <= yb[c]; j++) link(c, x1[c], j), link(c, x2[c], j);
        }
        dfs(0);
    }
    return 0;
}

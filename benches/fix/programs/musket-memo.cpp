#include <cstdio>
#include <cstring>
#include <vector>
using namespace std;

const int N = 110;
int n;
char g[N][N];
signed char memo[N][N];

inline int nxt(int x) { return x + 1 == n ? 0 : x + 1; }

bool go(int l, int r) {
    if (nxt(l) == r) return true;
    signed char &res = memo[l][r];
    if (res != -1) return res;
    for (int m = nxt(l); m != r; m = nxt(m)) {
        if (g[l][m] == '0' && g[r][m] == '0') continue;
        if (go(l, m) && go(m, r)) return res = 1;
    }
    return res = 0;
}

void solve() {
    scanf("%d", &n);
    for (int i = 0; i < n; ++i) scanf("%s", g[i]);
    memset(memo, -1, sizeof memo);
    vector<int> alive;
    for (int i = 0; i < n; ++i)
        if (go(i, i)) alive.push_back(i + 1);
    printf("%d\n", (int)alive.size());
    for (size_t i = 0; i < alive.size(); ++i) printf("%d\n", alive[i]);
}

int main() {
    int tests;
    scanf("%d", &tests);
    for (int tc = 0; tc < tests; ++tc) solve();
    return 0;
}

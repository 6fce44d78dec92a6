#include <bits/stdc++.h>
using namespace std;

#define rep(i, n) for (int i = 0; i < (int)(n); i++)
#define FOR(i, a, b) for (int i = (a); i <= (int)(b); i++)
#define ROF(i, a, b) for (int i = (a); i >= (int)(b); i--)
#define all(x) (x).begin(), (x).end()
#define sz(x) ((int)(x).size())
#define pb push_back
#define fi first
#define se second
#define CLR(a, v) memset(a, v, sizeof(a))
#ifdef LOCAL
#define dbg(x) cerr << #x << " = " << (x) << endl
#else
#define dbg(x)
#endif

typedef long long ll;
typedef pair<int, int> pii;
typedef vector<int> vi;
const int INF = 0x3f3f3f3f;
const ll MOD = 1000000007;
const int dx[] = {0, 1, 0, -1}, dy[] = {1, 0, -1, 0};

template <class T> bool chmin(T &a, const T &b) { return b < a ? a = b, true : false; }
template <class T> bool chmax(T &a, const T &b) { return a < b ? a = b, true : false; }

ll power(ll b, ll e) {
    ll r = 1;
    for (b %= MOD; e > 0; e >>= 1, b = b * b % MOD)
        if (e & 1) r = r * b % MOD;
    return r;
}

ll inv(ll x) { return power(x, MOD - 2); }

struct DSU {
    vi p;
    DSU(int n) : p(n, -1) {}
    int find(int x) { return p[x] < 0 ? x : p[x] = find(p[x]); }
    bool join(int a, int b) {
        a = find(a), b = find(b);
        if (a == b) return false;
        if (p[a] > p[b]) swap(a, b);
        p[a] += p[b];
        p[b] = a;
        return true;
    }
};

string s[105];
int dp[210][210];

void solve() {
    int n;
    cin >> n;
    rep(i, n) cin >> s[i];
    CLR(dp, 0);
    rep(i, 2 * n - 1) dp[i][i + 1] = 1;
    FOR(len, 2, n) rep(l, 2 * n - len) {
        int r = l + len;
        FOR(k, l + 1, r - 1) {
            if (s[l % n][k % n] == '1' || s[r % n][k % n] == '1') chmax(dp[l][r], min(dp[l][k], dp[k][r]));
        }
    }
    vi res;
    rep(i, n) if (dp[i][i + n]) res.pb(i + 1);
    dbg(sz(res));
    cout << sz(res) << '\n';
    for (auto x : res) cout << x << '\n';
}

int main() {
    ios_base::sync_with_stdio(0);
    cin.tie(0);
#ifdef LOCAL
    freopen("in.txt", "r", stdin);
#endif
    int T = 1;
    cin >> T;
    while (T--) solve();
    return 0;
}

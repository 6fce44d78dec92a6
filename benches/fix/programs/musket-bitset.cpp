#include <bitset>
#include <iostream>
#include <string>
using namespace std;

typedef bitset<200> Row;
Row kills[200], from[200], to[200];

int main() {
  ios::sync_with_stdio(false);
  int t;
  cin >> t;
  while (t-- > 0) {
    int n;
    cin >> n;
    int m = n * 2;
    for (int i = 0; i < m; i++) {
      kills[i].reset();
      from[i].reset();
      to[i].reset();
    }
    for (int i = 0; i < n; i++) {
      string s;
      cin >> s;
      for (int j = 0; j < m; j++) kills[i][j] = s[j % n] == '1';
      kills[i + n] = kills[i];
    }
    for (int i = m - 2; i >= 0; i--) {
      for (int j = i + 1; j < m && j - i <= n; j++) {
        if (j == i + 1 || (from[i] & to[j] & (kills[i] | kills[j])).any()) {
          from[i].set(j);
          to[j].set(i);
        }
      }
    }
    string out;
    int total = 0;
    for (int i = 0; i < n; i++) {
      if (!from[i].test(i + n)) continue;
      total++;
      out += to_string(i + 1) + "\n";
    }
    cout << total << "\n" << out;
  }
}

// Musketeers (SPOJ MUSKET), by dynamic programming over intervals of the circle. Takes O(n^3) time.
// People are numbered from 0 here, and from 1 in the output.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

// beats[i][j] is '1' if i beats j.
vector<int> findWinners(const vector<string>& beats) {
    int n = beats.size();
    // meet[i][j]: going round the circle from i to j, duels can remove everyone between them.
    vector<vector<bool>> meet(n, vector<bool>(n, false));
    for (int i = 0; i < n; i++) meet[i][(i + 1) % n] = true;  // Nobody is between two neighbours.

    // Short intervals come first, because a long one is made of two shorter ones.
    for (int length = 2; length <= n; length++) {
        for (int i = 0; i < n; i++) {
            int j = (i + length) % n;
            // Try each k between i and j as the last one to be removed.
            for (int k = (i + 1) % n; k != j; k = (k + 1) % n) {
                if (meet[i][k] && meet[k][j] && (beats[i][k] == '1' || beats[j][k] == '1')) {
                    meet[i][j] = true;
                }
            }
        }
    }

    // The interval from i round to i holds everyone else. So i can win if meet[i][i] is true.
    vector<int> winners;
    for (int i = 0; i < n; i++) {
        if (meet[i][i]) winners.push_back(i);
    }
    return winners;
}

int main() {
    int cases;
    cin >> cases;
    while (cases--) {
        int n;
        cin >> n;
        // A row has no spaces, so read it as one string, not as n numbers.
        vector<string> beats(n);
        for (string& row : beats) cin >> row;

        vector<int> winners = findWinners(beats);
        cout << winners.size() << '\n';
        for (int winner : winners) cout << winner + 1 << '\n';
    }
}

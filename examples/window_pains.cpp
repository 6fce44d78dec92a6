// Window Pains (POJ 2585), by a topological sort (Kahn's algorithm).
// Windows, rows and columns are numbered from 0 here.
#include <iostream>
#include <set>
#include <string>
using namespace std;

const int WINDOWS = 9;

bool isClean(int screen[4][4]) {
    // The graph: edge[a][b] is true if window a must be below window b.
    bool edge[WINDOWS][WINDOWS] = {};
    int inDegree[WINDOWS] = {};
    for (int below = 0; below < WINDOWS; below++) {
        int top = below / 3, left = below % 3;
        // Any other window that shows in one of its four cells must be above it.
        for (int row = top; row < top + 2; row++) {
            for (int column = left; column < left + 2; column++) {
                int above = screen[row][column];
                if (above != below && !edge[below][above]) {  // Two cells can give the same edge.
                    edge[below][above] = true;
                    inDegree[above]++;
                }
            }
        }
    }

    // A window is ready when its in-degree is 0: every window that must be below it is placed.
    set<int> ready;
    for (int window = 0; window < WINDOWS; window++) {
        if (inDegree[window] == 0) ready.insert(window);
    }
    int placed = 0;
    while (!ready.empty()) {
        int below = *ready.begin();  // The lowest number. Any ready window would do.
        ready.erase(below);
        placed++;
        for (int above = 0; above < WINDOWS; above++) {
            if (edge[below][above]) {
                inDegree[above]--;
                if (inDegree[above] == 0) ready.insert(above);
            }
        }
    }
    // If a window is left, the graph has a cycle, and no order gives this screen.
    return placed == WINDOWS;
}

int main() {
    string word;
    while (cin >> word && word == "START") {
        int screen[4][4];
        for (int row = 0; row < 4; row++) {
            for (int column = 0; column < 4; column++) {
                cin >> screen[row][column];
                screen[row][column]--;
            }
        }
        cin >> word;  // END
        cout << (isClean(screen) ? "THESE WINDOWS ARE CLEAN" : "THESE WINDOWS ARE BROKEN") << '\n';
    }
}

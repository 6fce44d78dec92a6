#include <bits/stdc++.h>
using namespace std;

struct Graph {
    enum Colour { WHITE, GREY, BLACK };
    vector<set<int>> adj;
    vector<Colour> colour;

    explicit Graph(int n) : adj(n), colour(n, WHITE) {}

    bool visit(int u) {
        colour[u] = GREY;
        for (int v : adj[u]) {
            if (colour[v] == GREY) return true;
            if (colour[v] == WHITE && visit(v)) return true;
        }
        colour[u] = BLACK;
        return false;
    }

    bool hasCycle() {
        for (int u = 0; u < (int)adj.size(); u++) {
            if (colour[u] == WHITE && visit(u)) return true;
        }
        return false;
    }
};

int main() {
    for (string token; cin >> token && token != "ENDOFINPUT"; cin >> token) {
        Graph graph(9);
        for (int r = 0; r < 4; r++) {
            for (int c = 0; c < 4; c++) {
                int shown;
                cin >> shown;
                --shown;
                for (int wr = max(r - 1, 0); wr <= min(r, 2); wr++) {
                    for (int wc = max(c - 1, 0); wc <= min(c, 2); wc++) {
                        int window = 3 * wr + wc;
                        if (window != shown) graph.adj[shown].insert(window);
                    }
                }
            }
        }
        cout << "THESE WINDOWS ARE " << (graph.hasCycle() ? "BROKEN" : "CLEAN") << "\n";
    }
}

#include <iostream>
#include <queue>
#include <utility>
using namespace std;

class Circle {
public:
    void read() {
        cin >> n;
        for (int i = 0; i < n; i++) {
            for (int j = 0; j < n; j++) {
                char c;
                cin >> c;
                stronger[i][j] = (c == '1');
                adjacent[i][j] = false;
            }
        }
    }

    void run() {
        for (int i = 0; i < n; i++) add(i, (i + 1) % n);
        while (!todo.empty()) {
            int a = todo.front().first;
            int b = todo.front().second;
            todo.pop();
            for (int x = 0; x < n; x++) {
                if (adjacent[b][x] && span(a, b) + span(b, x) <= n && (stronger[a][b] || stronger[x][b])) add(a, x);
                if (adjacent[x][a] && span(x, a) + span(a, b) <= n && (stronger[x][a] || stronger[b][a])) add(x, b);
            }
        }
    }

    void print() const {
        int count = 0;
        for (int i = 0; i < n; i++) count += adjacent[i][i];
        cout << count << endl;
        for (int i = 0; i < n; i++) {
            if (adjacent[i][i]) cout << i + 1 << endl;
        }
    }

private:
    int span(int a, int b) const { return b > a ? b - a : b - a + n; }

    void add(int a, int b) {
        if (adjacent[a][b]) return;
        adjacent[a][b] = true;
        todo.push(make_pair(a, b));
    }

    int n;
    bool stronger[100][100];
    bool adjacent[100][100];
    queue<pair<int, int> > todo;
};

int main() {
    int t;
    cin >> t;
    Circle circle;
    while (t--) {
        circle.read();
        circle.run();
        circle.print();
    }
    return 0;
}

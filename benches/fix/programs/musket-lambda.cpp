#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

enum class State { Unknown, No, Yes };

int main() {
    int cases = 0;
    std::cin >> cases;
    for (int c = 1; c <= cases; ++c) {
        int n = 0;
        std::cin >> n;
        std::vector<std::string> table(n);
        for (auto& line : table) std::cin >> line;

        auto defeats = [&](int a, int b) { return table[a % n][b % n] == '1'; };
        std::vector<std::vector<State>> seen(n, std::vector<State>(n + 1, State::Unknown));
        std::function<bool(int, int)> clears = [&](int start, int gap) -> bool {
            if (gap <= 1) return true;
            State& state = seen[start][gap];
            if (state == State::Unknown) {
                bool found = false;
                for (int cut = 1; cut < gap && !found; ++cut) {
                    const int victim = (start + cut) % n;
                    found = (defeats(start, victim) || defeats(start + gap, victim)) && clears(start, cut) &&
                            clears(victim, gap - cut);
                }
                state = found ? State::Yes : State::No;
            }
            return state == State::Yes;
        };

        std::vector<int> people(n), winners;
        std::iota(people.begin(), people.end(), 1);
        std::copy_if(people.begin(), people.end(), std::back_inserter(winners),
                     [&](int p) { return clears(p - 1, n); });
        std::cout << winners.size() << std::endl;
        for (int p : winners) std::cout << p << std::endl;
    }
}

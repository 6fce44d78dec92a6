// Feeds each grid on standard input to a new Solution, and writes what that returns to user.out.
// The work stands before the solution, out of reach of its macros.
#include <bits/stdc++.h>

template <class Class> void pecking_answer_all() {
    std::ofstream answers("user.out");
    std::vector<std::vector<int>> grid;
    for (int last = 0, next; (next = std::getchar()) != EOF; last = next) {
        if (next == '[' && last != '\n' && last != 0) grid.emplace_back(1, 0);
        if (next == ',' && last != ']') grid.back().push_back(0);
        if (std::isdigit(next)) grid.back().back() = grid.back().back() * 10 + (next - '0');
        if (next == ']' && last == ']') {
            std::unique_ptr<Class> solution(new Class());
            answers << (solution->isPrintable(grid) ? "true" : "false") << std::endl;
            grid.clear();
        }
    }
}

using namespace std;
#include "solution.h"

signed main() { pecking_answer_all<Solution>(); }

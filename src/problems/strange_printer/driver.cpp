// Feeds each grid on standard input to a new Solution. The compiler includes the solution first.
#include <iostream>
#include <string>
#include <vector>

int main() {
    for (std::string line; std::getline(std::cin, line);) {
        std::vector<std::vector<int>> grid;
        for (std::size_t at = 1; at < line.size(); at++) {
            if (line[at] == '[') grid.emplace_back(1, 0);
            else if (line[at] == ',' && line[at - 1] != ']') grid.back().push_back(0);
            else if (line[at] >= '0' && line[at] <= '9') grid.back().back() = grid.back().back() * 10 + (line[at] - '0');
        }
        Solution* solution = new Solution();
        std::cout << (solution->isPrintable(grid) ? "true" : "false") << std::endl;
        delete solution;
    }
}

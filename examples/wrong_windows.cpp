// A solution to Window Pains that passes the sample and is wrong. It looks for two windows that must
// each be above the other, forgetting that a cycle can be longer.
#include <iostream>
#include <string>

int main() {
    for (std::string word; std::cin >> word && word == "START"; std::cin >> word) {
        int screen[4][4];
        for (auto& row : screen)
            for (int& cell : row) std::cin >> cell;

        bool covers[9][9] = {}, broken = false;
        for (int below = 0; below < 9; below++)
            for (int cell = 0; cell < 4; cell++)
                covers[screen[below / 3 + cell / 2][below % 3 + cell % 2] - 1][below] = true;
        for (int a = 0; a < 9; a++)
            for (int b = 0; b < a; b++) broken |= covers[a][b] && covers[b][a];
        std::cout << "THESE WINDOWS ARE " << (broken ? "BROKEN" : "CLEAN") << '\n';
    }
}

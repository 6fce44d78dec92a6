// A solution to Musketeers that passes the sample and is wrong. It takes a chain of wins for a
// schedule, forgetting that only neighbours can duel.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int cases, n;
    for (std::cin >> cases; cases > 0 && std::cin >> n; cases--) {
        std::vector<std::string> beats(n);
        for (auto& row : beats) std::cin >> row;
        for (int via = 0; via < n; via++)
            for (auto& row : beats)
                for (int other = 0; other < n; other++)
                    if (row[via] == '1' && beats[via][other] == '1') row[other] = '1';

        const std::string everyone(n, '1');
        std::cout << std::count(beats.begin(), beats.end(), everyone) << '\n';
        for (int who = 0; who < n; who++)
            if (beats[who] == everyone) std::cout << who + 1 << '\n';
    }
}

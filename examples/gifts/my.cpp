// A fast solution with one mistake.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, coins;
    std::cin >> n >> coins;
    std::vector<int> price(n);
    for (int& p : price) std::cin >> p;
    std::sort(price.begin(), price.end());
    long long ways = 0;
    int cheap = 0, dear = n - 1;
    while (cheap < dear) {
        if (price[cheap] + price[dear] < coins) {
            ways += dear - cheap;
            cheap++;
        } else {
            dear--;
        }
    }
    std::cout << ways << "\n";
}

from itertools import combinations

n, coins = map(int, input().split())
prices = map(int, input().split())
print(sum(a + b <= coins for a, b in combinations(prices, 2)))

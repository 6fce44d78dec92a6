import random

n = random.randint(2, 200_000)
print(n, random.randint(1, 10**9))
print(*[random.randint(1, 10**9) for _ in range(n)])

from collections import defaultdict, deque

while True:
    s = input().strip()
    if s == 'ENDOFINPUT':
        break
    grid = [list(map(int, input().split())) for _ in range(4)]
    input()
    graph = defaultdict(list)
    deg = [0] * 10
    for x in range(3):
        for y in range(3):
            cur = x * 3 + y + 1
            for dx, dy in [(0, 0), (0, 1), (1, 0), (1, 1)]:
                other = grid[x + dx][y + dy]
                if other != cur:
                    graph[cur].append(other)
                    deg[other] += 1
    q = deque(i for i in range(1, 10) if deg[i] == 0)
    order = []
    while q:
        u = q.popleft()
        order.append(u)
        for v in graph[u]:
            deg[v] -= 1
            if deg[v] == 0:
                q.append(v)
    if len(order) == 9:
        print('THESE WINDOWS ARE CLEAN')
    else:
        print('THESE WINDOWS ARE BROKEN')

def read():
    line = input().strip()
    while line == "":
        line = input().strip()
    return line


t = int(read())
while t > 0:
    t -= 1
    n = int(read())
    a = []
    for i in range(n):
        a.append(list(map(int, read())))
    dp = [[0] * (n + 1) for i in range(n)]
    for i in range(n):
        dp[i][1] = 1
    for d in range(2, n + 1):
        for i in range(n):
            j = (i + d) % n
            for s in range(1, d):
                k = (i + s) % n
                if dp[i][s] == 1 and dp[k][d - s] == 1:
                    if a[i][k] == 1 or a[j][k] == 1:
                        dp[i][d] = 1
                        break
    ans = []
    for i in range(n):
        if dp[i][n] == 1:
            ans.append(i + 1)
    print(len(ans))
    for x in ans:
        print(x)

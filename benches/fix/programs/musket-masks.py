import sys
def main():
    tok = sys.stdin.buffer.read().split()[::-1]
    out = []
    for _ in range(int(tok.pop())):
        n = int(tok.pop())
        w = [int(tok.pop()[::-1] * 2, 2) for _ in range(n)] * 2
        L = [0] * (2 * n)
        R = [0] * (2 * n)
        for d in range(1, n + 1):
            for i, j in enumerate(range(d, 2 * n)):
                if d < 2 or R[i] & L[j] & (w[i] | w[j]):
                    R[i] |= 1 << j
                    L[j] |= 1 << i
        r = [i + 1 for i in range(n) if R[i] >> (i + n) & 1]
        out += [len(r)] + r
    sys.stdout.write("\n".join(map(str, out)) + "\n")
main()

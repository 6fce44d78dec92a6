import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.Arrays;
import java.util.StringTokenizer;

class Main {
    static class FastReader {
        private final BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        private StringTokenizer st;

        String next() throws IOException {
            while (st == null || !st.hasMoreTokens()) {
                st = new StringTokenizer(br.readLine());
            }
            return st.nextToken();
        }

        int nextInt() throws IOException {
            return Integer.parseInt(next());
        }

        long nextLong() throws IOException {
            return Long.parseLong(next());
        }
    }

    static final int MAX = 101;
    static int n;
    static String[] rows = new String[MAX];
    static int[][] cache = new int[MAX][MAX];

    static boolean wins(int a, int b) {
        return rows[a].charAt(b - 1) == '1';
    }

    static int after(int p) {
        return p % n + 1;
    }

    static boolean canMeet(int left, int right) {
        if (cache[left][right] >= 0) {
            return cache[left][right] == 1;
        }
        boolean ok = after(left) == right;
        int mid = after(left);
        while (!ok && mid != right) {
            ok = (wins(left, mid) || wins(right, mid)) && canMeet(left, mid) && canMeet(mid, right);
            mid = after(mid);
        }
        cache[left][right] = ok ? 1 : 0;
        return ok;
    }

    public static void main(String[] args) throws IOException {
        FastReader in = new FastReader();
        PrintWriter out = new PrintWriter(System.out);
        int tests = in.nextInt();
        while (tests-- > 0) {
            n = in.nextInt();
            for (int i = 1; i <= n; i++) {
                rows[i] = in.next();
                Arrays.fill(cache[i], -1);
            }
            StringBuilder sb = new StringBuilder();
            int count = 0;
            for (int i = 1; i <= n; i++) {
                if (canMeet(i, i)) {
                    count++;
                    sb.append(i).append("\n");
                }
            }
            out.println(count);
            out.print(sb);
        }
        out.flush();
    }
}

import java.util.*;

public class Main {
    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int t = sc.nextInt();
        for (int tt = 0; tt < t; tt++) {
            int n = sc.nextInt();
            char[][] a = new char[n][];
            for (int i = 0; i < n; i++)
                a[i] = sc.next().toCharArray();
            boolean[][] dp = new boolean[2 * n][2 * n];
            for (int j = 1; j < 2 * n; j++) {
                dp[j - 1][j] = true;
                for (int i = j - 2; i >= Math.max(0, j - n); i--)
                    for (int k = i + 1; k <= j - 1; k++)
                        if (dp[i][k] && dp[k][j])
                            if (a[i % n][k % n] == '1' || a[j % n][k % n] == '1')
                                dp[i][j] = true;
            }
            ArrayList<Integer> res = new ArrayList<Integer>();
            for (int i = 0; i < n; i++)
                if (dp[i][i + n])
                    res.add(i + 1);
            System.out.println(res.size());
            for (int x : res)
                System.out.println(x);
        }
    }
}

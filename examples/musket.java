// Musketeers (SPOJ MUSKET), by dynamic programming over intervals of the circle. Takes O(n^3) time.
// People are numbered from 0 here, and from 1 in the output.
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

public class Main {
    // beats[i][j] is true if i beats j.
    static List<Integer> findWinners(boolean[][] beats) {
        int n = beats.length;
        // meet[i][j]: going round the circle from i to j, duels can remove everyone between them.
        boolean[][] meet = new boolean[n][n];
        for (int i = 0; i < n; i++) meet[i][(i + 1) % n] = true; // Nobody is between two neighbours.

        // Short intervals come first, because a long one is made of two shorter ones.
        for (int length = 2; length <= n; length++) {
            for (int i = 0; i < n; i++) {
                int j = (i + length) % n;
                // Try each k between i and j as the last one to be removed.
                for (int k = (i + 1) % n; k != j; k = (k + 1) % n) {
                    if (meet[i][k] && meet[k][j] && (beats[i][k] || beats[j][k])) {
                        meet[i][j] = true;
                    }
                }
            }
        }

        // The interval from i round to i holds everyone else. So i can win if meet[i][i] is true.
        List<Integer> winners = new ArrayList<>();
        for (int i = 0; i < n; i++) {
            if (meet[i][i]) winners.add(i);
        }
        return winners;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        StringBuilder out = new StringBuilder();
        int cases = in.nextInt();
        while (cases-- > 0) {
            int n = in.nextInt();
            boolean[][] beats = new boolean[n][n];
            for (int i = 0; i < n; i++) {
                // A row has no spaces, so read it as one string, not as n numbers.
                String row = in.next();
                for (int j = 0; j < n; j++) beats[i][j] = row.charAt(j) == '1';
            }

            List<Integer> winners = findWinners(beats);
            out.append(winners.size()).append('\n');
            for (int winner : winners) out.append(winner + 1).append('\n');
        }
        System.out.print(out);
    }
}

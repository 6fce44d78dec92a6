import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Feeds each grid on standard input to a new Solution. */
public class Driver {
    public static void main(String[] args) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            String[] rows = line.substring(2, line.length() - 2).split("\\],\\[");
            int[][] grid = new int[rows.length][];
            for (int row = 0; row < rows.length; row++) {
                String[] cells = rows[row].split(",");
                grid[row] = new int[cells.length];
                for (int column = 0; column < cells.length; column++) {
                    grid[row][column] = Integer.parseInt(cells[column]);
                }
            }
            System.out.println(new Solution().isPrintable(grid));
        }
    }
}

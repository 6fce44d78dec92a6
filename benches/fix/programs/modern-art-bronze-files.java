import java.io.*;
import java.util.*;

public class art {
	public static void main(String[] args) throws IOException {
		BufferedReader f = new BufferedReader(new FileReader("art.in"));
		PrintWriter out = new PrintWriter(new BufferedWriter(new FileWriter("art.out")));
		int n = Integer.parseInt(f.readLine().trim());
		int[][] canvas = new int[n][n];
		boolean[] first = new boolean[10];
		for (int i = 0; i < n; i++) {
			String s = f.readLine();
			for (int j = 0; j < n; j++) {
				canvas[i][j] = s.charAt(j) - '0';
				first[canvas[i][j]] = true;
			}
		}
		for (int color = 1; color <= 9; color++) {
			int minR = n, maxR = -1, minC = n, maxC = -1;
			for (int i = 0; i < n; i++) {
				for (int j = 0; j < n; j++) {
					if (canvas[i][j] == color) {
						minR = Math.min(minR, i);
						maxR = Math.max(maxR, i);
						minC = Math.min(minC, j);
						maxC = Math.max(maxC, j);
					}
				}
			}
			for (int i = minR; i <= maxR; i++) {
				for (int j = minC; j <= maxC; j++) {
					if (canvas[i][j] != color) first[canvas[i][j]] = false;
				}
			}
		}
		int answer = 0;
		for (int color = 1; color <= 9; color++) {
			if (first[color]) answer++;
		}
		out.println(answer);
		out.close();
	}
}

import java.io.*;

public class Main {
	static StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
	static int[][] area = { {}, { 0, 1, 4, 5 }, { 1, 2, 5, 6 }, { 2, 3, 6, 7 }, { 4, 5, 8, 9 }, { 5, 6, 9, 10 },
			{ 6, 7, 10, 11 }, { 8, 9, 12, 13 }, { 9, 10, 13, 14 }, { 10, 11, 14, 15 } };

	public static void main(String[] args) throws IOException {
		int[] cell = new int[16];
		while (st.nextToken() != StreamTokenizer.TT_EOF) {
			if (st.sval.equals("ENDOFINPUT"))
				break;
			for (int i = 0; i < 16; i++) {
				st.nextToken();
				cell[i] = (int) st.nval;
			}
			st.nextToken();
			int[][] map = new int[10][10];
			int[] degree = new int[10];
			for (int w = 1; w < 10; w++)
				for (int p : area[w])
					if (cell[p] != w) {
						map[cell[p]][w]++;
						degree[w]++;
					}
			int[] stack = new int[10];
			int top = 0, left = 9;
			for (int w = 1; w < 10; w++)
				if (degree[w] == 0)
					stack[top++] = w;
			while (top > 0) {
				int u = stack[--top];
				left--;
				for (int v = 1; v < 10; v++) {
					if (map[u][v] == 0)
						continue;
					degree[v] -= map[u][v];
					if (degree[v] == 0)
						stack[top++] = v;
				}
			}
			System.out.println(left == 0 ? "THESE WINDOWS ARE CLEAN" : "THESE WINDOWS ARE BROKEN");
		}
	}
}

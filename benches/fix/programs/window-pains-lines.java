import java.io.*;

public class Main
{
    public static void main(String[] args) throws Exception
    {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        StringBuilder sb = new StringBuilder();
        String line;
        while ((line = br.readLine()) != null && line.startsWith("START"))
        {
            int[] reach = new int[9];
            for (int y = 0; y < 4; y++)
            {
                String[] parts = br.readLine().trim().split(" ");
                for (int x = 0; x < 4; x++)
                {
                    int id = Integer.parseInt(parts[x]) - 1;
                    if (y < 3 && x < 3) reach[id] |= 1 << (y * 3 + x);
                    if (y < 3 && x > 0) reach[id] |= 1 << (y * 3 + x - 1);
                    if (y > 0 && x < 3) reach[id] |= 1 << (y * 3 + x - 3);
                    if (y > 0 && x > 0) reach[id] |= 1 << (y * 3 + x - 4);
                    reach[id] &= ~(1 << id);
                }
            }
            br.readLine();
            for (int k = 0; k < 9; k++)
                for (int i = 0; i < 9; i++)
                    if ((reach[i] >> k & 1) != 0) reach[i] |= reach[k];
            String verdict = "CLEAN";
            for (int i = 0; i < 9; i++)
                if ((reach[i] >> i & 1) != 0) verdict = "BROKEN";
            sb.append("THESE WINDOWS ARE ").append(verdict).append('\n');
        }
        System.out.print(sb);
    }
}

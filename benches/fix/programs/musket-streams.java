import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Main {
    private final int size;
    private final BitSet[] victims;
    private final BitSet[] forward;
    private final BitSet[] backward;

    Main(List<String> lines) {
        size = lines.size();
        victims = new BitSet[size];
        forward = new BitSet[size];
        backward = new BitSet[size];
        for (int i = 0; i < size; ++i) {
            victims[i] = new BitSet();
            forward[i] = new BitSet();
            backward[i] = new BitSet();
            for (int j = 0; j < size; ++j) victims[i].set(j, lines.get(i).charAt(j) != '0');
        }
    }

    private boolean joins(int a, int b) {
        BitSet middle = (BitSet) victims[a].clone();
        middle.or(victims[b]);
        middle.and(forward[a]);
        for (int k = (a + 1) % size; k != b; k = (k + 1) % size) {
            if (middle.get(k) && backward[b].get(k)) return true;
        }
        return false;
    }

    int[] winners() {
        for (int gap = 1; gap < size; ++gap) {
            for (int a = 0; a < size; ++a) {
                int b = (a + gap) % size;
                if (gap == 1 || joins(a, b)) {
                    forward[a].set(b);
                    backward[b].set(a);
                }
            }
        }
        return IntStream.range(0, size).filter(p -> joins(p, p)).map(p -> p + 1).toArray();
    }

    public static void main(String[] args) {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        List<String> lines = reader.lines().map(String::trim).filter(s -> !s.isEmpty()).collect(Collectors.toList());
        int at = 1;
        while (at < lines.size()) {
            int n = Integer.parseInt(lines.get(at++));
            int[] answer = new Main(lines.subList(at, at + n)).winners();
            at += n;
            System.out.println(answer.length);
            Arrays.stream(answer).forEach(System.out::println);
        }
    }
}

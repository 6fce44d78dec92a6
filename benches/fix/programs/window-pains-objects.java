import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Scanner;
import java.util.Set;

public class Main {

    static class Window {
        final int row;
        final int col;
        final Set<Window> hiddenBy = new HashSet<>();
        boolean onPath;
        boolean done;

        Window(int row, int col) {
            this.row = row;
            this.col = col;
        }

        boolean contains(int r, int c) {
            return r >= row && r < row + 2 && c >= col && c < col + 2;
        }

        boolean isConsistent() {
            if (done) {
                return true;
            }
            if (onPath) {
                return false;
            }
            onPath = true;
            for (Window other : hiddenBy) {
                if (!other.isConsistent()) {
                    return false;
                }
            }
            done = true;
            return true;
        }
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        String header = input.next();
        while (!"ENDOFINPUT".equals(header)) {
            List<Window> windows = new ArrayList<>();
            for (int i = 0; i < 9; i++) {
                windows.add(new Window(i / 3, i % 3));
            }
            for (int r = 0; r < 4; r++) {
                for (int c = 0; c < 4; c++) {
                    Window visible = windows.get(input.nextInt() - 1);
                    for (Window window : windows) {
                        if (window != visible && window.contains(r, c)) {
                            window.hiddenBy.add(visible);
                        }
                    }
                }
            }
            input.next();

            boolean clean = true;
            for (Window window : windows) {
                clean &= window.isConsistent();
            }
            if (clean) {
                System.out.println("THESE WINDOWS ARE CLEAN");
            } else {
                System.out.println("THESE WINDOWS ARE BROKEN");
            }
            header = input.next();
        }
        input.close();
    }
}

package pecking;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Feeds each grid on standard input to the class that the argument names, and writes what that returns to user.out. */
public class Driver {
    public static void main(String[] args) throws Throwable {
        Class<?> solution = Class.forName(args[0]);
        Method method = solution.getDeclaredMethod("isPrintable", int[][].class);
        method.setAccessible(true);
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        try (PrintStream answers = new PrintStream("user.out")) {
            for (String line = input.readLine(); line != null; line = input.readLine()) {
                answers.println(method.invoke(create(solution), (Object) grid(line)));
            }
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }

    /** An inner class needs an object of the class around it. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor = outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    private static int[][] grid(String line) {
        String[] rows = line.substring(2, line.length() - 2).split("\\],\\[");
        int[][] grid = new int[rows.length][];
        Arrays.setAll(grid, row -> Arrays.stream(rows[row].split(",")).mapToInt(Integer::parseInt).toArray());
        return grid;
    }
}

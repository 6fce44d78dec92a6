package pecking;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * Runs the class that the first argument names once for each edit, and prints what it answered.
 * PECKING_EDITS holds the microseconds and the bytes that a run may take, and then the numbers of the edits.
 */
public class Harness {
    /** Time is counted in rounds of loops and calls of methods, so the machine's load plays no part. */
    private static final long TICKS_A_MICROSECOND = 20;
    private static final long STACK_BYTES = 4 << 20;

    public static int edit;
    private static long ticksLeft;
    private static volatile boolean hasFailed;

    /** Ends a run. A program's `catch (Exception e)` does not catch it. */
    private static class Stop extends Error {
        private static final long serialVersionUID = 1;

        Stop(boolean isFailure) {
            super(null, null, false, false);
            hasFailed |= isFailure;
        }
    }

    /** Loads the program's classes anew, so that their static variables start afresh. */
    private static class FreshLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            File file = new File(System.getProperty("java.class.path"), name.replace('.', '/') + ".class");
            if (findLoadedClass(name) != null || name.startsWith("pecking.Harness") || !file.exists()) {
                return super.loadClass(name, resolve);
            }
            try {
                byte[] code = Files.readAllBytes(file.toPath());
                return defineClass(name, code, 0, code.length);
            } catch (IOException error) {
                throw new ClassNotFoundException(name, error);
            }
        }
    }

    public static void tick() {
        if (--ticksLeft < 0) throw new Stop(true);
    }

    public static void exit(int status) {
        throw new Stop(status != 0);
    }

    /** Makes a statement of any expression. */
    public static void use(Object value) {}

    public static void main(String[] command) throws IOException, InterruptedException {
        String[] words = System.getenv("PECKING_EDITS").split(" ");
        long ticks = Long.parseLong(words[0]) * TICKS_A_MICROSECOND;
        int maxBytes = Integer.parseInt(words[1]);
        byte[] input = readAll(System.in);
        Set<File> inputFiles = new HashSet<>(Arrays.asList(new File(".").listFiles()));
        PrintStream results = System.out;
        for (String number : Arrays.copyOfRange(words, 2, words.length)) {
            ByteArrayOutputStream printed = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(input));
            System.setOut(new PrintStream(bounded(printed, maxBytes)));
            System.setErr(new PrintStream(bounded(new ByteArrayOutputStream(), 1000 * maxBytes)));
            edit = Integer.parseInt(number);
            ticksLeft = ticks;
            hasFailed = false;
            run(command);
            byte[] answer = printed.toByteArray();
            for (File file : new File(".").listFiles()) {
                if (!inputFiles.contains(file)) {
                    hasFailed |= file.length() > maxBytes;
                    answer = file.length() > 0 && !hasFailed ? Files.readAllBytes(file.toPath()) : answer;
                    file.delete();
                }
            }
            StringBuilder line = new StringBuilder().append((ticks - ticksLeft) / TICKS_A_MICROSECOND).append(' ');
            for (byte each : answer) line.append(Integer.toHexString(0x100 | each & 0xff), 1, 3);
            results.println(ticksLeft < 0 ? "t" : hasFailed || answer.length > maxBytes ? "-" : line);
        }
    }

    /** Runs `main`, and waits for the threads that it starts. */
    private static void run(String[] command) throws InterruptedException {
        ThreadGroup group = new ThreadGroup("program") {
            @Override
            public void uncaughtException(Thread thread, Throwable error) {
                hasFailed |= !(error instanceof Stop);
            }
        };
        new Thread(group, () -> {
            try {
                Method main = new FreshLoader().loadClass(command[0]).getDeclaredMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) Arrays.copyOfRange(command, 1, command.length));
            } catch (InvocationTargetException error) {
                hasFailed |= !(error.getCause() instanceof Stop);
            } catch (ReflectiveOperationException error) {
                hasFailed = true;
            }
        }, "main", STACK_BYTES).start();
        for (Thread[] alive = new Thread[1]; group.enumerate(alive) > 0; ) alive[0].join();
    }

    /** Writes to `sink`, and ends the run when that is full. */
    private static ByteArrayOutputStream bounded(ByteArrayOutputStream sink, int maxBytes) {
        return new ByteArrayOutputStream() {
            @Override
            public void write(int each) {
                write(new byte[] {(byte) each}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int start, int length) {
                sink.write(bytes, start, length);
                if (sink.size() > maxBytes) throw new Stop(true);
            }
        };
    }

    private static byte[] readAll(InputStream stream) throws IOException {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        byte[] buffer = new byte[1 << 16];
        for (int length; (length = stream.read(buffer)) > 0; ) all.write(buffer, 0, length);
        return all.toByteArray();
    }
}

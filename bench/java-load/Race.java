import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.LongSupplier;

/**
 * Usage: Race LOAD_CLASSES FIRST_LIBRARY SECOND_LIBRARY. Runs LangLoad on two builds of Commons Lang, and prints the
 * median ratio of the second's processor time to the first's. They take short turns in one JVM, to meet the same load.
 */
final class Race {
    private static final int WARM_UP_TURNS = 300;
    private static final int TURNS = 301;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private Race() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        LongSupplier first = load(arguments[0], arguments[1]);
        LongSupplier second = load(arguments[0], arguments[2]);
        long expected = first.getAsLong();
        double[] ratios = new double[TURNS];
        for (int turn = -WARM_UP_TURNS; turn < TURNS; turn++) {
            double firstTime = time(first, expected);
            ratios[Math.max(turn, 0)] = time(second, expected) / firstTime;
        }
        Arrays.sort(ratios);
        System.out.println(ratios[TURNS / 2]);
    }

    private static LongSupplier load(String loadClasses, String library)
            throws IOException, ReflectiveOperationException {
        URL[] path = {
            Path.of(loadClasses).toUri().toURL(), Path.of(library).toUri().toURL()
        };
        ClassLoader loader = new URLClassLoader(path, ClassLoader.getPlatformClassLoader());
        return (LongSupplier) loader.loadClass("LangLoad").getConstructor().newInstance();
    }

    private static long time(LongSupplier load, long expected) {
        long start = THREADS.getCurrentThreadCpuTime();
        if (load.getAsLong() != expected) {
            throw new IllegalStateException("the two builds give different results");
        }
        return THREADS.getCurrentThreadCpuTime() - start;
    }
}

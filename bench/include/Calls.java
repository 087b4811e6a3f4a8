import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.Random;
import java.util.Set;

/**
 * Traces and drives the programs of bench/generators/call_graphs.py, as calls.h does in C. An episode goes on after an
 * exception, as a Java program may.
 */
final class Calls {
    private static final int EPISODES = 20;
    private static final int CALLS = 20;
    private static final int FUEL = 200;
    private static final int SCRIPT_FUEL = 1000000;
    private static final Path SCRIPT = Path.of("script");
    private static final int[] EDGES = {127, Integer.MAX_VALUE, Integer.MIN_VALUE, -100};
    private static final Set<String> EVENTS = new LinkedHashSet<>();
    private static int fuel;

    interface Driver {
        /** Goes back to the first state, and gives the number of public methods. */
        int reset();

        void call(int which, int x, int y, int first, int second);
    }

    /** No program catches it. */
    private static final class Spent extends Error {
        Spent() {
            super(null, null, false, false);
        }
    }

    private Calls() {}

    static String state(Object... values) {
        StringBuilder text = new StringBuilder();
        for (Object value : values) {
            int shown = value instanceof Integer number ? number : System.identityHashCode(value);
            text.append(' ').append(shown);
        }
        return text.toString();
    }

    static void burn() {
        if (fuel-- < 0) {
            throw new Spent();
        }
    }

    static String enter(String function, String state) {
        burn();
        String entry = function + "|" + state;
        EVENTS.add("enter|" + entry);
        return entry;
    }

    static void leave(String entry, String state, int result) {
        EVENTS.add("leave|" + entry + "|" + state + " " + result);
    }

    static void need(String entry, String kind, boolean holds) {
        if (!holds) {
            EVENTS.add("fail|" + entry + "|" + new Throwable().getStackTrace()[1].getLineNumber() + " " + kind);
        }
    }

    private static int anyNumber(Random random) {
        return random.nextInt(16) == 0 ? EDGES[random.nextInt(EDGES.length)] : random.nextInt(10) - 1;
    }

    private static void runEpisode(Driver driver, Random random) {
        int methods = driver.reset();
        for (int i = 0; i < CALLS; i++) {
            fuel = FUEL;
            try {
                int which = random.nextInt(methods);
                driver.call(which, anyNumber(random), anyNumber(random), random.nextInt(2), random.nextInt(2));
            } catch (Spent spent) {
                return;
            } catch (RuntimeException | AssertionError failure) {
                continue;
            }
        }
    }

    /** A line is as in calls.h. Its values of fields are not used, since no user can write them. */
    private static void runLine(String line) throws ReflectiveOperationException {
        int[] words = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
        Driver driver = driverOf(words[0]);
        driver.reset();
        fuel = SCRIPT_FUEL;
        for (int i = 7; i < words.length; i += 3) {
            try {
                driver.call(words[i], words[i + 1], words[i + 2], 0, words[5]);
            } catch (RuntimeException | Error failure) {
                return;
            }
        }
    }

    private static Driver driverOf(int number) throws ReflectiveOperationException {
        return (Driver) Class.forName("Client" + number + "$Driver").getConstructor().newInstance();
    }

    /** Takes the programs' numbers. */
    public static void main(String[] numbers) throws ReflectiveOperationException, IOException {
        if (Files.exists(SCRIPT)) {
            for (String line : Files.readAllLines(SCRIPT)) {
                runLine(line);
            }
        } else {
            for (String number : numbers) {
                Driver driver = driverOf(Integer.parseInt(number));
                Random random = new Random(Long.parseLong(number));
                for (int episode = 0; episode < EPISODES; episode++) {
                    runEpisode(driver, random);
                }
            }
        }
        System.out.println(String.join("\n", EVENTS));
    }
}

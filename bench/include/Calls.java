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

    /** Takes the programs' numbers. */
    public static void main(String[] numbers) throws ReflectiveOperationException {
        for (String number : numbers) {
            Object driver = Class.forName("Client" + number + "$Driver").getConstructor().newInstance();
            Random random = new Random(Long.parseLong(number));
            for (int episode = 0; episode < EPISODES; episode++) {
                runEpisode((Driver) driver, random);
            }
            System.out.println(String.join("\n", EVENTS));
            EVENTS.clear();
        }
    }
}

import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntSupplier;

/** Correct programs that a careless check would stop or change. Each prints what it computed or what it threw. */
public class Awkward {
    static int limit;
    static int[] table = new int[8];
    static volatile boolean racing;
    private final int size;

    /** Parent's initialiser runs Child's loop before Child is initialised. */
    static class Parent {
        static final int EARLY = Child.sum(3) + Child.STEPS.length;
    }

    static class Child extends Parent {
        static final int[] STEPS = {1, 2, 3};

        static int sum(int n) {
            int total = 0;
            for (int i = 0; i < n; i++) {
                total += STEPS == null ? -1 : STEPS[i];
            }
            return total;
        }
    }

    interface WithDefault {
        default int count(int n) {
            int i = 0;
            while (i < n) {
                i++;
            }
            return i;
        }
    }

    enum Level {
        LOW(2),
        HIGH(5);

        final int steps;

        Level(int n) {
            int i = 0;
            for (; i < n; i++) {}
            steps = i;
        }
    }

    static final int FROM_INITIALISER;

    static {
        int i = 0;
        for (int j = 0; j < table.length; j++) {
            i++;
        }
        FROM_INITIALISER = i;
    }

    final IntSupplier inField = () -> {
        int i = 0;
        for (int j = 0; j < 4; j++) {
            i++;
        }
        return i;
    };

    Awkward(int size) {
        this.size = size;
    }

    static Object race() throws InterruptedException {
        racing = true;
        Thread writer = new Thread(() -> {
            for (int round = 0; racing; round++) {
                limit = round % 9;
                table = new int[round % 9];
            }
        });
        writer.start();
        for (int round = 0; round < 100_000; round++) {
            int first = limit;
            int length = table.length;
            for (int i = 0; i < limit && i < table.length; i++) {
                first = Math.min(first, length);
            }
        }
        racing = false;
        writer.join();
        return "raced";
    }

    Object shrinkingFinalField() throws ReflectiveOperationException {
        Field field = Awkward.class.getDeclaredField("size");
        field.setAccessible(true);
        int first = size;
        int i = 0;
        for (; i < size; i++) {
            field.setInt(this, first > 0 && i == 2 ? 0 : size);
        }
        return i;
    }

    private static int onlyCalledWithFive(int n) {
        int i = 0;
        while (i < n) {
            i++;
        }
        return i;
    }

    static Object reflectiveCall() throws ReflectiveOperationException {
        Method method = Awkward.class.getDeclaredMethod("onlyCalledWithFive", int.class);
        return onlyCalledWithFive(5) + " " + method.invoke(null, -7);
    }

    static int sumUntilTheEnd(int[] values) {
        int sum = 0;
        int i = 0;
        int read = 0;
        try {
            while (true) {
                sum += values[i++];
                read++;
            }
        } catch (ArrayIndexOutOfBoundsException end) {
            for (int k = read; k < i; k++) {
                sum += 100;
            }
        }
        return sum;
    }

    static int halfDoneSteps(String[] words) {
        int tried = 0;
        int parsed = 0;
        for (int i = 0; i < words.length; i++) {
            try {
                tried++;
                Integer.parseInt(words[i]);
                parsed++;
            } catch (NumberFormatException skipped) {
                continue;
            } finally {
                for (int k = parsed; k < tried; k++) {
                    limit = k;
                }
            }
        }
        return 10 * tried + parsed;
    }

    static int nullArray(int[] values, int n) {
        int sum = 0;
        for (int i = 0; i < n; i++) {
            Object[] inner = i < values.length ? null : new Object[1];
            sum += inner.length;
        }
        return sum;
    }

    static int neverReadsItsArray(int[] values, boolean read) {
        int i = 0;
        while (read && i < values.length) {
            i++;
        }
        return i;
    }

    static int wrapsAround() {
        int steps = 0;
        for (int i = Integer.MAX_VALUE - 2; i > 0; i++) {
            steps++;
        }
        for (byte b = 120; b > 0; b += 3) {
            steps++;
        }
        return steps;
    }

    static int assignedInTheTest(Iterator<Integer> numbers) {
        int last;
        int count = 0;
        while ((last = numbers.next()) > 0 && count < 10) {
            count++;
        }
        return last + count;
    }

    static int bindingOutlivesTheLoop(Object object) {
        int i = 0;
        while (!(object instanceof String text)) {
            object = i++ < 2 ? object : "four";
        }
        return text.length() + i;
    }

    static int bindingOutlivesADoLoop(Object[] objects, int i, int j) {
        do {
            i++;
            j++;
        } while (!(objects[i] instanceof String text));
        int other = 7;
        return text.length() + j + other;
    }

    static int insideASwitchExpression(int n) {
        return 1
                + switch (n) {
                    case 0 -> 0;
                    default -> {
                        int i = 0;
                        while (i < n) {
                            i++;
                        }
                        yield i;
                    }
                };
    }

    static Object captures(int[] values, int from, int step) {
        IntSupplier lambda = (IntSupplier & Serializable) () -> {
            int i = from;
            for (; i < values.length; i += step) {
                values[i]++;
            }
            return i;
        };
        IntSupplier anonymous = new IntSupplier() {
            @Override
            public int getAsInt() {
                int i = 0;
                while (i < from) {
                    i++;
                }
                return i;
            }
        };
        return lambda.getAsInt() + " " + anonymous.getAsInt();
    }

    static int assertWithAnEffect(int n) {
        int counted = 0;
        int i = 0;
        for (; i < n; i++) {
            assert ++counted > 0;
        }
        return i + counted;
    }

    static int atTheEndOfTheStack(int n) {
        try {
            return atTheEndOfTheStack(n);
        } catch (StackOverflowError overflow) {
            return Deep.count(n);
        }
    }

    static void show(String name, Run run) {
        try {
            System.out.println(name + ": " + run.run());
        } catch (Exception | ExceptionInInitializerError thrown) {
            Throwable cause = thrown.getCause() == null ? thrown : thrown.getCause();
            System.out.println(name + ": " + cause + " at " + cause.getStackTrace()[0]);
        }
    }

    interface Run {
        Object run() throws Exception;
    }

    public static void main(String[] arguments) {
        show("cyclic initialisation", () -> Child.sum(3));
        show("initialisers", () -> FROM_INITIALISER + " " + Level.HIGH.steps + new Awkward(0).inField.getAsInt());
        show("default method", () -> new WithDefault() {}.count(-3));
        show("race", Awkward::race);
        show("final field", () -> new Awkward(9).shrinkingFinalField());
        show("reflective call", Awkward::reflectiveCall);
        show("exception ends the loop", () -> sumUntilTheEnd(new int[] {1, 2}));
        show("half-done steps", () -> halfDoneSteps(new String[] {"1", "x", "3"}));
        show("null parameter", () -> nullArray(null, 1));
        show("null local", () -> nullArray(new int[1], 1));
        show("null never read", () -> neverReadsItsArray(null, false) + nullArray(null, 0));
        show("wrapping", Awkward::wrapsAround);
        show("assigned in the test", () -> assignedInTheTest(List.of(3, 2, -1).iterator()));
        show("iterator runs out", () -> assignedInTheTest(List.of(3).iterator()));
        show("binding", () -> bindingOutlivesTheLoop(1));
        show("binding after do", () -> bindingOutlivesADoLoop(new Object[] {1, 2, "four"}, 0, 0));
        show("switch expression", () -> insideASwitchExpression(3));
        show("captures", () -> captures(new int[5], 1, 3));
        show("assert with an effect", () -> assertWithAnEffect(3));
        show("stack overflow", () -> Deep.count(0) * 0 + atTheEndOfTheStack(3) + Deep.count(2));
    }
}

/** Its loop first runs with no stack to spare. */
class Deep {
    static int count(int n) {
        if (n == 0) {
            return 0;
        }
        int i = 0;
        while (i < n) {
            i++;
        }
        return i;
    }
}

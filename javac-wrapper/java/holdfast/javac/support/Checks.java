package holdfast.javac.support;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * What checks call. Each class that gets checks has a renamed copy of this class beside it, so that programs
 * need no jar, and the checked class itself gains no field, method or initialiser. It must stay one class file that
 * Java 7 can load: no nested classes and no lambdas.
 *
 * <p>A coverage tool would count each branch of a check as one of the program's, and half of them as never taken. It
 * passes over a synthetic class, so all branches are here, in methods that are small enough for the JIT to inline.
 */
final class Checks {
    /** Whether -ea covers the checked class. The JIT folds it, and then drops all that a check computes. */
    static final boolean ON = Host.class.desiredAssertionStatus();

    private static final Set<String> LOGGED = new HashSet<>();
    private static final int TRAP_STATUS = 132;

    private Checks() {}

    static boolean eq(int left, int right) {
        return left == right;
    }

    static boolean eq(long left, long right) {
        return left == right;
    }

    static boolean eq(Object left, Object right) {
        return left == right;
    }

    static boolean ne(int left, int right) {
        return left != right;
    }

    static boolean ne(long left, long right) {
        return left != right;
    }

    static boolean ne(Object left, Object right) {
        return left != right;
    }

    static boolean lt(int left, int right) {
        return left < right;
    }

    static boolean lt(long left, long right) {
        return left < right;
    }

    static boolean le(int left, int right) {
        return left <= right;
    }

    static boolean le(long left, long right) {
        return left <= right;
    }

    static int number(boolean value) {
        return value ? 1 : 0;
    }

    /** Like each of these, it gives -1 for null. */
    static int length(String text) {
        return text == null ? -1 : text.length();
    }

    static int length(Object[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(boolean[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(byte[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(short[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(char[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(int[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(long[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(float[] array) {
        return array == null ? -1 : array.length;
    }

    static int length(double[] array) {
        return array == null ? -1 : array.length;
    }

    static long unlessNull(Object reference, long value) {
        return reference == null ? -1 : value;
    }

    /** Values that the description does not name are padding. An array of them would be made even without -ea. */
    static void check(boolean holds, String description, long a, long b, long c, long d) {
        if (ON && !holds) {
            fail(description, a, b, c, d);
        }
    }

    static void check(
            boolean holds, String description, long a, long b, long c, long d, long e, long f, long g, long h) {
        if (ON && !holds) {
            fail(description, a, b, c, d, e, f, g, h);
        }
    }

    static void check(boolean holds, String description, long[] values) {
        if (ON && !holds) {
            fail(description, values);
        }
    }

    private static void fail(String description, long a, long b, long c, long d) {
        fail(description, new long[] {a, b, c, d});
    }

    private static void fail(String description, long a, long b, long c, long d, long e, long f, long g, long h) {
        fail(description, new long[] {a, b, c, d, e, f, g, h});
    }

    /**
     * Reports a failed check. Its description has lines: the action, the message, and for each value a letter for its
     * kind (number, boolean or reference) followed by its name.
     */
    private static void fail(String description, long[] values) {
        String[] lines = description.split("\n");
        String action = action(lines[0]);
        if (action.equals("log") && !isFirstFailure(description)) {
            return;
        }
        String message = message(lines, values);
        if (action.equals("abort")) {
            AssertionError error = new AssertionError(message);
            error.setStackTrace(withoutOwnFrames(error.getStackTrace()));
            throw error;
        }
        System.err.println(message);
        if (action.equals("trap")) {
            Runtime.getRuntime().halt(TRAP_STATUS);
        }
    }

    private static StackTraceElement[] withoutOwnFrames(StackTraceElement[] frames) {
        int first = 0;
        while (first < frames.length && frames[first].getClassName().equals(Checks.class.getName())) {
            first++;
        }
        return Arrays.copyOfRange(frames, first, frames.length);
    }

    private static String action(String compiled) {
        try {
            String chosen = System.getenv("HOLDFAST_ON_FAIL");
            return Arrays.asList("abort", "log", "trap").contains(chosen) ? chosen : compiled;
        } catch (SecurityException denied) {
            return compiled;
        }
    }

    private static synchronized boolean isFirstFailure(String description) {
        return LOGGED.add(description);
    }

    private static String message(String[] lines, long[] values) {
        StringBuilder message = new StringBuilder(lines[1]);
        int count = lines.length - 2;
        for (int i = 0; i < count; i++) {
            String label = lines[i + 2];
            message.append(i == 0 ? " (" : ", ").append(label.substring(1)).append(" = ");
            if (label.charAt(0) == 'b') {
                message.append(values[i] != 0);
            } else if (label.charAt(0) == 'r') {
                message.append(values[i] != 0 ? "an object" : "null");
            } else {
                message.append(values[i]);
            }
        }
        return message.append(count > 0 ? ")" : "").toString();
    }
}

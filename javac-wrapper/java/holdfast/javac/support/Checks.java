package holdfast.javac.support;

import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

/**
 * What a failed check does. Each class that gets checks has a renamed copy of this class beside it, so that programs
 * need no jar, and the checked class itself gains no field, method or initialiser. It must stay one class file that
 * Java 7 can load: no nested classes and no lambdas.
 */
final class Checks {
    /** Whether -ea covers the checked class. The JIT folds it, so no check is compiled without -ea. */
    static final boolean ON = Host.class.desiredAssertionStatus();

    private static final Set<String> LOGGED = new HashSet<>();
    private static final int TRAP_STATUS = 132;

    private Checks() {}

    static void fail(String description) {
        fail(description, new long[] {});
    }

    static void fail(String description, long first) {
        fail(description, new long[] {first});
    }

    static void fail(String description, long first, long second) {
        fail(description, new long[] {first, second});
    }

    static void fail(String description, long first, long second, long third) {
        fail(description, new long[] {first, second, third});
    }

    static void fail(String description, long first, long second, long third, long fourth) {
        fail(description, new long[] {first, second, third, fourth});
    }

    /**
     * Reports a failed check. Its description has lines: the action, the message, and for each value a letter for its
     * kind (number, boolean or reference) followed by its name.
     */
    static void fail(String description, long[] values) {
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
        for (int i = 0; i < values.length; i++) {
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
        return message.append(values.length > 0 ? ")" : "").toString();
    }
}

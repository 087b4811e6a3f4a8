package holdfast.javac.lower;

/**
 * What a unit may take for granted. A build trusts the least, because its facts become checks that must survive
 * races, reflection, mocked methods and any mix of -ea and -da.
 *
 * @param purpose what the unit is for
 * @param unsharedHeap assume that no other thread, and no reflection, writes a field or an array element
 * @param necessary checks that stop a doomed loop are wanted
 * @param contracts facts about parameters and results are wanted too
 * @param everyFunction also lower the functions without a loop or an assert
 * @param asksModel a language model writes assertions
 * @param isOnlyClass javac has read no other top-level class that could call this one
 */
public record Policy(
        Purpose purpose,
        boolean unsharedHeap,
        boolean necessary,
        boolean contracts,
        boolean everyFunction,
        boolean asksModel,
        boolean isOnlyClass) {
    /** The commands that lower Java. */
    public enum Purpose {
        BUILD,
        PROVE,
        ANNOTATE
    }

    boolean assumesAssertsRun() {
        return purpose == Purpose.PROVE || purpose == Purpose.ANNOTATE;
    }

    boolean followsCalls() {
        return purpose != Purpose.BUILD || contracts;
    }

    /** Whether the unit may become part of a project, as it does through its record. */
    boolean writesLinks() {
        return purpose == Purpose.PROVE || purpose == Purpose.BUILD && everyFunction;
    }

    /** A build takes any handler for one that catches a failure. Only prove looks at its type. */
    boolean readsHandlers() {
        return purpose == Purpose.PROVE;
    }
}

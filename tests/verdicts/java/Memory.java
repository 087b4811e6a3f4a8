/* What is known of fields and elements, and what a caller cannot choose. */
// others: proved

// program: while other threads run
class Racy {
    private static final int[] TABLE = new int[4];
    private final int limit = Integer.getInteger("limit", 1);

    static void newArraysKeepTheirElements(int n) {
        int[] zeros = new int[100];
        int[] pair = {n, 2};
        Thread.yield();
        assert zeros[70] == 0 && pair[0] == n && pair[1] == 2; // proved
    }

    static void aStoreAfterABranchCounts(boolean flag, int n) {
        int[] cell = {0};
        cell[0] = flag ? n++ : 1;
        assert cell[0] == 0; // refuted
    }

    static void aHandlerSeesStores(Runnable task) {
        int[] cell = {0};
        try {
            cell[0] = 1;
            task.run();
        } catch (RuntimeException failure) {
            assert cell[0] == 0; // unknown
        }
    }

    static int aTableIsNotNull(int i) {
        int[] table = TABLE;
        return table[i]; // index refuted
    }

    void reflectionWritesFinalFields() {
        assert limit == limit; // conditional on reflection
    }

    static void aSequenceNeedNotThrow(CharSequence text, int i) {
        text.charAt(i); // index refuted // null conditional
        assert i >= 0; // conditional on overrides
    }

    static void aCalleeMayReject(java.util.function.IntConsumer validator, int n) {
        validator.accept(n); // null conditional
        assert n > 0; // unknown
    }

    static void appendingDoesNot(int n) {
        new StringBuilder().append(n);
        assert n > 0; // refuted
    }

    static void equalLiteralsAreOneObject() {
        Object first = "a";
        Object second = "a";
        assert first == second; // unknown
    }
}

// program: on an unshared heap
// prove: --unshared-heap
class Unshared {
    private static final int[] PRIMES = {2, 3};
    public static int count;
    public int open;
    private int size;
    private int[] items;

    static class Late {
        static int value = ++count;
    }

    void aCallerSetsAPublicField() {
        int seen = open;
        assert seen != 7; // refuted by this.open = 7
    }

    void butNotAPrivateOne() {
        int seen = size;
        assert seen >= 0; // not refuted
    }

    static void norATable() {
        int first = PRIMES[0];
        assert first == 2; // unknown
    }

    void aFieldKeepsItsLength(int[] given) {
        items = given;
        assert items.length == given.length; // proved // null not refuted
    }

    void aCallMayReplaceTheArray(Runnable task) {
        int before = items.length; // null refuted
        task.run(); // null conditional
        assert items.length == before; // unknown // null unknown
    }

    void soMayAStore(Unshared other) {
        items = new int[1];
        other.items = new int[2]; // null conditional
        assert items.length == 1; // not proved // null unknown
    }

    void receiversMayBeOne(Unshared other) {
        size = 1;
        other.size = 2; // null conditional
        assert size == 1; // not proved
    }

    static void anInitialiserMayRun() {
        count = 0;
        int value = Late.value;
        assert count == 0; // unknown
    }

    void theLibraryMayCallBack(Object[] values) {
        size = 0;
        String.format("%s", values);
        assert size == 0; // unknown
    }
}

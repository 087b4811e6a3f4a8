/* What is known across methods and classes. Each fact has a false twin. */

// program: objects
class Objects {
    private final int[] slots = new int[8];
    private int next;
    private int spare = 3;

    enum Suit {
        CLUBS,
        HEARTS
    }

    record Span(int low, int high) {
        Span {
            if (low > high) {
                throw new IllegalArgumentException();
            }
        }
    }

    record Pair(int low, int high) {
        public int high() {
            return high + 1;
        }
    }

    void put(int value) {
        slots[next] = value; // index conditional on this.
        next = next + 1 < slots.length ? next + 1 : 0;
    }

    static void aNewObjectHasItsFirstValues() {
        Objects fresh = new Objects();
        assert fresh.next == 0 && fresh.spare == 3; // conditional on no other thread
        assert fresh.spare == 0; // refuted
    }

    static void recordsKeepWhatTheyCheck(Span span) {
        long width = (long) span.high() - span.low();
        assert width >= 0; // conditional on span.high >= span.low
        assert width > 0; // not proved
    }

    static void anAccessorMayBeWritten() {
        Pair pair = new Pair(1, 2);
        assert pair.low() == 1; // conditional
        assert pair.high() == 2; // not proved
    }

    static void enums(Suit suit) {
        int[] counts = new int[Suit.values().length];
        counts[suit.ordinal()]++; // index proved
        counts[suit.ordinal() + 1]++; // index refuted
        assert Suit.HEARTS.ordinal() == 1; // proved
    }
}

// program: a failure needs calls that can happen
class Stack {
    private final int[] items = new int[2];
    private int size;

    void push(int item) {
        items[size++] = item; // index refuted through Stack, push
    }
}

// program: exceptions
class Halfway {
    private final int[] cells = new int[4];
    private int at;

    void move(int to) {
        at = to;
        if (to < 0 || to >= 4) {
            throw new IllegalArgumentException();
        }
    }

    int read() {
        return cells[at]; // index not proved
    }

    private static int positive(int n) {
        if (n <= 0) {
            throw new IllegalArgumentException();
        }
        return n;
    }

    static void aHandlerKnowsNoPostcondition(int n) {
        try {
            positive(n);
            assert n > 0; // proved
        } catch (IllegalArgumentException rejected) {
            assert n > 0; // unknown
        }
    }

    static char caught(String text) {
        try {
            return text.charAt(0); // index none
        } catch (IndexOutOfBoundsException empty) {
            return ' ';
        }
    }

    static char caughtIsAnother(String text) {
        try {
            return text.charAt(0); // index refuted
        } catch (IllegalStateException other) {
            return ' ';
        }
    }

    private static char first(String text) {
        return text.charAt(0); // index unknown
    }

    static char caughtByTheCaller(String text) {
        try {
            return first(text);
        } catch (IndexOutOfBoundsException empty) {
            return ' ';
        }
    }

    /** @throws IndexOutOfBoundsException if the text is empty */
    static int documented(String text, int n) {
        return text.charAt(0) / n; // index conditional on documented // divisor refuted
    }
}

// program: parts of arrays
class Parts {
    static int last(byte[] bytes, int offset, int length) {
        return length > 0 ? bytes[offset + length - 1] : 0; // index conditional on offset + length <= bytes.length
    }

    static int beyond(byte[] bytes, int offset, int length) {
        return bytes[offset + length]; // index refuted
    }

    static int guardedWrongly(byte[] bytes, int offset, int length) {
        return length > 0 && offset + length <= bytes.length ? bytes[offset] : 0; // index refuted
    }
}

// program: who can call a private method
class Callers implements java.io.Serializable {
    private static void direct(int n) {
        assert n > 0; // proved
    }

    private static void referenced(int n) {
        int seen = n;
        assert seen > 0; // not proved
    }

    private static void inLambda(int n) {
        assert n > 0; // not proved
    }

    private static void inInnerClass(int n) {
        assert n > 0; // not proved
    }

    private static int inInitialiser(int n) {
        assert n > 0; // not proved
        return n;
    }

    private final int zero = inInitialiser(0);

    class Inner {
        void pass(int n) {
            inInnerClass(n);
        }
    }

    private void readObject(java.io.ObjectInputStream input) {
        Object seen = input;
        assert seen == null; // not proved
    }

    void use(java.util.List<java.util.function.IntConsumer> sinks) {
        direct(1);
        referenced(1);
        inLambda(1);
        inInnerClass(1);
        inInitialiser(1);
        readObject(null);
        sinks.add(Callers::referenced);
        sinks.add(n -> inLambda(n));
    }
}

// program: other classes
class Main {
    static int total;

    static void aNeighbourIsFound(int n) {
        int digit = Digits.last(n);
        assert digit < 10; // proved
        assert digit >= 0; // refuted
    }

    static void itsInitialiserMayRun() {
        total = 0;
        Noisy.nothing();
        assert total == 0; // unknown
    }

    static void unlessItHasNone() {
        total = 0;
        Digits.last(1);
        assert total == 0; // conditional
    }

    static void anOverrideMayDiffer(Shape shape) {
        int corners = shape.corners();
        assert corners == 0; // unknown
    }
}

class Noisy {
    static {
        Main.total = 1;
    }

    static void nothing() {}
}

class Shape {
    int corners() {
        return 0;
    }
}

class Square extends Shape {
    @Override
    int corners() {
        return 4;
    }
}

// unseen: Digits.java
class Digits {
    static int last(int n) {
        return n % 10;
    }
}

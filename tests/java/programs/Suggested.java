import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * A comment "VERDICT: CONDITION" is what the scripted model suggests at that place, and what must become of it: valid,
 * or the cause of its rejection. A hazard is valid in a build, and too unsafe for annotate. The output shows any effect.
 */
public class Suggested implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int MOST = 10;
    private static int calls;

    private final int limit;
    private final int[] cells = {1, 2, 3};
    private int size;

    Suggested(int limit) {
        // uninitialised: this.limit == limit
        this.limit = limit;
        // valid: this.limit == limit && size() == 0
    }

    int size() {
        // unsafe: size() >= 0
        // unsafe: !isFull()
        // valid: size >= 0
        return size;
    }

    boolean isFull() {
        return size() >= limit;
    }

    int counted() {
        return ++calls;
    }

    boolean viaCounted() {
        return counted() > 0;
    }

    synchronized int locked() {
        return size;
    }

    int declared() throws IOException {
        return size;
    }

    int overridden() {
        return size;
    }

    static boolean isSorted(int[] values) {
        for (int i = 1; i < values.length; i++) {
            if (values[i - 1] > values[i]) {
                return false;
            }
        }
        return true;
    }

    static boolean spins(int n) {
        while (n != 1) {
            n = n * 2;
        }
        return true;
    }

    static boolean recurses(int n) {
        return n == 0 || recurses(n + 1);
    }

    static boolean clears(int[] values) {
        values[0] = 0;
        return true;
    }

    int forms(int n, int[] values, String text) {
        // syntax: n >
        // syntax: n > 0; calls++
        // syntax: n > 0) || (true
        // syntax: n should be positive
        // syntax: n > 0 : "message"
        // effect: (n = 0) == 0
        // effect: n++ > 0
        // effect: (values[0] += 1) > 0
        // effect: new Object() != null
        // effect: java.util.Arrays.stream(values).allMatch(v -> v > 0)
        // name: missing > 0
        // name: values.size > 0
        // name: later > 0
        // type: n + 1
        // type: text > 0
        // type: isSorted(text)
        // other: true
        // valid: text.equals("a//b") || text.length() > 0
        int later;
        // uninitialised: later > 0
        // uninitialised: later < 9
        later = n * n;
        // valid: later % 7 != 3 && Math.abs(Math.max(later, n)) >= Math.abs(Math.min(0, n))
        return later;
    }

    int effects(Plain plain, Object any, List<String> words, Map<String, Integer> map, Noisy noisy) {
        // valid: !isFull() && size() < cells.length
        // valid: plain.getWeight() == 0 && plain.kind() == Kind.SMALL
        // valid: Plain.table.length == 2
        // valid: !words.isEmpty() && words.contains("a") && words.get(0).startsWith("a")
        // valid: any instanceof String && ((String) any).isEmpty()
        // hazard: isSorted(cells)
        // effect: counted() > 0
        // effect: viaCounted()
        // effect: locked() >= 0
        // effect: overridden() >= 0
        // effect: spins(size)
        // effect: recurses(size)
        // effect: clears(cells)
        // effect: plain.take() > 0
        // effect: words.remove("a")
        // effect: words.contains(noisy)
        // effect: map.get("a") != null
        // effect: map.size() > 0
        // effect: ("" + noisy).isEmpty()
        // effect: Loud.value > 0
        // effect: Level.HIGH != null
        // effect: System.getProperties().remove("a") == null
        // unsafe: declared() >= 0
        return words.size() + map.size();
    }

    static int comparing(List<Noisy> first, List<Noisy> second, java.util.TreeSet<Integer> sorted, Source source) {
        // effect: !first.equals(second)
        // effect: !sorted.contains(1)
        // effect: source.getValue() >= 0
        return 0;
    }

    static int hiding(int n) {
        class Page {
            static final int MOST = 100;

            int room() {
                return MOST;
            }
        }
        int m = n > 40 ? 40 : n;
        // valid: m < MOST
        return m;
    }

    static int traces(Object any) {
        // other: Plain.old > 0
        // other: ((List<String>) any).isEmpty()
        // name: size > 0
        if (!(any instanceof String calls)) {
            return 0;
        }
        // name: calls > 0
        return calls.length();
    }

    static int throwing(int[] values, int at, Integer boxed, Object any, int divisor) {
        // valid: values.length >= 0
        // valid: values[at] > 0
        // valid: at >= 0 && at < values.length && values[at] != 0 || values == null || at > 5
        // valid: boxed > 0
        // valid: ((String) any).length() < 9
        // valid: at / divisor < 50
        // valid: !(values[at] < 0) && (at > 9 ? boxed : 1) > 0
        // hazard: ((String) any).substring(at).length() < 9
        return values[at];
    }

    static int places(int n, List<? extends Number> numbers) throws IOException {
        var copy = numbers;
        int a = 1, b = 2;
        outer:
        for (Number number : copy) {
            switch (n) {
                case 0:
                    int skipped = 1;
                    // valid: copy.size() >= skipped
                    continue outer;
                case 1:
                    // uninitialised: skipped > 0
                    break outer;
                default:
                    a += b;
            }
            // valid: copy.size() > 0 && a % 2 == 1
        }
        try (java.io.Reader reader = new java.io.StringReader("x")) {
            // valid: reader != null && numbers.size() > 0
            return reader.read() + a;
        } finally {
            // name: reader != null
            // valid: numbers.size() > 0
            calls += 0;
        }
    }

    class Inner {
        int read() {
            // valid: size < cells.length
            return size + 1;
        }
    }

    public static void main(String[] arguments) throws IOException {
        Suggested subject = new Suggested(2);
        int[] values = {1, 2};
        List<String> words = new ArrayList<>(List.of("a"));
        System.out.println(subject.forms(3, values, "x") + " " + subject.new Inner().read());
        System.out.println(subject.effects(new Plain(), "", words, new CountingMap(), new Noisy()));
        System.out.println(traces("ab") + " " + throwing(values, 1, null, 5, 0));
        for (int[] doomed : new int[][] {null, values}) {
            try {
                throwing(doomed, 7, 1, null, 1);
            } catch (RuntimeException expected) {
                System.out.println(expected.getClass());
            }
        }
        System.out.println(places(0, List.of(1)) + places(1, List.of(1)) + places(2, List.of(1, 2)));
        System.out.println(calls + " " + values[0] + " " + subject.cells[0] + " " + words);
    }

    /** Some subclass gives the getter an effect. */
    static class Sub extends Suggested {
        private static final long serialVersionUID = 1;

        Sub() {
            super(1);
        }

        @Override
        int overridden() {
            return counted();
        }
    }
}

class Plain {
    @Deprecated
    static int old = 1;

    static int[] table = {1, 2};
    private int weight;
    private Kind kind = Kind.SMALL;

    int getWeight() {
        return this.weight;
    }

    Kind kind() {
        return kind;
    }

    int take() {
        return weight++;
    }
}

class Source {
    int value;

    int getValue() {
        return value;
    }
}

class Wire extends Source {
    private final java.nio.ByteBuffer in = java.nio.ByteBuffer.allocate(3);

    @Override
    int getValue() {
        return in.get();
    }
}

enum Kind {
    SMALL,
    LARGE
}

enum Level {
    HIGH;

    Level() {
        System.out.println("Level is initialised");
    }
}

class Loud {
    static int value = 1;

    static {
        System.out.println("Loud is initialised");
    }
}

class Noisy {
    @Override
    public boolean equals(Object other) {
        System.out.println("compared");
        return false;
    }

    @Override
    public int hashCode() {
        return 0;
    }
}

class CountingMap extends LinkedHashMap<String, Integer> {
    private static final long serialVersionUID = 1;
    private int asked;

    @Override
    public int size() {
        return asked++;
    }
}

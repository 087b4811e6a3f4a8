/* Null, casts, sizes and arrays of arrays. Each fact has a false twin. */
import java.util.*;

// program: arguments
// prove: --effort=quick
class Arguments {
    @interface Nullable {}

    @interface NonNull {}

    static int neverTested(String s) {
        return s.length(); // null conditional on s != null
    }

    static int tested(String s) {
        return s == null ? 0 : s.length(); // null proved
    }

    static int testedTooLate(String s) {
        int length = s.length(); // null refuted by s = null
        return s == null ? 0 : length;
    }

    static int testedWithTheWrongOperator(String first, String second) {
        if (first == null && second == null) {
            return 0;
        }
        return first.length(); // null refuted by first = null
    }

    static int declaredNullable(@Nullable String s) {
        return s.length(); // null refuted by s = null
    }

    static int declaredNonNull(@NonNull String s) {
        int length = s.length(); // null conditional on s != null
        return s == null ? 0 : length;
    }

    /** @throws NullPointerException without one */
    static int documented(@Nullable String s) {
        return s.length(); // null conditional on documented NullPointerException
    }

    static int caught(@Nullable String s) {
        try {
            return s.length() + (" ".startsWith(s) ? 1 : 0); // null none
        } catch (NullPointerException absent) {
            return 0;
        }
    }

    static int caughtSomethingElse(@Nullable String s) {
        try {
            return s.length(); // null refuted
        } catch (IllegalStateException other) {
            return 0;
        }
    }

    static boolean handedToTheJdk(@Nullable String s) {
        return "a".startsWith(s); // null refuted
    }

    static int unboxed(@Nullable Integer n) {
        return n + 1; // null refuted
    }

    static int switched(@Nullable String s) {
        switch (s) { // null refuted
            case "a":
                return 1;
            default:
                return 0;
        }
    }

    private static int alwaysGivenOne(String s) {
        return s.length(); // null proved
    }

    private static int onceGivenNull(String s) {
        return s.length(); // null refuted through calls, onceGivenNull
    }

    static int calls(boolean isLate) {
        return alwaysGivenOne("a") + onceGivenNull(isLate ? null : "a");
    }
}

// program: null that the code makes itself
// prove: --effort=quick
class Own {
    private final String name;
    private String title;
    private String note = "";

    Own(String name) {
        this.name = name;
    }

    private static String orNull(String s) {
        return s == null ? null : s.trim();
    }

    static int nullIsOnlyHandedOn(String s) {
        String trimmed = orNull(s);
        return trimmed.length(); // null not refuted
    }

    static int keptByALoop(String s, int rounds) {
        String text = s == null ? "" : s;
        for (int i = 0; i < rounds; i++) {
            text = text.trim(); // null proved
        }
        return rounds;
    }

    int fromAConstructor() {
        return name.length(); // null conditional on name is not null
    }

    int neverSet() {
        return title.length(); // null refuted through Own, neverSet
    }

    int setOnFirstUse() {
        if (title == null) {
            title = "";
        }
        return title.length(); // null conditional
    }

    void forget() {
        note = null;
    }

    int forgotten() {
        return note.length(); // null refuted through forget, forgotten
    }

    private static String find(String[] words, int length) {
        for (String word : words) {
            if (word.length() == length) {
                return word;
            }
        }
        return null;
    }

    static int notFound(String[] words) {
        return find(words, 3).length(); // null refuted
    }

    static int found(String[] words) {
        String word = find(words, 3);
        return word == null ? 0 : word.length(); // null proved
    }

    static int anElementNeverSet() {
        String[] words = new String[2];
        words[0] = "a";
        return words[1].length(); // null refuted
    }

    static int aNullAmongTheArgumentsIsNoFinding(List<String> words) {
        String longest = null;
        for (String word : words) {
            longest = longest == null ? word : longest;
        }
        return words.isEmpty() ? 0 : longest.length(); // null not refuted
    }
}

// program: maps and queues
// prove: --effort=quick
class Lookups {
    private final Map<String, Integer> counts = new HashMap<>();

    int absent(String key) {
        Integer count = counts.get(key);
        return count; // null refuted
    }

    void count(String key) {
        counts.put(key, 1);
    }

    int onlyOnceThereIsAnother(String key) {
        if (counts.isEmpty()) {
            return 0;
        }
        Integer count = counts.get(key);
        return count; // null refuted through Lookups, count, onlyOnceThereIsAnother
    }

    int asked(String key) {
        if (!counts.containsKey(key)) {
            return 0;
        }
        Integer count = counts.get(key);
        return count; // null conditional on what collections hold
    }

    static int askedAboutAnother(Map<String, Integer> counts, String key, String other) {
        if (!counts.containsKey(other)) {
            return 0;
        }
        Integer count = counts.get(key);
        return count; // null refuted
    }

    static int askedBeforeTheKeyChanged(Map<Integer, Integer> counts, int key) {
        if (!counts.containsKey(key)) {
            return 0;
        }
        key++;
        Integer count = counts.get(key);
        return count; // null refuted
    }

    static int askedBeforeARemoval(Map<String, Integer> counts, String key, String other) {
        if (!counts.containsKey(key)) {
            return 0;
        }
        counts.remove(other);
        Integer count = counts.get(key);
        return count; // null refuted
    }

    static void filledFirst(Map<Character, List<String>> groups, char key) {
        if (!groups.containsKey(key)) {
            groups.put(key, new ArrayList<>());
        }
        List<String> group = groups.get(key);
        group.clear(); // null conditional
    }

    static int byItsKeys(Map<String, Integer> counts) {
        int sum = 0;
        for (String key : counts.keySet()) {
            Integer count = counts.get(key);
            sum += count; // null conditional
        }
        return sum;
    }

    static int withADefault(Map<String, Integer> counts, String key) {
        Integer count = counts.getOrDefault(key, 0);
        return count; // null conditional
    }

    static int polled(Queue<Integer> queue) {
        Integer head = queue.poll();
        return head; // null refuted by queue.size() = 0
    }

    static int drained(Queue<Integer> queue) {
        int sum = 0;
        while (!queue.isEmpty()) {
            Integer head = queue.poll();
            sum += head; // null conditional
        }
        return sum;
    }

    static int read(java.io.BufferedReader reader) throws java.io.IOException {
        String line = reader.readLine();
        return line.length(); // null refuted
    }
}

// program: searches
// prove: --effort=quick
class Searches {
    static String asked(String s) {
        return s.contains(":") ? s.substring(s.indexOf(':')) : s; // index proved
    }

    static String askedAboutAnother(String s) {
        return s.contains(";") ? s.substring(s.indexOf(':')) : s; // index refuted
    }

    static String splitInTwo(String s) {
        return s.contains("=") ? s.split("=", 2)[1] : s; // index proved
    }

    static String anEmptyPieceIsDropped(String s) {
        return s.indexOf('=') >= 0 ? s.split("=")[1] : s; // index refuted
    }

    static char trimmed(String s) {
        return s.isEmpty() ? ' ' : s.trim().charAt(0); // index refuted
    }
}

// program: static tables, switches and printing
// prove: --effort=quick
class Tables {
    enum Side {
        LEFT,
        RIGHT
    }

    private static final Map<String, Integer> UNITS = Map.of("k", 1000, "m", 1000000);
    private static final List<String> NAMES = new ArrayList<>();

    static {
        NAMES.add("first");
    }

    static int anyUnit(String unit) {
        Integer factor = UNITS.get(unit);
        return factor; // null refuted
    }

    static int aKnownUnit() {
        Integer factor = UNITS.get("k");
        return factor; // null not refuted
    }

    static String theBlockHasRun() {
        return NAMES.get(0); // index not refuted
    }

    static String itAddedOnlyOne() {
        return NAMES.get(1); // index refuted
    }

    static int byName(String name) {
        int[] cells = new int[1];
        switch (name) {
            case "up":
                return cells[1]; // index refuted by name[0] = 117
            default:
                return 0;
        }
    }

    static void bySide(Side side) {
        switch (side) {
            case LEFT -> {
                assert side.ordinal() == 0; // proved
            }
            default -> {
                assert side.ordinal() == 0; // refuted
            }
        }
    }

    static char printed(String s) {
        System.out.println(s);
        return s.toLowerCase().toCharArray()[0]; // index refuted
    }
}

// program: casts
// prove: --effort=quick
class Casts {
    sealed interface Shape {}

    record Circle() implements Shape {}

    record Square() implements Shape {}

    interface Animal {}

    static class Dog implements Animal {}

    static class Cat implements Animal {}

    @Override
    public boolean equals(Object other) {
        if (other == null || getClass() != other.getClass()) {
            return false;
        }
        return ((Casts) other).hashCode() == hashCode(); // cast proved
    }

    static Animal tested(Object o) {
        return o instanceof Dog ? (Animal) o : null; // cast proved
    }

    static Dog testedForLess(Object o) {
        return o instanceof Animal ? (Dog) o : null; // cast refuted
    }

    static Cat allTheRest(Animal animal) {
        return animal instanceof Dog ? null : (Cat) animal; // cast refuted
    }

    static Square theOnlyOther(Shape shape) {
        return shape instanceof Circle ? null : (Square) shape; // cast not refuted
    }

    static Cat neverTested(Animal animal) {
        return (Cat) animal; // cast unknown because no test shows that `animal`
    }

    static Dog reassigned(Object o, Object other) {
        if (o instanceof Dog) {
            o = other;
            return (Dog) o; // cast refuted
        }
        return null;
    }

    private static int lengthOf(Object text) {
        return text instanceof CharSequence ? 0 : (Integer) text; // cast not refuted
    }

    static int aCallerKnowsTheClass(StringBuilder text) {
        return lengthOf(text);
    }

    static int elements(List<Object> items) {
        int sum = 0;
        for (Object item : items) {
            sum += (Integer) item; // cast refuted
        }
        return sum;
    }

    @SuppressWarnings("unchecked")
    static <T> T[] unchecked() {
        return (T[]) new Object[1]; // cast none
    }
}

// program: sizes
// prove: --effort=quick
class Sizes {
    static int[] given(int n) {
        return new int[n]; // size conditional on n >= 0
    }

    static int[] oneLess(int[] values) {
        return new int[values.length - 1]; // size refuted by values.length = 0
    }

    static int[] guardedWrongly(int n) {
        return n < -1 ? null : new int[n]; // size refuted by n = -1
    }

    static int[] doubled(int[] values) {
        return Arrays.copyOf(values, values.length * 2); // size conditional on Integer.MAX_VALUE
    }

    static int trimmed(byte[] bytes, int offset, int length) {
        int count = Math.min(bytes.length - offset, length);
        return count > 0 ? bytes[offset] : 0; // index conditional on offset >= 0
    }

    static int halfGuarded(byte[] bytes, int offset, int length) {
        if (length <= 0 || bytes.length - offset < length) {
            return 0;
        }
        return bytes[offset]; // index refuted
    }

    static int[] aProduct(int width, int height) {
        return width < 0 || height < 0 ? null : new int[width * height]; // size not proved
    }
}

// program: arrays of arrays
// prove: --effort=quick
class Grids {
    private final int width;
    private final int[][] cells;

    Grids(int width, int height) {
        this.width = width;
        cells = new int[height][width];
    }

    int inside(int x, int y) {
        return x >= 0 && x < width && y >= 0 && y < cells.length ? cells[y][x] : 0; // index conditional
    }

    int oneFurther(int x) {
        for (int[] row : cells) {
            return x >= 0 && x <= width ? row[x] : 0; // index refuted
        }
        return 0;
    }

    static void made(int rows, int columns) {
        int[][] table = new int[rows][columns];
        for (int r = 0; r < rows; r++) {
            for (int c = 0; c < columns; c++) {
                table[r][c] = 1; // index proved
            }
        }
    }

    static int aRowIsReplaced() {
        int[][] table = new int[2][3];
        table[1] = new int[1];
        int[] row = table[1];
        return row[2]; // index refuted
    }

    private static void shorten(int[][] table) {
        table[1] = new int[1];
    }

    static int aCalleeReplacesOne() {
        int[][] table = new int[2][3];
        shorten(table);
        int[] row = table[1];
        return row[2]; // index not proved
    }

    static int eachRowMeasured(int[][] rows) {
        int sum = 0;
        for (int r = 0; r < rows.length; r++) {
            for (int c = 0; c < rows[r].length; c++) {
                int[] row = rows[r];
                sum += row[c]; // index conditional
            }
        }
        return sum;
    }

    static int oneRowMeasured(int[][] rows) {
        int sum = 0;
        for (int r = 0; r < rows.length; r++) {
            int[] row = rows[r];
            for (int c = 0; c < rows[0].length; c++) {
                sum += row[c]; // index conditional on rectangle
            }
        }
        return sum;
    }

    static int takenForASquare(int[][] rows) {
        int sum = 0;
        for (int r = 0; r < rows.length; r++) {
            int[] row = rows[r];
            sum += row[r]; // index refuted
        }
        return sum;
    }
}

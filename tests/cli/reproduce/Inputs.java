package shop.stock;

import java.util.List;

/** Each line that is marked fails, on an input of another sort. */
public class Inputs {
    public static int mode;
    private final int[] slots;
    private int used;

    enum Size {
        SMALL,
        MEDIUM,
        LARGE
    }

    public static class Shelf {
        public long depth;
    }

    public class Label {
        private final int width;

        public Label(int width) {
            this.width = width;
        }

        public int perLine() {
            return 80 / width; // fails
        }
    }

    public Inputs(double weight, boolean roomy) {
        slots = new int[roomy ? 3 : 2];
    }

    public void put(byte item) {
        slots[used++] = item; // fails
    }

    static int mixed(float unused, List<Integer> counts, Shelf shelf, Size size, String text) {
        if (counts.size() != 3 || shelf.depth != 1L << 40 || size.ordinal() != 2 || mode != 7 || text.length() != 2) {
            return 0;
        }
        return 1 / (text.charAt(1) - '\n'); // fails
    }

    static int cast(Object value) {
        return value instanceof Integer ? ((String) value).length() : 0; // fails
    }

    static int second(List<String> names) {
        if (names.size() < 3 || names.get(1).length() != 2) {
            return 0;
        }
        return 1 / (names.get(1).charAt(1) - 'z'); // fails
    }

    private static <T extends Number> int hashed(T unused, String key) {
        int[] buckets = new int[10];
        return buckets[Math.abs(key.hashCode()) % 10]; // fails
    }
}

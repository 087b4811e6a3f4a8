/* Asserts, indexes and divisors that all hold, and that the lowering must be exact enough to prove. */
// others: proved
public class TrueAsserts {
    private static final char[] DIGITS = {'0', '1', '2', '3', '4', '5', '6', '7'};

    record Range(int low, int high) {
        Range {
            low = Math.min(low, high);
            assert low <= high; // proved
        }
    }

    static int search(int[] sorted, int key) {
        int low = 0;
        int high = sorted.length - 1; // null conditional
        while (low <= high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < key) {
                low = middle + 1;
            } else {
                high = middle - 1;
            }
        }
        assert low <= sorted.length; // proved
        return low;
    }

    static void reverse(String text) {
        char[] letters = text.toCharArray(); // null conditional
        for (int i = 0, j = letters.length - 1; i < j; i++, j--) {
            letters[i] = text.charAt(j);
            assert i + j == text.length() - 1; // proved
        }
    }

    static void countPositive(long[] values) {
        int count = 0;
        for (long value : values) { // null conditional
            count += value > 0 ? 1 : 0;
        }
        assert count <= values.length; // proved
    }

    static void countDown(int n) {
        assert n != Integer.MIN_VALUE || n < 0; // proved
        int steps = 0;
        int left = Math.max(n, 1);
        do {
            steps++;
        } while (--left > 0);
        assert steps == Math.max(n, 1); // proved
    }

    static void nested(int rows) {
        int done = 0;
        outer:
        for (int i = 0; i < rows; i++) {
            for (int j = 0; j < 3; j++) {
                if (j == i) {
                    continue outer;
                }
            }
            done++;
            assert done <= i + 1; // proved
        }
    }

    static void switches(int x) {
        int y =
                switch (x) {
                    case 1, 2 -> x;
                    case 3 -> {
                        yield 2;
                    }
                    default -> 1;
                };
        assert y == 1 || y == 2; // proved
    }

    static void cleanup(int n) {
        int x = 0;
        try {
            x = 1;
        } finally {
            x = n;
        }
        assert x == n; // proved
    }

    static char wrapping(int x, byte b) {
        assert x << 32 == x; // proved
        assert x >>> 1 >= 0; // proved
        assert (b & 0xff) <= 255; // proved
        assert Math.floorMod(x, 5) >= 0; // proved
        assert x != Integer.MAX_VALUE || x + 1 == Integer.MIN_VALUE; // proved
        return DIGITS[x & 7]; // index proved
    }

    static String afterColon(String text) {
        int colon = text.indexOf(':'); // null conditional
        return colon < 0 ? text : text.substring(colon + 1);
    }

    private static int clamp(int x) {
        return x < 1 ? 1 : x;
    }

    static int callee(int x) {
        int[] own = {1, 2};
        own[0] = clamp(x);
        return 100 / own[0]; // divisor proved // index proved
    }
}

import java.util.List;
import java.util.function.IntUnaryOperator;

/** Loops over fields, elements, strings and calls, for a baseline to remember. */
public class Shelf {
    private int[] cells = new int[4];
    private int size;

    static int squeeze(char[] text) {
        int w = 0;
        for (int r = 0; r < text.length; r++) {
            if (!Character.isWhitespace(text[r])) {
                text[w++] = text[r];
            }
            // next letter
        }
        return w;
    }

    int indexOf(int key) {
        for (int i = 0; i < size; i++) {
            if (cells[i] == key) {
                return i;
            }
        }
        return -1;
    }

    static String join(List<String> words, CharSequence gaps) {
        StringBuilder joined = new StringBuilder();
        for (int i = 0; i < words.size(); i++) {
            try {
                joined.append(words.get(i));
            } catch (IllegalStateException changed) {
                return null;
            }
            joined.append(gaps.charAt(i));
        }
        return joined.toString();
    }

    static Object difference(CharSequence first, CharSequence second, int[] limits) {
        if (first == second) {
            return null;
        }
        for (int at = 0; at < java.lang.reflect.Array.getLength(limits); at++) {
            if (first.charAt(at) != second.charAt(at)) {
                return new StringBuilder(at);
            }
        }
        return null;
    }

    static int[] firsts(int[][] rows, String least) {
        int[] firsts = new int[rows.length];
        int n = 0;
        for (int[] row : rows) {
            if (row.length > least.charAt(n)) {
                firsts[n] = row[0];
            }
            n++;
        }
        return firsts;
    }
}

class Totals {
    static long sum(long[] values) {
        long sum = 0;
        for (int i = 0; i < values.length; i++) {
            sum += values[i];
        }
        return sum;
    }

    static IntUnaryOperator lazily(boolean isUp) {
        IntUnaryOperator up = n -> {
            int i = 0;
            while (i < n) {
                i++;
            }
            return i;
        };
        IntUnaryOperator down = n -> {
            int i = 0;
            while (i > n) {
                i--;
            }
            return i;
        };
        return isUp ? up : down;
    }
}

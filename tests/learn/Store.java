/** A small library for {@code holdfast learn} to watch. */
public final class Store {
    static int bias;

    private Store() {}

    static int sum(int[] values, int offset, int length) {
        int sum = 0;
        for (int i = 0; i < length; i++) {
            values[offset + i] = 0;
            sum += i + bias;
        }
        return sum;
    }

    static int scale(int amount, int parts) {
        return amount / parts;
    }

    /** The tests never pass null, but the code allows for it. */
    static int size(String text) {
        return text == null ? 0 : text.hashCode() & 7;
    }

    static String label(StringBuilder secret) {
        return String.valueOf(secret);
    }
}

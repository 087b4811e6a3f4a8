package example;

/** Searches sorted arrays. */
public final class Search {
    private Search() {}

    /** How many of the values are less than the key. Holdfast proves that low <= high <= sorted.length. */
    public static int countBelow(int[] sorted, int key) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (sorted[middle] < key) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}

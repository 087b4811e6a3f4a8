// Bubble sort leaves the array in ascending order.
// Bug: the last pass is left out.
public class BubbleSortBroken {
    public static void sort(int[] input) {
        int n = input.length;
        if (n > 1000)
            return;
        int[] a = new int[n];
        for (int i = 0; i < n; i++)
            a[i] = input[i];

        for (int end = n - 1; end > 1; end--) {
            for (int j = 0; j < end; j++) {
                if (a[j] > a[j + 1]) {
                    int t = a[j];
                    a[j] = a[j + 1];
                    a[j + 1] = t;
                }
            }
        }

        for (int i = 1; i < n; i++)
            assert a[i - 1] <= a[i];
    }
}

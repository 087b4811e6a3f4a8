// Lomuto's partition: nothing before the pivot is greater, and everything after it is.
public class LomutoPartition {
    public static void partition(int[] input) {
        int n = input.length;
        if (n < 1 || n > 1000)
            return;
        int[] a = new int[n];
        for (int i = 0; i < n; i++)
            a[i] = input[i];

        int pivot = a[n - 1];
        int store = 0;
        for (int j = 0; j < n - 1; j++) {
            if (a[j] <= pivot) {
                int t = a[store];
                a[store] = a[j];
                a[j] = t;
                store++;
            }
        }
        a[n - 1] = a[store];
        a[store] = pivot;

        for (int i = 0; i < store; i++)
            assert a[i] <= a[store];
        for (int i = store + 1; i < n; i++)
            assert a[i] > a[store];
    }
}

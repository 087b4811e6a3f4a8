// Insertion sort leaves the array in ascending order.
// Bug: nothing is ever inserted before the first element.
public class InsertionSortBroken {
    public static void sort(int[] input) {
        int n = input.length;
        if (n > 1000)
            return;
        int[] a = new int[n];
        for (int i = 0; i < n; i++)
            a[i] = input[i];

        for (int i = 1; i < a.length; i++) {
            int key = a[i];
            int j = i - 1;
            while (j > 0 && a[j] > key) {
                a[j + 1] = a[j];
                j--;
            }
            a[j + 1] = key;
        }

        for (int i = 0; i + 1 < a.length; i++)
            assert a[i] <= a[i + 1];
    }
}

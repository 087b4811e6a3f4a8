// Binary search in a sorted array returns an index of the key, or -1 only if the key is absent.
public class BinarySearch {
    public static void search(int[] input, int key) {
        int n = input.length;
        if (n > 1000)
            return;
        int[] a = new int[n];
        for (int i = 0; i < n; i++)
            a[i] = input[i];
        for (int i = 1; i < n; i++)
            if (a[i - 1] > a[i])
                return;

        int lo = 0, hi = n - 1, at = -1;
        while (lo <= hi) {
            int mid = (lo + hi) >>> 1;
            if (a[mid] == key) {
                at = mid;
                break;
            }
            if (a[mid] < key)
                lo = mid + 1;
            else
                hi = mid - 1;
        }

        if (at >= 0) {
            assert at < n && a[at] == key;
        } else {
            for (int element : a)
                assert element != key;
        }
    }
}

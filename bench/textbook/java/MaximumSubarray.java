// Kadane's algorithm: the best sum of a run is at least every single element.
public class MaximumSubarray {
    public static void bestSum(int[] input) {
        int n = input.length;
        if (n < 1 || n > 1000)
            return;
        int[] a = new int[n];
        for (int i = 0; i < n; i++)
            a[i] = input[i];
        for (int element : a)
            if (element < -1000 || element > 1000)
                return;

        int best = a[0], endingHere = a[0];
        for (int i = 1; i < n; i++) {
            if (endingHere < 0)
                endingHere = a[i];
            else
                endingHere += a[i];
            if (endingHere > best)
                best = endingHere;
        }

        for (int i = 0; i < n; i++)
            assert best >= a[i];
    }
}

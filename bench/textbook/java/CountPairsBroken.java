// Two nested loops visit each unordered pair once: there are n(n - 1)/2.
// Bug: each element is also paired with itself.
public class CountPairsBroken {
    public static void countPairs(int n) {
        if (n < 0 || n > 1000)
            return;

        int pairs = 0;
        for (int i = 0; i < n; i++)
            for (int j = i; j < n; j++)
                pairs++;
        assert pairs == n * (n - 1) / 2;
    }
}

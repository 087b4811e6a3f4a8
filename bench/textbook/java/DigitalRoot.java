// Summing digits until one is left keeps the remainder modulo 9.
public class DigitalRoot {
    public static void digitalRoot(int n) {
        if (n < 0 || n > 1000000000)
            return;

        int root = n;
        while (root >= 10) {
            int sum = 0;
            for (int rest = root; rest > 0; rest /= 10)
                sum += rest % 10;
            root = sum;
        }
        assert 0 <= root && root <= 9;
        assert root % 9 == n % 9;
    }
}

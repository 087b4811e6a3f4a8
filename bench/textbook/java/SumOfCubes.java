// Nicomachus's theorem: the sum of the first n cubes is the square of the sum of the first n numbers.
public class SumOfCubes {
    public static void sumCubes(int n) {
        if (n < 0 || n > 1000)
            return;

        long sum = 0;
        for (int i = 1; i <= n; i++)
            sum += i;

        long cubes = 0;
        for (long i = 1; i <= n; i++)
            cubes += i * i * i;
        assert cubes == sum * sum;
    }
}

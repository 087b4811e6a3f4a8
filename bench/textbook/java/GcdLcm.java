// Dijkstra's joint computation of gcd and lcm: their product is the product of the inputs.
public class GcdLcm {
    public static void gcdAndLcm(int a, int b) {
        if (a < 1 || a > 10000)
            return;
        if (b < 1 || b > 10000)
            return;

        int x = a, y = b;
        long u = b, v = 0;
        while (x != y) {
            while (x > y) {
                x -= y;
                v += u;
            }
            while (y > x) {
                y -= x;
                u += v;
            }
        }
        long lcm = u + v;
        assert x * lcm == a * b;
    }
}

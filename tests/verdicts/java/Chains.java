/* Facts about ranges of elements pass from loop to loop. */
class Chains {
    static void mapped(int n) {
        int[] a = new int[n];
        int[] b = new int[n];
        for (int i = 0; i < n; i++) a[i] = 20;
        for (int i = 0; i < n; i++) b[n - 1 - i] = 2 * a[i] + 2;
        for (int i = 0; i < n; i++) assert b[i] == 42; // proved
    }

    static void skipsFirst() {
        int[] a = new int[20000];
        for (int i = 0; i < 20000; i++) a[i] = i;
        for (int i = 1; i < 20000; i++) a[i] = 1;
        for (int i = 0; i < 20000; i++) assert a[i] == 1; // refuted
    }
}

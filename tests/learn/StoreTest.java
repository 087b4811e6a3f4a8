import java.util.stream.IntStream;

/** Tests Store. Its argument names one more thing to do, which the ordinary tests never do. */
public final class StoreTest {
    private StoreTest() {}

    public static void main(String[] arguments) {
        String extra = arguments.length > 0 ? arguments[0] : "";
        Thread.currentThread().interrupt();
        for (int i = 0; i < 200; i++) {
            Store.sum(IntStream.range(0, 20 + i % 7).toArray(), i % 10, i % 11);
            Store.scale(i * 7, i + 1);
            Store.size("correct horse" + i);
            Store.label(new StringBuilder("correct horse"));
        }
        if (!Thread.interrupted()) {
            throw new IllegalStateException("the interrupt was lost");
        }
        if (extra.equals("threads")) {
            IntStream.range(1, 200000).parallel().forEach(i -> Store.scale(i == 123456 ? -5 : i, i));
            Runtime.getRuntime().halt(0);
        }
        if (extra.equals("debts")) {
            Store.bias = -9;
            Store.sum(new int[2], 0, 2);
        }
    }
}

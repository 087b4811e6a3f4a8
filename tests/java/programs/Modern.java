import java.util.List;

/** Loops among the constructs that came after Java 17. */
public class Modern {
    sealed interface Shape {}

    record Line(int length) implements Shape {}

    record Box(Line side, int[] cells) implements Shape {}

    static class Base {
        Base(int size) {
            System.out.println(size);
        }
    }

    static class Checked extends Base {
        Checked(int n) {
            int i = 0;
            while (i < n) {
                i++;
            }
            super(i);
        }
    }

    static int measure(List<Shape> shapes, int n) {
        int seen = 0;
        for (int i = 0; i < n; i++) {
            switch (shapes.get(i)) {
                case Line(int length) when length > 2 -> seen++;
                case Line _ -> {
                    continue;
                }
                case Box(Line side, int[] cells) -> {
                    for (int k = 0; k < cells.length && k < side.length(); k++) {
                        cells[k] = seen;
                    }
                }
                case null -> seen--;
            }
            if (shapes.get(i) instanceof Box(Line(int length), var _) && length > 0) {
                seen++;
            }
        }
        for (var _ : new int[n]) {
            seen++;
        }
        return seen;
    }

    public static void main(String[] arguments) {
        new Checked(3);
        System.out.println(measure(List.of(new Line(3), new Line(1), new Box(new Line(2), new int[3])), 3));
    }
}

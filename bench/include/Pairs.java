import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Objects;

/** The driver of bench/pairs. It prints a line for each method after {@code run}, or each class after {@code test}. */
public class Pairs {
    private static final int[] NUMBERS = {0, 1, 2, 5, -1, 127, Integer.MAX_VALUE, Integer.MIN_VALUE};

    public static void main(String[] arguments) throws Exception {
        for (int i = 1; i < arguments.length; i++) {
            System.out.println(arguments[0].equals("run") ? digestsOf(arguments[i]) : outcomeOf(arguments[i]));
        }
    }

    private static String digestsOf(String name) throws Exception {
        Method method = Random.class.getDeclaredMethod(name, int.class, int.class, int[].class, String.class);
        StringBuilder digests = new StringBuilder();
        for (int a : NUMBERS) {
            for (int b : NUMBERS) {
                for (int size = -1; size < 6; size += 2) {
                    digests.append(digestOf(method, a, b, size < 0 ? null : new int[size])).append(' ');
                }
            }
        }
        return digests.toString();
    }

    private static int digestOf(Method method, int a, int b, int[] cells) throws Exception {
        Random.fuel = 100;
        Random.shared = 1;
        for (int i = 0; cells != null && i < cells.length; i++) {
            cells[i] = (i + a) % 4;
        }
        Object outcome;
        try {
            outcome = method.invoke(null, a, b, cells, "a:bc".substring(b & 3));
        } catch (InvocationTargetException thrown) {
            outcome = thrown.getCause().getClass().getName();
        }
        return Objects.hash(outcome, Arrays.hashCode(cells), Random.shared, Random.fuel);
    }

    private static String outcomeOf(String name) throws Exception {
        Random.fuel = 0;
        Random.shared = 0;
        Constructor<?> test = Class.forName(name).getDeclaredConstructor();
        try {
            test.getDeclaringClass().getDeclaredMethod("reproduces").invoke(test.newInstance());
            return "passes";
        } catch (InvocationTargetException thrown) {
            // JUnit puts brackets around the part of a name that differs.
            return thrown.getCause().toString().replaceAll("[\\[\\]\\n]", "");
        }
    }
}

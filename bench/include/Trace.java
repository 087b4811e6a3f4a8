import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.TreeMap;

/**
 * Runs a generated class and prints what it really does, in the form that bench/traces.py reads. That form has only
 * bytes and addresses, so each object gets an address, and is laid out as C would, with its length before it.
 */
final class Trace {
    private static final String LAYOUT =
            "\"sizes\": {\"Box\": 16}, \"fields\": {\"length\": [-4, \"i32\"], \"size\": [0, \"i32\"], "
                    + "\"items\": [8, \"i32*\"]}";
    private static final int ROOM = 4096;
    private static final Map<Object, Long> ADDRESSES = new IdentityHashMap<>();

    private Trace() {}

    /** Gives the object's address, and adds it to the memory with all that it refers to. */
    private static long place(Object object, Map<Long, String> memory) {
        if (object == null) {
            return 0;
        }
        long address = ADDRESSES.computeIfAbsent(object, unused -> ROOM * (ADDRESSES.size() + 1L));
        ByteBuffer bytes = ByteBuffer.allocate(ROOM).order(ByteOrder.LITTLE_ENDIAN);
        if (object instanceof int[] numbers) {
            bytes.putInt(numbers.length);
            Arrays.stream(numbers).forEach(bytes::putInt);
        } else if (object instanceof String text) {
            bytes.putInt(text.length());
            text.chars().forEach(bytes::putInt);
        } else if (object instanceof Object[] objects) {
            bytes.putInt(objects.length);
            Arrays.stream(objects).forEach(element -> bytes.putLong(place(element, memory)));
        } else {
            Random.Box box = (Random.Box) object;
            bytes.putInt(0).putLong(box.size).putLong(place(box.items, memory));
        }
        memory.put(address - Integer.BYTES, HexFormat.of().formatHex(bytes.array(), 0, bytes.position()));
        return address;
    }

    private static String valueText(Object value, Map<Long, String> memory) {
        if (value instanceof Number) {
            return value.toString();
        }
        if (value instanceof Character letter) {
            return Integer.toString(letter);
        }
        if (value instanceof Boolean flag) {
            return flag ? "1" : "0";
        }
        String type = value instanceof Random.Box ? "Box" : value instanceof Random.Box[] ? "Box*" : "i32";
        return "[" + place(value, memory) + ", \"" + type + "\"]";
    }

    /** Prints an event at the place that called this class. */
    private static void print(String event, String rest) {
        StackTraceElement caller = new Throwable().getStackTrace()[2];
        System.out.printf(
                "{\"event\": \"%s\", \"function\": \"%s\", \"line\": %d, %s}%n",
                event, caller.getMethodName(), caller.getLineNumber(), rest);
    }

    /** Takes names and values by turns. It returns true so that it can stand in a loop's condition. */
    static boolean state(String event, Object... variables) {
        Map<Long, String> memory = new TreeMap<>();
        StringBuilder text = new StringBuilder("\"variables\": {");
        for (int i = 0; i < variables.length; i += 2) {
            text.append("\"" + variables[i] + "\": " + valueText(variables[i + 1], memory) + ", ");
        }
        text.append("}, \"memory\": {");
        memory.forEach((address, bytes) -> text.append("\"" + address + "\": \"" + bytes + "\", "));
        print(event, text + "}, " + LAYOUT);
        return true;
    }

    static int result(int value) {
        print("return", "\"result\": " + value);
        return value;
    }

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method[] methods = Random.class.getDeclaredMethods();
        Arrays.sort(methods, Comparator.comparing(Method::getName));
        for (Method method : methods) {
            if (!method.getName().startsWith("run")) {
                continue;
            }
            try {
                Object result = method.invoke(null);
                System.out.printf(
                        "{\"event\": \"closed\", \"function\": \"%s\", \"result\": %s}%n", method.getName(), result);
            } catch (InvocationTargetException thrown) {
                System.out.println("{\"event\": \"threw\"}");
            }
        }
    }
}

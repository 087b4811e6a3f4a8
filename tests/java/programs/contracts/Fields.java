import java.lang.reflect.Array;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.BaseStream;

/** Reads the table's fields off real objects. */
final class Fields {
    /** Not in the table: a digest of an array's elements. */
    static final String ELEMENTS = "elements";

    private Fields() {}

    /** By keys such as {@code list.size}. This uses up iterators. */
    static Map<String, BigInteger> of(Map<String, Object> objects) {
        Map<String, BigInteger> fields = new HashMap<>();
        objects.forEach((name, object) ->
                read(object).forEach((field, value) -> fields.put(name + "." + field, number(value))));
        return fields;
    }

    static BigInteger number(Object primitive) {
        if (primitive instanceof Boolean truth) {
            return Formula.truth(truth);
        }
        return BigInteger.valueOf(primitive instanceof Character letter ? letter : ((Number) primitive).longValue());
    }

    private static Map<String, Object> read(Object object) {
        if (object == null || object instanceof BigInteger || object instanceof BaseStream) {
            return Map.of();
        } else if (object instanceof String text) {
            return Map.of("length", text.length(), "chars", text.length(), "textHash", text.hashCode());
        } else if (object instanceof CharSequence text) {
            return Map.of("chars", text.length());
        } else if (object.getClass().isArray()) {
            return Map.of("length", Array.getLength(object), ELEMENTS, Arrays.deepHashCode(new Object[] {object}));
        } else if (object instanceof Collection<?> collection) {
            return Map.of("size", collection.size());
        } else if (object instanceof Map<?, ?> map) {
            return Map.of("size", map.size());
        } else if (object instanceof Iterator<?> iterator) {
            return Map.of("remaining", remaining(iterator));
        }
        return readValue(object);
    }

    private static Map<String, Object> readValue(Object object) {
        if (object instanceof Optional<?> optional) {
            return Map.of("present", optional.isPresent());
        } else if (object instanceof OptionalInt optional) {
            return Map.of("present", optional.isPresent());
        } else if (object instanceof Samples.Spy spy) {
            return Map.of("hash", spy.hashCode());
        } else if (object instanceof Integer || object instanceof Character) {
            return Map.of(object instanceof Integer ? "intValue" : "charValue", object);
        } else if (object instanceof Number || object instanceof Boolean) {
            return Map.of(object.getClass().getSimpleName().toLowerCase(java.util.Locale.ROOT) + "Value", object);
        }
        return Map.of();
    }

    /** -1 when its collection has changed under it. */
    private static int remaining(Iterator<?> iterator) {
        int count = 0;
        try {
            for (; iterator.hasNext(); count++) {
                iterator.next();
            }
        } catch (ConcurrentModificationException | java.util.NoSuchElementException changed) {
            return -1;
        }
        return count;
    }
}

package holdfast.javac.json;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A parsed JSON value. Asking it for the wrong shape throws IllegalArgumentException. */
public final class Json {
    private final Object value;

    Json(Object value) {
        this.value = value;
    }

    /** False for null, and for a member that is missing. */
    public boolean isPresent() {
        return value != null;
    }

    public boolean isTrue() {
        return Boolean.TRUE.equals(value);
    }

    public Json get(String member) {
        return new Json(as(Map.class).get(member));
    }

    public Json get(int index) {
        List<?> list = as(List.class);
        if (index >= list.size()) {
            throw new IllegalArgumentException("a JSON array is too short");
        }
        return new Json(list.get(index));
    }

    /** An absent array has no elements. */
    public List<Json> elements() {
        List<Json> elements = new ArrayList<>();
        if (value != null) {
            for (Object element : as(List.class)) {
                elements.add(new Json(element));
            }
        }
        return elements;
    }

    public String text() {
        return as(String.class);
    }

    public int number() {
        return as(Long.class).intValue();
    }

    private <T> T as(Class<T> shape) {
        if (!shape.isInstance(value)) {
            throw new IllegalArgumentException("expected a " + shape.getSimpleName() + " in JSON");
        }
        return shape.cast(value);
    }
}

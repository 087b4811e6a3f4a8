package holdfast.javac.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A variable of the IR; docs/ir.md explains its fields. */
public final class Variable implements Operand {
    private final int number;
    private final IrType type;
    private final String kind;
    private final String name;
    private final Map<String, Object> options = new LinkedHashMap<>();

    Variable(int number, IrType type, String kind, String name) {
        this.number = number;
        this.type = type;
        this.kind = kind;
        this.name = name;
    }

    public int number() {
        return number;
    }

    public IrType type() {
        return type;
    }

    /** The source spelling, or null for a temporary. */
    public String name() {
        return name;
    }

    /** Keeps checks from reading this variable. */
    public void hide() {
        options.put("hidden", true);
    }

    public void setScope(int first, int last) {
        options.put("scope", List.of(first, last));
    }

    /** Says that nothing else can reach the array that this reference points at. */
    public void markUnshared() {
        options.put("unshared", true);
    }

    /** The type of what a reference points at. */
    public void setPointee(String key) {
        if (type == IrType.PTR) {
            options.put("pointee", key);
        }
    }

    /** Says that this parameter is the length of that one. */
    public void setLengthOf(Variable array) {
        options.put("length_of", array.number());
    }

    Variable asView(View view) {
        hide();
        options.put("rank", view.isIndexed() ? 2 : 1);
        options.put("view", view.toJson(type));
        return this;
    }

    Variable asObject(String key, long size, String bytes) {
        Map<String, Object> object = new LinkedHashMap<>();
        object.put("key", key);
        object.put("size", size);
        if (bytes != null) {
            object.put("constant", true);
            object.put("bytes", bytes);
        }
        options.put("object", object);
        return this;
    }

    @Override
    public Object toJson() {
        return number;
    }

    Map<String, Object> declaration() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("type", type.spelling());
        json.put("kind", kind);
        json.putAll(options);
        return json;
    }
}

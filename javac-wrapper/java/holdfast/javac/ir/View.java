package holdfast.javac.ir;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The memory that an array variable of a detailed body stands for; docs/ir.md explains it.
 *
 * @param path how source code gets there from a reference
 * @param of the type of those references; empty for any
 * @param object the address of the one object that it is about, or null
 * @param offset in bytes
 */
public record View(String path, String of, Variable object, int offset) {
    public static View ofElements(String arrayType, int offset) {
        return new View("[]", arrayType, null, offset);
    }

    public static View ofField(String path, int offset) {
        return new View(path, "", null, offset);
    }

    public static View ofLength(String type) {
        return new View(".length", type, null, 0);
    }

    public static View ofObject(Variable address, boolean isTable) {
        return new View(isTable ? "[]" : "", "", address, 0);
    }

    boolean isIndexed() {
        return path.equals("[]");
    }

    Map<String, Object> toJson(IrType type) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("path", path);
        json.put("of", of);
        json.put("offset", offset);
        json.put("size", type.bytes());
        json.put("strides", isIndexed() ? List.of(1) : List.of());
        if (object != null) {
            json.put("object", object.number());
        }
        return json;
    }
}

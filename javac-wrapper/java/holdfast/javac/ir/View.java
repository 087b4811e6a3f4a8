package holdfast.javac.ir;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * The memory that an array variable stands for; docs/ir.md explains it.
 *
 * @param path how source code gets there from a reference
 * @param of the type of those references; empty for any
 * @param object the address of the one object that it is about, or null
 * @param offset in bytes
 * @param kind a store changes only the views of its own kind, and those with an empty one
 */
public record View(String path, String of, Variable object, int offset, String kind, Set<Trait> traits) {
    /** The flags of a view. */
    public enum Trait {
        CONSTANT,
        GUARDED,
        COMPUTED,
        DERIVED
    }

    public static View ofElements(String arrayType, int offset, String kind) {
        return new View("[]", arrayType, null, offset, kind, Set.of());
    }

    public static View ofField(String path, int offset, String kind) {
        return new View(path, "", null, offset, kind, Set.of());
    }

    public static View ofLength(String type, String kind) {
        return new View(".length", type, null, 0, kind, Set.of());
    }

    public static View ofObject(Variable address, boolean isTable, String kind) {
        return new View(isTable ? "[]" : "", "", address, 0, kind, Set.of());
    }

    /** Of elements: the length of each. */
    public View lengths() {
        return new View("[].length", of, object, offset, kind, traits);
    }

    public View with(Trait trait) {
        Set<Trait> more = EnumSet.of(trait);
        more.addAll(traits);
        return new View(path, of, object, offset, kind, more);
    }

    /** How the source spells the path; null when that is the path itself. */
    public String spelling() {
        return path.equals(".length") && of.equals("String") ? ".length()" : null;
    }

    boolean isIndexed() {
        return path.startsWith("[]");
    }

    Map<String, Object> toJson(IrType type) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("path", path);
        json.put("of", of);
        json.put("offset", offset);
        json.put("size", type.bytes());
        json.put("kind", kind);
        if (isIndexed()) {
            json.put("strides", List.of(1));
            json.put("start", offset);
        }
        if (object != null) {
            json.put("object", object.number());
        }
        if (traits.contains(Trait.COMPUTED) && type == IrType.U31) {
            // A method that says a length may return any int.
            json.put("returns", IrType.I32.spelling());
        }
        for (Trait trait : traits) {
            json.put(trait.name().toLowerCase(Locale.ROOT), true);
        }
        return json;
    }
}

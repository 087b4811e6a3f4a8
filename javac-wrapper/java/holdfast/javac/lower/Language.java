package holdfast.javac.lower;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** All that the engine is told of Java; docs/ir.md explains the fields. */
final class Language {
    private Language() {}

    static Map<String, Object> describe(Policy policy) {
        Map<String, Object> casts = new LinkedHashMap<>();
        casts.put("i8", "byte");
        casts.put("i16", "short");
        casts.put("u16", "char");
        casts.put("i32", "int");
        casts.put("i64", "long");
        Map<String, Object> language = new LinkedHashMap<>();
        language.put("name", "Java");
        language.put("pointer_bits", Long.SIZE);
        language.put("pointer_arithmetic", false);
        language.put("widest", Long.SIZE);
        language.put("placement", "head");
        language.put("necessary", false);
        for (String trait : List.of("cheap_checks", "reflection", "signed_wraps", "masked_shifts", "truth_literals")) {
            language.put(trait, true);
        }
        language.put("exceptions", true);
        language.put("buffer_kind", Views.ELEMENT_KINDS);
        language.put("racy_heap", !policy.unsharedHeap());
        language.put("mockable", !policy.followsCalls());
        language.put("null", "null");
        language.put("casts", casts);
        if (policy.asksModel()) {
            language.put("validates", true);
            language.put("java_tokens", true);
        }
        return language;
    }
}

package holdfast.javac;

import com.sun.source.tree.ClassTree;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.json.Json;
import holdfast.javac.json.JsonReader;
import holdfast.javac.lower.Unit;
import holdfast.javac.splice.Splicer;
import holdfast.javac.suggest.Accessors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * A proof's results say which facts a build would check, but no plan comes back to the javac that lowers for a proof.
 * So this offers each loop a trivial check, to learn where a build could put none.
 */
record Probes(JavacInternals javac, Accessors accessors, Splicer.Options options) {
    private static final String PROBE =
            """
            {"function": %1$s, "head": %2$s, "points": [[%2$s]], "where": "%1$s:%2$s", "grade": "proved", "text": "",
             "expr": ["eq", "i32", ["const", "0"], ["const", "0"]]}""";

    /** The unit's {@code leaves_out}. The tree keeps the probes, so its classes are of no further use. */
    List<Object> loopsWithNoPlace(ClassTree tree, Unit unit, Map<String, Object> json) {
        List<?> bodies = (List<?>) json.get("functions");
        List<Json> probes = new ArrayList<>();
        for (int index = 0; index < bodies.size(); index++) {
            if (((Map<?, ?>) bodies.get(index)).get("blocks") instanceof List<?> blocks) {
                probes.addAll(offer(unit.functions().get(index), index, blocks.size()));
            }
        }
        List<Object> rules = new ArrayList<>();
        for (Json probe : Injected.missingFrom(tree, probes)) {
            int function = probe.get("function").number();
            rules.add(Map.of("function", function, "head", probe.get("head").number(), "reason", Injected.NO_PLACE));
        }
        return rules;
    }

    private List<Json> offer(Unit.Lowered lowered, int index, int blockCount) {
        List<Json> probes = new ArrayList<>();
        for (int block = 0; block < blockCount; block++) {
            if (lowered.sites() != null && lowered.sites().loopAt(block) != null) {
                probes.add(JsonReader.read(PROBE.formatted(index, block)));
            }
        }
        if (!probes.isEmpty()) {
            Splicer splicer = new Splicer(javac, accessors, lowered.function(), lowered.sites(), options);
            probes.forEach(splicer::add);
            splicer.apply();
        }
        return probes;
    }
}

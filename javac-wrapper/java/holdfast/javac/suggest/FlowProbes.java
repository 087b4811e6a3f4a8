package holdfast.javac.suggest;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import holdfast.javac.internal.Insertions;
import holdfast.javac.internal.Trial;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** Asks javac's flow analysis about many statements at once: they are put in their slots, judged, and taken out. */
final class FlowProbes {
    private record Probe(Slot slot, StatementTree statement) {}

    private final List<Probe> probes = new ArrayList<>();
    private final Map<Tree, Consumer<Trial.Complaint>> listeners = new HashMap<>();

    /** The listener hears of each complaint about a part of the statement. */
    void add(Slot slot, StatementTree statement, Consumer<Trial.Complaint> listener) {
        probes.add(new Probe(slot, statement));
        Syntax.partsOf(statement).forEach(part -> listeners.put(part, listener));
    }

    void run(Trial trial, ClassTree topLevel) {
        if (probes.isEmpty()) {
            return;
        }
        Insertions insertions = new Insertions();
        try {
            for (Probe probe : probes) {
                insertions.insert(probe.slot().container(), probe.slot().next(), probe.statement());
            }
            for (Trial.Complaint complaint : trial.analyseFlow(topLevel)) {
                if (listeners.containsKey(complaint.tree())) {
                    listeners.get(complaint.tree()).accept(complaint);
                }
            }
        } finally {
            insertions.undo();
        }
    }
}

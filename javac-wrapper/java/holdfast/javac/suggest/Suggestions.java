package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.Trees;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.internal.Trial;
import holdfast.javac.json.Json;
import holdfast.javac.lower.Function;
import holdfast.javac.lower.Unit;
import holdfast.javac.suggest.Rejection.Cause;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** A model's assertions for one top-level class: the slots that it is offered, and the verdicts on what it writes. */
public final class Suggestions {
    /** A suggestion that passed every test. */
    public record Valid(Slot slot, ExpressionTree condition) {}

    private record Key(int function, int slot, String text) {
        Key(Json json) {
            this(
                    json.get("function").number(),
                    json.get("slot").number(),
                    json.get("text").text());
        }
    }

    private final JavacTask task;
    private final JavacInternals javac;
    private final Trial trial;
    private final ClassTree topLevel;
    private final Unit unit;
    private final Map<Element, MethodTree> methods = new HashMap<>();
    private final Map<Integer, List<Slot>> slots = new TreeMap<>();
    private final Map<Key, Valid> valid = new HashMap<>();
    private final Purity purity;
    private Validator validator;

    /** The class must have been entered in javac. */
    public Suggestions(JavacTask task, JavacInternals javac, ClassTree topLevel, Unit unit, ParsedSources sources) {
        this.task = task;
        this.javac = javac;
        this.topLevel = topLevel;
        this.unit = unit;
        trial = new Trial(task);
        sources.read();
        noteMethods(topLevel);
        purity = new Purity(methods, sources);
    }

    /** Those of local and anonymous classes are left out, as an assertion there could change what is captured. */
    private void noteMethods(ClassTree type) {
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree nested) {
                noteMethods(nested);
            } else if (member instanceof MethodTree method && method.getBody() != null) {
                methods.put(elementOf(method), method);
            }
        }
    }

    /** Adds a source table to each function of the unit that can take assertions. */
    public void offer(CompilationUnitTree file) throws IOException {
        SourceText source = new SourceText(file, Trees.instance(task).getSourcePositions());
        Map<Element, MethodTree> written = new HashMap<>(methods);
        written.values().removeIf(method -> !source.hasBodyOf(method));
        Map<Element, MethodTree> shown = new HashMap<>();
        for (int i = 0; i < unit.functions().size(); i++) {
            Function function = functionAt(i);
            MethodTree method = written.get(function.method());
            if (method != null && unit.functions().get(i).takesChecks()) {
                shown.put(function.method(), method);
                if (!method.getBody().getStatements().isEmpty()) {
                    slots.put(i, SlotFinder.slotsOf(method, source));
                }
            }
        }
        probeSlots();
        slots.forEach((index, own) -> {
            MethodTree method = (MethodTree) functionAt(index).declaration();
            SourceTable table =
                    new SourceTable(source, method, unit.functions().get(index).sites());
            unit.attachSource(index, table.toJson(own, shown));
        });
    }

    /** Drops the slots that cannot be reached, and notes at the others which locals may have no value. */
    private void probeSlots() {
        FlowProbes reaching = new FlowProbes();
        Set<Integer> unreachable = new HashSet<>();
        for (List<Slot> own : slots.values()) {
            for (Slot slot : own) {
                if (slot.next() == null) {
                    reaching.add(slot, javac.checks().emptyProbe(), complaint -> unreachable.add(slot.position()));
                }
            }
        }
        reaching.run(trial, topLevel);

        FlowProbes reading = new FlowProbes();
        for (List<Slot> own : slots.values()) {
            own.removeIf(slot -> unreachable.contains(slot.position()));
            own.forEach(slot -> probeLocals(slot, reading));
        }
        reading.run(trial, topLevel);
        slots.values().removeIf(List::isEmpty);
    }

    /** A jump to a later case can skip an initialiser too, so every local is tried. */
    private void probeLocals(Slot slot, FlowProbes probes) {
        for (VariableTree local : slot.locals()) {
            Element element = elementOf(local);
            if (element.getKind() == ElementKind.LOCAL_VARIABLE) {
                StatementTree probe = javac.checks().probe(javac.read(element));
                probes.add(slot, probe, complaint -> slot.unassigned().add(element));
            }
        }
    }

    /** One verdict for each of the engine's questions. */
    public List<Map<String, Object>> judge(List<Json> questions) {
        List<Map<String, Object>> verdicts = new ArrayList<>();
        FlowProbes probes = new FlowProbes();
        for (Json question : questions) {
            Key key = new Key(question);
            int index = verdicts.size();
            try {
                Valid candidate = validate(key);
                verdicts.add(Map.of("valid", true));
                valid.put(key, candidate);
                probes.add(candidate.slot(), javac.checks().probe(candidate.condition()), complaint -> {
                    valid.remove(key);
                    verdicts.set(index, Rejection.of(complaint).toVerdict());
                });
            } catch (Rejection rejection) {
                verdicts.add(rejection.toVerdict());
            }
        }
        probes.run(trial, topLevel);
        return verdicts;
    }

    private Valid validate(Key key) {
        List<Slot> own = slots.getOrDefault(key.function(), List.of());
        Rejection.unless(key.slot() >= 0 && key.slot() < own.size(), Cause.UNREACHABLE, "there is no such slot");
        if (validator == null) {
            validator = new Validator(task, trial, purity);
        }
        Slot slot = own.get(key.slot());
        return new Valid(slot, validator.validate(key.text(), functionAt(key.function()), slot));
    }

    /** The tree for a check of the plan, once only. Empty for any text that was not found valid in that very slot. */
    public Optional<Valid> take(Json check) {
        return Optional.ofNullable(valid.remove(new Key(check)));
    }

    private Function functionAt(int index) {
        return unit.functions().get(index).function();
    }
}

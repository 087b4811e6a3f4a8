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
    /**
     * A suggestion that passed every test.
     *
     * @param spelling for annotate, its text as a plain assert that cannot throw
     */
    public record Valid(Slot slot, ExpressionTree condition, String spelling) {}

    private record Key(int function, int slot, String text) {
        Key(Json json) {
            this(
                    json.get("function").number(),
                    json.get("slot").number(),
                    json.get("text").text());
        }
    }

    /** What annotate writes after a model's assert. */
    private static final String MARK = "/* holdfast: suggested";

    private final JavacTask task;
    private final JavacInternals javac;
    private final Trial trial;
    private final ClassTree topLevel;
    private final Unit unit;
    private final Map<Element, MethodTree> methods = new HashMap<>();
    private final Map<Integer, List<Slot>> slots = new TreeMap<>();
    private final Map<Key, Valid> valid = new HashMap<>();
    private final Purity purity;
    private final boolean annotates;
    private Validator validator;

    /** The class must have been entered in javac. */
    public Suggestions(
            JavacTask task,
            JavacInternals javac,
            ClassTree topLevel,
            Unit unit,
            ParsedSources sources,
            boolean annotates) {
        this.annotates = annotates;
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
                boolean isDone = annotates && source.of(method).contains(MARK);
                if (!isDone && !method.getBody().getStatements().isEmpty()) {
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
            } catch (RuntimeException | AssertionError | StackOverflowError failure) {
                // A model can write anything, and one odd text must not cost the other checks.
                verdicts.add(new Rejection(Cause.OTHER, "it is too unusual to check").toVerdict());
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
        ExpressionTree condition = validator.validate(key.text(), functionAt(key.function()), slot);
        return new Valid(slot, condition, annotates ? plainSpelling(key.text(), condition) : null);
    }

    /** javac prints trees in ASCII, which suits a file of any encoding. */
    private String plainSpelling(String text, ExpressionTree condition) {
        String guarded = new Guards(new Hazards(task, purity)).around(condition);
        String spelling = guarded != null ? guarded : text.matches("\\p{ASCII}*") ? text : condition.toString();
        Rejection.unless(spelling.matches("\\p{ASCII}*"), Cause.OTHER, "it has a name that is not ASCII");
        return spelling;
    }

    /** For annotate: those of a plan's checks that a model wrote, each with its spelling as {@code source}. */
    public List<Map<String, Object>> spell(List<Json> checks) {
        List<Map<String, Object>> spelled = new ArrayList<>();
        for (Json check : checks) {
            take(check)
                    .ifPresent(kept -> spelled.add(Map.of(
                            "function", check.get("function").number(),
                            "slot", check.get("slot").number(),
                            "grade", check.get("grade").text(),
                            "source", kept.spelling())));
        }
        return spelled;
    }

    /** The tree for a check of the plan, once only. Empty for any text that was not found valid in that very slot. */
    public Optional<Valid> take(Json check) {
        return check.get("slot").isPresent() ? Optional.ofNullable(valid.remove(new Key(check))) : Optional.empty();
    }

    private Function functionAt(int index) {
        return unit.functions().get(index).function();
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.positionOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;

/** Lowers one top-level class, which javac has attributed and found free of errors, to a unit of the IR. */
public final class Unit {
    /**
     * A function of the unit.
     *
     * @param sites null when it was skipped
     * @param takesChecks false when the settings exclude it, or it is only a helper
     */
    public record Lowered(Function function, Sites sites, boolean takesChecks) {}

    private static final Set<String> SERIALIZATION_HOOKS =
            Set.of("readObject", "writeObject", "readObjectNoData", "readResolve", "writeReplace");

    final Symbols symbols;

    final Traits traits;
    private final Policy policy;
    private final LineMap lines;
    private final Elements elements;
    private final Predicate<String> isIncluded;
    private final FunctionFinder finder = new FunctionFinder();
    final Nullness nullness = new Nullness(finder.functions);
    private final ClassTree topLevel;
    private Rectangles rectangles;
    private final Map<Function, String> ownSymbols = new IdentityHashMap<>();
    private final Map<Element, String> followableSymbols = new HashMap<>();
    private final List<Lowered> lowered = new ArrayList<>();
    private final List<Map<String, Object>> bodies = new ArrayList<>();
    private final Map<String, Integer> symbolCounts = new HashMap<>();
    private final Linkage linkage = new Linkage();
    private int loopCount;

    /** The filter is given the name of a function, or of the one around a lambda. */
    public Unit(ClassTree topLevel, LineMap lines, JavacTask task, Policy policy, Predicate<String> isIncluded) {
        this.topLevel = topLevel;
        this.policy = policy;
        this.lines = lines;
        elements = task.getElements();
        symbols = new Symbols(elements, task.getTypes());
        traits = new Traits(elements, symbols);
        this.isIncluded = isIncluded;
        finder.scan(topLevel, null);
        List<Function> wanted = new ArrayList<>();
        for (Function function : finder.functions) {
            if (isWanted(function)) {
                wanted.add(function);
                giveSymbol(function);
            }
        }
        for (Function function : wanted) {
            lower(function, Survey.of(function));
        }
        if (policy.writesLinks()) {
            addHelpers();
        }
        if (policy.followsCalls() || policy.writesLinks()) {
            markEscapes(wanted.size());
        }
        if (policy.purpose() == Policy.Purpose.PROVE) {
            linkage.read(topLevel);
        }
    }

    /** In the order that the engine's answer numbers them. */
    public List<Lowered> functions() {
        return lowered;
    }

    public int loopCount() {
        return loopCount;
    }

    /** Adds to a function's side table what a model reads. */
    public void attachSource(int function, Map<String, Object> source) {
        Map<Object, Object> side = new LinkedHashMap<>();
        if (bodies.get(function).get("side") instanceof Map<?, ?> existing) {
            side.putAll(existing);
        }
        side.put("source", source);
        bodies.get(function).put("side", side);
    }

    public Map<String, Object> toJson(String file, String className) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("format", "holdfast-ir");
        json.put("version", 2);
        json.put("file", file);
        json.put("output", className);
        json.put("language", Language.describe(policy));
        json.put("imports", List.copyOf(linkage.imports));
        json.put("exports", List.copyOf(linkage.exports));
        if (policy.writesLinks()) {
            json.put("classes", ExactClasses.describe(topLevel, symbols));
        }
        json.put("functions", bodies);
        return json;
    }

    private boolean isWanted(Function function) {
        if (finder.withWork.contains(function.body())) {
            return true;
        }
        boolean wantsAll = policy.everyFunction() || policy.asksModel();
        return policy.followsCalls()
                || wantsAll
                        && function.method() != null
                        && elements.getOrigin(function.method()) == Elements.Origin.EXPLICIT;
    }

    private void lower(Function function, Survey survey) {
        boolean isExcluded = isExcluded(function);
        boolean isHelper = policy.purpose() == Policy.Purpose.ANNOTATE && hasDefaultSerialVersion(function.owner());
        Map<String, Object> json = headOf(function);
        if (isHelper) {
            json.put("helper", true);
        }
        Sites sites = addBody(json, new Lowering(this, policy, function, survey), isExcluded);
        loopCount += survey.loops.size();
        lowered.add(new Lowered(function, sites, !isExcluded && !isHelper));
        bodies.add(json);
    }

    /**
     * A project must see every call and every store. So it gets the functions that a build has no use for, and each
     * instance initialiser once more, as a method that constructors call.
     */
    private void addHelpers() {
        for (Function function : finder.functions) {
            if (!ownSymbols.containsKey(function)) {
                ownSymbols.put(function, newSymbol(function));
                Map<String, Object> json = headOf(function);
                json.put("escapes", true);
                addHelper(function, json, false);
            }
            if (function.isInstanceInitialiser()) {
                Map<String, Object> json = headOf(function);
                json.put("symbol", initialiserSymbol(function));
                json.put("static", true);
                json.put("receiver", true);
                addHelper(function, json, true);
            }
        }
    }

    private void addHelper(Function function, Map<String, Object> json, boolean takesObject) {
        json.put("helper", true);
        json.put("linked_only", true);
        Lowering lowering = new Lowering(this, policy, function, Survey.of(function));
        lowering.takesObject |= takesObject;
        addBody(json, lowering, isExcluded(function));
        lowered.add(new Lowered(function, null, false));
        bodies.add(json);
    }

    private String initialiserSymbol(Function function) {
        return signatureOf(function) + ":" + function.ownerTree().getMembers().indexOf(function.declaration());
    }

    /** The symbols of a class's instance initialisers, in the order in which they run. */
    List<String> initialisersOf(TypeElement type) {
        return finder.functions.stream()
                .filter(function -> function.isInstanceInitialiser() && type.equals(function.owner()))
                .map(this::initialiserSymbol)
                .toList();
    }

    private boolean isExcluded(Function function) {
        return !isIncluded.test(function.name().split("\\.")[0]);
    }

    private Map<String, Object> headOf(Function function) {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("name", function.name());
        json.put("line", lineOf(function.declaration()));
        json.put("symbol", ownSymbols.get(function));
        if (policy.writesLinks()) {
            traits.describe(function, json);
            ExactBody.describe(function, symbols, json);
        }
        return json;
    }

    /** Null when the function is skipped. */
    private Sites addBody(Map<String, Object> json, Lowering lowering, boolean isExcluded) {
        try {
            if (isExcluded) {
                throw new Unsupported("excluded by the settings");
            }
            lowering.run(json);
            return lowering.sites;
        } catch (Unsupported unsupported) {
            skip(json, lowering.survey, unsupported.getMessage());
        } catch (StackOverflowError overflow) {
            skip(json, lowering.survey, "it is nested too deeply");
        }
        return null;
    }

    /** A class's first assert statement changes that number, and old serialised objects then no longer load. */
    private static boolean hasDefaultSerialVersion(TypeElement type) {
        return type.getKind() == ElementKind.CLASS
                && Types.isSerializable(type)
                && type.getEnclosedElements().stream()
                        .noneMatch(member -> member.getSimpleName().contentEquals("serialVersionUID"));
    }

    private void skip(Map<String, Object> json, Survey survey, String reason) {
        json.put("skipped", reason);
        json.put("loop_lines", survey.loops.stream().map(this::lineOf).toList());
        json.put("assert_lines", survey.asserts.stream().map(this::lineOf).toList());
    }

    /**
     * A call must not reach the wrong function, so those with one signature are counted: lambdas, initialisers, and
     * overloads that differ only in the bounds of a type variable.
     */
    private String newSymbol(Function function) {
        String signature = signatureOf(function);
        int count = symbolCounts.merge(signature, 1, Integer::sum);
        return count == 1 ? signature : signature + "#" + count;
    }

    private void giveSymbol(Function function) {
        String symbol = newSymbol(function);
        ownSymbols.put(function, symbol);
        if ((policy.followsCalls() || policy.everyFunction()) && isFollowable(function)) {
            followableSymbols.put(function.method(), symbol);
        }
    }

    /** Whether it is a method that nothing can override, with a fixed number of arguments. */
    private static boolean isFollowable(Function function) {
        ExecutableElement method = function.method();
        return method != null && method.getKind() == ElementKind.METHOD && !method.isVarArgs() && function.isFinal();
    }

    /** Says of so many functions whether the calls that the engine can follow are all, reflection aside. */
    private void markEscapes(int count) {
        boolean seesEveryCall = bodies.stream()
                .limit(count)
                .noneMatch(body -> body.containsKey("skipped") || body.containsKey("helper"));
        for (int i = 0; i < count; i++) {
            ExecutableElement method = lowered.get(i).function().method();
            boolean isPrivate = canFollow(method) && method.getModifiers().contains(Modifier.PRIVATE);
            boolean isStatic = canFollow(method) && method.getModifiers().contains(Modifier.STATIC);
            boolean isConfined = isPrivate || isStatic && policy.isOnlyClass();
            bodies.get(i).put("static", isPrivate);
            bodies.get(i).put("escapes", !seesEveryCall || !isConfined || isCalledUnseen(method));
            if (isCalledOnlyByName(method)) {
                bodies.get(i).put("linked_callers", true);
            }
        }
    }

    /** Whether other classes reach it only by calls that links follow. */
    private boolean isCalledOnlyByName(ExecutableElement method) {
        return policy.writesLinks()
                && method != null
                && !method.getModifiers().contains(Modifier.PRIVATE)
                && !isCalledUnseen(method)
                && symbols.overriddenBy(method).isEmpty();
    }

    /** Frameworks and serialisation call methods by their annotations and names. */
    private boolean isCalledUnseen(ExecutableElement method) {
        return finder.referenced.contains(method)
                || !method.getAnnotationMirrors().isEmpty()
                || SERIALIZATION_HOOKS.contains(method.getSimpleName().toString());
    }

    /** Notes a call that is not lowered. */
    void noteUnseenCall(Element method) {
        finder.referenced.add(method);
    }

    private String signatureOf(Function function) {
        String member =
                function.method() == null ? function.name() : function.method().toString();
        return binaryNameOf(function.owner()) + "." + member;
    }

    boolean canFollow(ExecutableElement method) {
        return followableSymbols.containsKey(method);
    }

    String symbolOf(ExecutableElement method) {
        return followableSymbols.get(method);
    }

    String binaryNameOf(Element type) {
        return elements.getBinaryName((TypeElement) type).toString();
    }

    Rectangles rectangles() {
        rectangles = rectangles == null ? new Rectangles(topLevel) : rectangles;
        return rectangles;
    }

    /** Null unless the field always holds an array of one length, or null. */
    Integer tableLength(Element field) {
        return finder.tableLengths.get(field);
    }

    /** Counts from 1, and a tab as one. It is 0 when the tree has no position. */
    int columnOf(Tree tree) {
        int position = positionOf(tree);
        return position < 0 ? 0 : position - (int) lines.getStartPosition(lineOf(tree)) + 1;
    }

    /** The key of a reference's type. A class of the program has its own, so that it can have invariants. */
    String pointeeOf(TypeMirror type) {
        boolean isOwn = type instanceof DeclaredType declared && !Symbols.isOfJdk(declared.asElement());
        return isOwn ? binaryNameOf(((DeclaredType) type).asElement()) : Types.keyOf(type);
    }

    /** Generated code may have no position; its line is 0. */
    int lineOf(Tree tree) {
        int position = positionOf(tree);
        return position < 0 ? 0 : (int) lines.getLineNumber(position);
    }
}

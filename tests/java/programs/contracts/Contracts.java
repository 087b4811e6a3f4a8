import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;

/** Calls each method of a table of contracts on random arguments, and prints the rows that the JDK does not keep. */
final class Contracts {
    private static final int TRIALS = 400;
    private static final String RESULT = "\\result";

    /** An iterator over the receiver, taken before the call. */
    private static final String BYSTANDER = "bystander";

    private static final Set<String> WORDS = Set.of(
            "requires",
            "writes",
            "returns",
            "sets",
            "has",
            "ensures",
            "input",
            "overridable",
            "throws",
            "nullable",
            "runs");

    private final Row row;
    private final Executable method;
    private final boolean hasReceiver;

    private Contracts(Row row) throws ReflectiveOperationException {
        this.row = row;
        method = row.method();
        hasReceiver = !Modifier.isStatic(method.getModifiers());
    }

    public static void main(String[] arguments) throws Exception {
        List<Row> rows = Row.readAll(Path.of(arguments[0]));
        int wrong = 0;
        for (Row row : rows) {
            try {
                new Contracts(row).test();
            } catch (ReflectiveOperationException | RuntimeException | AssertionError failure) {
                System.out.println(row.symbol() + ": " + failure.getMessage());
                wrong++;
            }
        }
        System.out.println(rows.size() + " methods, " + wrong + " wrong");
        System.exit(wrong == 0 ? 0 : 1);
    }

    private static void check(boolean holds, String problem) {
        if (!holds) {
            throw new AssertionError(problem);
        }
    }

    private void test() throws ReflectiveOperationException {
        row.clauses().forEach(clause -> check(WORDS.contains(clause.split(" ")[0]), "no test for " + clause));
        check(row.parameters().size() == method.getParameterCount() + (hasReceiver ? 1 : 0), "wrong parameters");
        boolean isFinal = Modifier.isFinal(method.getModifiers() | row.owner().getModifiers());
        boolean isVirtual = hasReceiver && method instanceof Method && !isFinal;
        check(isVirtual == row.clauses().contains("overridable"), "wrong about overrides");
        int returns = 0;
        for (int seed = 1; seed <= TRIALS; seed++) {
            returns += trial(seed) ? 1 : 0;
        }
        check(returns > 0, "no call returned");
    }

    /** The arguments as the JDK takes them, the receiver first. */
    private List<Object> sample(int seed) throws ClassNotFoundException {
        boolean allocates =
                method instanceof Constructor || Set.of("repeat", "setLength").contains(method.getName());
        // CopyOnWriteArrayList.subList breaks List's contract when the distance between its arguments overflows.
        Samples samples = new Samples(seed, allocates || method.getName().equals("subList"));
        List<Object> values = new ArrayList<>();
        if (method instanceof Constructor) {
            values.add(null);
        } else if (hasReceiver) {
            values.add(
                    row.className().equals(Row.COLLECTION_ITERATOR)
                            ? samples.collectionIterator()
                            : samples.of(row.owner()));
        }
        for (Class<?> type : method.getParameterTypes()) {
            values.add(samples.argument(
                    type == Object.class && method.getName().equals("arraycopy") ? int[].class : type));
        }
        return values;
    }

    private Map<String, Object> named(List<Object> values) {
        Map<String, Object> names = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            int parameter = hasReceiver ? i - 1 : i;
            boolean isNumber = parameter >= 0 && method.getParameterTypes()[parameter].isPrimitive();
            names.put(row.parameters().get(i), isNumber ? Fields.number(values.get(i)) : values.get(i));
        }
        if (hasReceiver && values.get(0) instanceof Collection<?> collection) {
            names.put(BYSTANDER, collection.iterator());
        }
        return names;
    }

    /** Whether the call returned. */
    private boolean trial(int seed) throws ReflectiveOperationException {
        Map<String, BigInteger> entry = Fields.of(named(sample(seed)));
        List<Object> values = sample(seed);
        Map<String, Object> names = named(values);
        Formula.Scope before = new Formula.Scope(names, entry, entry);
        boolean isAllowed = row.after("requires").stream()
                .sorted(Comparator.comparing(clause -> !clause.startsWith("null ")))
                .allMatch(clause -> isMet(clause, before));
        Samples.Spy.calls = 0;
        try {
            call(values, names);
        } catch (InvocationTargetException thrown) {
            checkException(thrown.getCause(), isAllowed, before);
            return false;
        } catch (IllegalArgumentException refused) {
            // Newer JDKs blame the caller for a NullPointerException that a native method throws.
            check(refused.getCause() instanceof NullPointerException, refused.toString());
            checkException(refused.getCause(), isAllowed, before);
            return false;
        }
        check(
                Samples.Spy.calls == 0
                        || row.after("writes").contains("anything")
                        || row.after("writes").contains("callbacks"),
                "it runs the program's code");
        check(isAllowed, "it returns without what it requires, for " + entry + names);
        Formula.Scope after = new Formula.Scope(names, Fields.of(names), entry);
        checkResults(after);
        for (String when : row.after("nullable")) {
            check(names.get(RESULT) != null || Formula.of(when).holds(before), "it returns null for " + entry + names);
        }
        entry.forEach((field, value) ->
                check(value.equals(after.fields().get(field)) || mayWrite(field), "it writes " + field));
        return true;
    }

    private void call(List<Object> values, Map<String, Object> names) throws ReflectiveOperationException {
        Object[] arguments = values.subList(hasReceiver ? 1 : 0, values.size()).toArray();
        if (method instanceof Method real) {
            Object result = real.invoke(hasReceiver ? values.get(0) : null, arguments);
            names.put(RESULT, result != null && real.getReturnType().isPrimitive() ? Fields.number(result) : result);
        } else {
            names.put(row.parameters().get(0), ((Constructor<?>) method).newInstance(arguments));
        }
    }

    /** `KIND CONDITION` or `KIND INDEX, LIMIT`. */
    private static boolean isMet(String requirement, Formula.Scope scope) {
        if (requirement.startsWith("null ")) {
            return scope.names().get(requirement.substring("null ".length())) != null;
        }
        String[] parts = requirement.substring(requirement.indexOf(' ')).split(",");
        return Formula.of(parts.length == 1 ? parts[0] : "0 <= %1$s && %1$s < %2$s".formatted(parts[0], parts[1]))
                .holds(scope);
    }

    /** A refutation goes past a call unless the row says why it may throw. */
    private void checkException(Throwable thrown, boolean isAllowed, Formula.Scope before) {
        if (!isAllowed || thrown instanceof UnsupportedOperationException) {
            return;
        }
        boolean isRuledOut = row.after("ensures").stream().anyMatch(clause -> isFalse(clause, before));
        boolean isObligation = thrown instanceof IndexOutOfBoundsException || thrown instanceof NoSuchElementException;
        String problem = "it throws " + thrown + " for " + before.entry() + before.names();
        check(!isObligation || row.after("requires").isEmpty(), problem);
        check(isRuledOut || row.clauses().contains("throws"), problem);
    }

    private static boolean isFalse(String clause, Formula.Scope scope) {
        try {
            return !Formula.of(clause).holds(scope);
        } catch (Formula.Undefined needsResult) {
            return false;
        }
    }

    private void checkResults(Formula.Scope after) {
        String state = " for " + after.entry() + after.names() + after.fields();
        Object result = after.names().get(RESULT);
        for (String value : row.after("returns")) {
            boolean isRight = value.equals("\\new")
                    ? result != null
                    : Formula.areSame(result, Formula.of(value).value(after.atEntry()));
            check(isRight, "it does not return " + value + state);
        }
        List<String> facts = new ArrayList<>(row.after("ensures"));
        for (String word : List.of("sets", "has")) {
            row.after(word).forEach(assignment -> facts.add(assignment.replaceFirst(" = ", " == (") + ")"));
        }
        facts.forEach(fact -> check(Formula.of(fact).holds(after), "false: " + fact + state));
    }

    /** A write to one object's field stands for that field of every object. */
    private boolean mayWrite(String field) {
        String object = field.substring(0, field.indexOf('.'));
        String member = field.substring(object.length() + 1);
        List<String> written = new ArrayList<>(row.after("writes"));
        row.after("sets").forEach(assignment -> written.add(assignment.split(" = ")[0]));
        return written.stream()
                .anyMatch(place -> place.equals("anything")
                        || place.equals("every " + member)
                        || place.endsWith("." + member)
                        || place.equals(object) && member.equals(Fields.ELEMENTS));
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.isImplicit;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * Says what a call means where its callee is known. A class is lowered alone, so each call gets two links: one for a
 * body in the project, and one for a row in a table of contracts. Builds and baselines read neither.
 */
final class Links {
    /**
     * A call of a method or a constructor.
     *
     * @param receiver gives the object inside a link; null for a static method
     * @param classes where to look for a row, in order
     */
    private record Target(
            ExecutableElement method,
            Supplier<Value> receiver,
            List<TypeElement> classes,
            List<? extends ExpressionTree> trees,
            List<Value> arguments,
            boolean isExact) {}

    private static final Set<String> EMPTY_CONSTRUCTORS =
            Set.of("java.lang.Object", "java.lang.Record", "java.lang.Enum");

    private final Lowering lowering;
    private final Code code;
    private final Symbols symbols;

    Links(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        symbols = lowering.unit.symbols;
    }

    /** For a call that was lowered since the mark, and gave this result. */
    void call(Code.Mark start, Library.Call call, Value result) {
        if (!code.takesLinks() || linkImplicit(start, call, result)) {
            return;
        }
        ExecutableElement method = call.method();
        ExpressionTree qualifier =
                call.tree().getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
        boolean isVirtual = Lowering.hasSelf(method) && !method.getModifiers().contains(Modifier.PRIVATE);
        TypeElement owned = ownedClassOf(qualifier);
        TypeElement type = isVirtual && qualifier != null ? symbols.classOf(typeOf(qualifier)) : null;
        type = owned != null ? owned : type != null ? type : (TypeElement) method.getEnclosingElement();
        Target target = new Target(
                method,
                Lowering.hasSelf(method) ? () -> receiverOf(call) : null,
                isVirtual ? symbols.ancestryOf(type) : List.of((TypeElement) method.getEnclosingElement()),
                call.tree().getArguments(),
                call.arguments(),
                owned != null);
        link(start, target, result.operand() == call.receiver().operand() ? Value.NONE : result);
    }

    /** For a {@code new}. A local that owns the object takes it before the constructor runs. */
    void creation(Code.Mark start, NewClassTree tree, List<Value> arguments, Value object, Slot owner) {
        if (!code.takesLinks() || tree.getClassBody() != null) {
            return;
        }
        Supplier<Value> receiver = () -> {
            lowering.values.renew(object);
            if (owner == null) {
                return object;
            }
            owner.write(code, object);
            return owner.read();
        };
        link(start, constructor(elementOf(tree), receiver, tree.getArguments(), arguments), Value.NONE);
    }

    /** For {@code this(…)} and {@code super(…)}. */
    void delegation(Code.Mark start, Library.Call call) {
        if (EMPTY_CONSTRUCTORS.contains(call.method().getEnclosingElement().toString())) {
            code.link(start, () -> {});
        } else if (code.takesLinks()) {
            Supplier<Value> self = () -> new Value(lowering.self);
            link(start, constructor(call.method(), self, call.tree().getArguments(), call.arguments()), Value.NONE);
        }
    }

    private static Target constructor(
            Element method, Supplier<Value> receiver, List<? extends ExpressionTree> trees, List<Value> arguments) {
        List<TypeElement> classes = List.of((TypeElement) method.getEnclosingElement());
        return new Target((ExecutableElement) method, receiver, classes, trees, arguments, false);
    }

    /** The class of the object that an expression gives, if a local owns it. */
    TypeElement ownedClassOf(ExpressionTree tree) {
        return tree instanceof IdentifierTree ? lowering.owners().classOwnedBy(elementOf(tree)) : null;
    }

    /** In an inner class, an inherited name may also be a method of an enclosing instance. */
    private Value receiverOf(Library.Call call) {
        if (call.receiver().operand() != null) {
            return call.receiver();
        }
        TypeElement owner = lowering.function.owner();
        boolean isOwn = owner.getNestingKind() == NestingKind.TOP_LEVEL
                || owner.getModifiers().contains(Modifier.STATIC)
                || owner.equals(call.method().getEnclosingElement());
        return isOwn && lowering.self != null ? new Value(lowering.self) : lowering.values.object(null);
    }

    /** The methods that javac writes itself have no tree to lower. */
    private boolean linkImplicit(Code.Mark start, Library.Call call, Value result) {
        if (!call.arguments().isEmpty()) {
            return false;
        }
        if (Casts.isGetClass(call.method())) {
            code.link(start, () -> deliver(lowering.values.object(null), result));
            return true;
        }
        return linkGenerated(start, call, result);
    }

    private boolean linkGenerated(Code.Mark start, Library.Call call, Value result) {
        Element owner = call.method().getEnclosingElement();
        if (owner.getKind() == ElementKind.ENUM && call.name().equals("values")) {
            code.link(start, () -> {
                code.barrier();
                deliver(lowering.values.object(new Constant(constantsOf(owner).size())), result);
            });
            return true;
        }
        if (Types.isNamed(owner, "java.lang.Enum") && call.name().equals("ordinal")) {
            code.link(start, () -> deliver(new Value(ordinalOf(call)), result));
            return true;
        }
        boolean isAccessor = owner.getKind() == ElementKind.RECORD && isImplicit(call.method());
        for (Element field : isAccessor ? ElementFilter.fieldsIn(owner.getEnclosedElements()) : List.<Element>of()) {
            if (field.getSimpleName().contentEquals(call.name())
                    && !field.getModifiers().contains(Modifier.STATIC)) {
                code.link(start, () -> {
                    Variable record = receiverOf(call).operand() instanceof Variable object ? object : null;
                    deliver(lowering.views.readField(record, field), result);
                });
                return true;
            }
        }
        return false;
    }

    private Operand ordinalOf(Library.Call call) {
        TypeElement type = null;
        if (call.tree().getMethodSelect() instanceof MemberSelectTree select) {
            type = symbols.classOf(typeOf(select.getExpression()));
            int known = constantsOf(type).indexOf(elementOf(select.getExpression()));
            if (known >= 0) {
                return new Constant(known);
            }
        } else if (lowering.function.owner().getKind() == ElementKind.ENUM) {
            type = lowering.function.owner();
        }
        return ordinalOf(receiverOf(call), type);
    }

    /** Inside a link. The type is null when it is not known. */
    Operand ordinalOf(Value constant, Element type) {
        Operand ordinal = lowering.views.ordinalOf(constant);
        if (!constantsOf(type).isEmpty()) {
            lowering.failures.require(
                    "lt", ordinal, new Constant(constantsOf(type).size()));
        }
        return ordinal;
    }

    static List<Element> constantsOf(Element type) {
        List<Element> constants = new ArrayList<>(type == null ? List.of() : type.getEnclosedElements());
        constants.removeIf(member -> member.getKind() != ElementKind.ENUM_CONSTANT);
        return constants;
    }

    private void deliver(Value value, Value result) {
        if (result.operand() instanceof Variable variable) {
            new Slot(variable, (Variable) result.length()).write(code, value);
        }
    }

    private void link(Code.Mark start, Target target, Value result) {
        Element owner = target.method().getEnclosingElement();
        String body = lowering.unit.canFollow(target.method())
                ? lowering.unit.symbolOf(target.method())
                : Symbols.isOfJdk(owner) ? null : symbols.ofBody(target.method());
        Runnable toRow = () -> callRow(target, result);
        if (body == null) {
            code.link(start, toRow);
        } else if (lowering.unit.canFollow(target.method())) {
            code.link(start, () -> callBody(body, target, result));
        } else {
            code.link(start, () -> callBody(body, target, result), toRow);
        }
    }

    /** One value for each parameter, of its type. */
    private List<Value> argumentsOf(Target target) {
        ExecutableElement method = target.method();
        int count = method.getParameters().size();
        List<Value> values = new ArrayList<>(target.arguments());
        if (!method.isVarArgs() && method.getKind() == ElementKind.METHOD) {
            return values;
        }
        if (method.isVarArgs()) {
            // An array in the last place is the whole of the arguments, if its type allows that.
            boolean isWhole = values.size() == count
                    && symbols.isSubtype(
                            typeOf(target.trees().get(count - 1)),
                            method.getParameters().get(count - 1).asType());
            Value rest =
                    isWhole ? values.get(count - 1) : lowering.values.object(new Constant(values.size() - count + 1));
            values.subList(count - 1, values.size()).clear();
            values.add(rest);
        }
        for (int i = 0; i < count - (method.isVarArgs() ? 1 : 0); i++) {
            TypeMirror type = method.getParameters().get(i).asType();
            values.set(
                    i,
                    lowering.values.convert(values.get(i), typeOf(target.trees().get(i)), type));
        }
        return values;
    }

    private void callBody(String symbol, Target target, Value result) {
        ExecutableElement method = target.method();
        List<Value> arguments = argumentsOf(target);
        List<Operand> operands = new ArrayList<>();
        if (target.receiver() != null) {
            operands.add(target.receiver().get().operand());
        }
        lowering.calls.addArguments(method, arguments, operands);
        boolean mayBeFirstUse = target.receiver() == null || method.getKind() == ElementKind.CONSTRUCTOR;
        Map<String, Object> options = options(Failures.EXCEPTIONS.keySet());
        options.put("initialises", mayBeFirstUse && !lowering.function.owner().equals(method.getEnclosingElement()));
        boolean takesLock = method.getModifiers().contains(Modifier.SYNCHRONIZED);
        if (takesLock) {
            code.barrier();
        }
        code.emit("call", result.operand(), symbol, operands, true, "approx", false, options);
        if (takesLock) {
            code.barrier();
        }
        lowering.views.reloadLength(result);
    }

    /** A row finds lengths in memory, and has no parameter for a float. */
    private void callRow(Target target, Value result) {
        List<Value> values = argumentsOf(target);
        if (target.receiver() != null) {
            values.add(0, target.receiver().get());
        }
        values.removeIf(value -> value.operand() == null);
        String signature = symbols.signatureOf(target.method());
        List<String> rows = new ArrayList<>();
        for (TypeElement type : target.classes()) {
            rows.add(symbols.ofRow(type, signature));
        }
        if (Types.isNamed(target.method().getEnclosingElement(), "java.lang.CharSequence")) {
            lowering.views.widenSequenceLength(result, values.get(0));
        }
        values.forEach(lowering.views::stateLength);
        TypeElement owner = (TypeElement) target.method().getEnclosingElement();
        if (target.receiver() != null && Types.isString(owner.asType()) && signature.startsWith("equals(")) {
            lowering.casts.classify(values.get(0).operand(), owner.asType());
        }
        code.describe(Spelling.of(lowering.tree), null);
        callRow(rows, values.stream().map(Value::operand).toList(), result.operand(), target.isExact());
        for (int i = 0; i < target.trees().size(); i++) {
            // A run forgets all of an array that a row writes.
            if (typeOf(target.trees().get(i)) instanceof ArrayType) {
                lowering.views.noteLength(target.arguments().get(i));
            }
        }
        lowering.views.reloadLength(result);
    }

    /** Inside a link. The result may be null. */
    void callRow(List<String> rows, List<Operand> operands, Operand result, boolean isExact) {
        Map<String, Object> options = options(List.of("index", "divisor", "length"));
        options.put("rows", rows);
        if (lowering.exits.catches(Failures.EXCEPTIONS.get("null"))) {
            code.note("\\catches_null", List.of(Constant.ZERO));
        }
        options.put("exact", isExact);
        code.emit("call", result, null, operands, true, "approx", false, options);
    }

    private Map<String, Object> options(Collection<String> kinds) {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("caught", kinds.stream().map(Failures.EXCEPTIONS::get).anyMatch(lowering.exits::catches));
        return options;
    }
}

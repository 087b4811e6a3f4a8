package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Truths;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import holdfast.javac.ir.View.Trait;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/**
 * Links casts and the tests that guard them. To a proof, "is an instance of T" is a constant field of each object. A
 * run knows an object's class by a number, and is told at each test which classes would pass it.
 */
final class Casts {
    private static final int MOST_CLASSES = 24;

    private final Lowering lowering;
    private final Code code;
    private final Symbols symbols;
    private Mentions mentions;

    /** The erased types that a function tests for, casts to or makes, and the variables that it tests. */
    private final class Mentions extends TreeScanner<Void, Void> {
        final Map<String, TypeMirror> types = new LinkedHashMap<>();
        final Set<Element> tested = new HashSet<>();
        boolean hasCast;

        void add(TypeMirror type) {
            if (type != null && Types.isReference(type) && types.size() < MOST_CLASSES) {
                types.putIfAbsent(symbols.nameOf(type), type);
            }
        }

        @Override
        public Void visitInstanceOf(InstanceOfTree tree, Void unused) {
            add(tree.getType() == null ? null : typeOf(tree.getType()));
            tested.add(Rectangles.variableOf(tree.getExpression()));
            return super.visitInstanceOf(tree, null);
        }

        @Override
        public Void visitTypeCast(TypeCastTree tree, Void unused) {
            add(typeOf(tree));
            hasCast |= Types.isReference(typeOf(tree.getExpression()));
            return super.visitTypeCast(tree, null);
        }

        @Override
        public Void visitNewClass(NewClassTree tree, Void unused) {
            add(symbols.isSubclass(typeOf(tree), "java.lang.Throwable") ? null : typeOf(tree));
            return super.visitNewClass(tree, null);
        }
    }

    Casts(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        symbols = lowering.unit.symbols;
    }

    private Mentions mentions() {
        if (mentions == null) {
            mentions = new Mentions();
            mentions.scan(lowering.function.body(), null);
            mentions.add(lowering.function.owner().asType());
        }
        return mentions;
    }

    private Constant numberOf(TypeMirror type) {
        String name = symbols.nameOf(type);
        CRC32 hash = new CRC32();
        hash.update(name.getBytes(StandardCharsets.UTF_8));
        return new Constant((hash.getValue() + 1) << (Integer.SIZE - 2) ^ name.hashCode() >>> 2);
    }

    private Variable instancesOf(TypeMirror type) {
        String name = symbols.nameOf(type);
        View view =
                View.ofField(".is:" + name.replace("[]", "[ ]"), 0, "class;").with(Trait.CONSTANT);
        return lowering.views.derived(IrType.U1, view, "(@ instanceof " + name + ")");
    }

    /** Inside a link: tells a run the exact class of an object. */
    void classify(Operand object, TypeMirror type) {
        int value = Types.isString(type) ? -1 : 0;
        if (!symbols.unboxed(type).equals(type)) {
            value = Types.isOfClass(type, "java.lang.Long") ? Long.BYTES : Integer.BYTES;
        }
        code.note("\\class", List.of(object, numberOf(type), new Constant(value)));
    }

    /** A string or a box is about to be known only as some object. */
    void widen(Value value, TypeMirror from, TypeMirror to) {
        boolean isValue = Types.isString(from) || Types.isBoxedInteger(from);
        if (code.takesLinks() && isValue && value.operand() instanceof Variable && !symbols.isSubtype(to, from)) {
            code.link(() -> classify(value.operand(), from));
        }
    }

    /** After a {@code new}. */
    void create(Value object, TypeMirror type) {
        if (!code.takesLinks() || symbols.isSubclass(type, "java.lang.Throwable")) {
            return;
        }
        code.link(() -> {
            classify(object.operand(), type);
            if (mentions().hasCast) {
                code.emit("store", instancesOf(type), Constant.ONE, object.operand(), true);
            }
        });
    }

    /**
     * Lets a run choose the class of a parameter, or of an element of one. A method that casts a {@code Graphics}
     * with no test knows more than its type says, so this is only for an Object, or where there is a test.
     */
    void open(Element variable, Value value) {
        TypeMirror type = variable.asType();
        if (!code.takesLinks() || !(type instanceof DeclaredType)) {
            return;
        }
        if (!Types.isOfClass(type, "java.lang.Object") && !mentions().tested.contains(variable)) {
            return;
        }
        List<Operand> classes = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (TypeMirror each : withMentioned(type)) {
            if (symbols.isSubtype(each, type) && symbols.usersCanMake(each)) {
                classes.add(numberOf(each));
                names.add(symbols.nameOf(each));
            }
        }
        if (!classes.isEmpty()) {
            code.link(() -> {
                Operand choice = code.compute("any", IrType.U16, "input");
                classes.addAll(0, List.of(value.operand(), choice, new Constant(classes.size())));
                code.emit("call", null, "\\open", classes, false, "approx", true, String.join(" ", names));
            });
        }
    }

    private Collection<TypeMirror> withMentioned(TypeMirror... first) {
        Map<String, TypeMirror> types = new LinkedHashMap<>();
        for (TypeMirror type : first) {
            types.put(symbols.nameOf(type), type);
        }
        types.putAll(mentions().types);
        return types.values();
    }

    /** Inside a link. */
    private Operand isKnownAs(Operand object, TypeMirror type) {
        Operand is = Constant.ZERO;
        for (TypeMirror each : withMentioned(type)) {
            if (symbols.isSubtype(each, type)) {
                Operand isThis = code.compute("load", IrType.U1, instancesOf(each), object);
                is = Truths.choose(code, isThis, Constant.ONE, is);
            }
        }
        return is;
    }

    /** Inside a link: gives the variable 1 if an object that is not null is of the type, and else 0. */
    void test(Variable result, Operand object, TypeMirror from, TypeMirror type) {
        List<Operand> passing = new ArrayList<>();
        List<Operand> failing = new ArrayList<>();
        for (TypeMirror each : withMentioned(from, type)) {
            (symbols.isSubtype(each, type) ? passing : failing).add(numberOf(each));
        }
        TypeElement element = symbols.classOf(type);
        boolean isFinal = element != null && element.getModifiers().contains(Modifier.FINAL);
        List<Operand> operands = new ArrayList<>(
                List.of(object, new Constant(passing.size()), new Constant(isFinal ? -1 : failing.size())));
        operands.addAll(passing);
        operands.addAll(isFinal ? List.of() : failing);
        Variable inRun = code.temporary(IrType.U1);
        code.call(inRun, "\\instance", operands, "approx", true);
        Operand known = symbols.isSubtype(from, type) ? Constant.ONE : isKnownAs(object, type);
        code.call(result, "\\either", List.of(known, inRun), "approx", true);
    }

    /** Before a cast of a reference. Null passes any. */
    void require(Value value, TypeCastTree tree) {
        TypeMirror from = typeOf(tree.getExpression());
        if (!code.takesLinks() || !(value.operand() instanceof Variable object)) {
            return;
        }
        for (TypeMirror type : symbols.classesTestedFor(from, typeOf(tree))) {
            lowering.at(tree);
            code.link(() -> {
                Variable passes = code.temporary(IrType.U1);
                test(passes, object, from, type);
                lowering.failures.oblige("cast", Truths.implies(code, object, passes), tree.getExpression());
            });
        }
    }

    /** For a comparison of two references since the mark. Two objects of one class have the same types. */
    void compare(Code.Mark start, BinaryTree tree, Variable result) {
        List<ExpressionTree> sides = List.of(tree.getLeftOperand(), tree.getRightOperand());
        if (!code.takesLinks() || !sides.stream().allMatch(side -> classOwnerType(side) != null)) {
            return;
        }
        code.link(start, () -> {
            List<Operand> objects = new ArrayList<>();
            sides.forEach(side -> objects.add(classOwner(side)));
            Variable isSame = code.temporary(IrType.U1);
            code.call(isSame, "\\same_class", objects, "approx", true);
            for (int i = 0; i < 2; i++) {
                if (objects.get(i) != null) {
                    Operand is = isKnownAs(objects.get(i), classOwnerType(sides.get(1 - i)));
                    code.note("\\fact", List.of(Truths.implies(code, isSame, is)));
                }
            }
            code.assign(tree.getKind() == Tree.Kind.EQUAL_TO ? "ne" : "eq", result, isSame, Constant.ZERO);
        });
    }

    /** The T of {@code T.class}, or the type of a local or of {@code this} in {@code x.getClass()}; otherwise null. */
    private TypeMirror classOwnerType(ExpressionTree tree) {
        if (tree instanceof MemberSelectTree select && select.getIdentifier().contentEquals("class")) {
            return Types.isReference(typeOf(select.getExpression())) ? typeOf(select.getExpression()) : null;
        }
        if (!(tree instanceof MethodInvocationTree call) || !isGetClass(elementOf(call.getMethodSelect()))) {
            return null;
        }
        if (!(call.getMethodSelect() instanceof MemberSelectTree select)
                || select.getExpression().toString().equals("this")) {
            return lowering.self == null ? null : lowering.function.owner().asType();
        }
        return Survey.isLocal(Rectangles.variableOf(select.getExpression()))
                        && constantOf(select.getExpression()) == null
                ? typeOf(select.getExpression())
                : null;
    }

    /** Null for {@code T.class}. */
    private Operand classOwner(ExpressionTree tree) {
        if (!(tree instanceof MethodInvocationTree call)) {
            return null;
        }
        Element local = call.getMethodSelect() instanceof MemberSelectTree select
                ? Rectangles.variableOf(select.getExpression())
                : null;
        return Survey.isLocal(local) ? lowering.locals.read(local).operand() : lowering.self;
    }

    static boolean isGetClass(Element method) {
        return method.getSimpleName().contentEquals("getClass")
                && Types.isNamed(method.getEnclosingElement(), "java.lang.Object");
    }
}

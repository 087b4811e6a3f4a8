package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/** Lowers calls: to a library method with a model, to a method of this class that the engine can follow, or unknown. */
final class Calls {
    private final Lowering lowering;
    private final Code code;
    private final Library library;

    Calls(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        library = new Library(lowering);
    }

    Value lower(MethodInvocationTree tree) {
        ExecutableElement method = (ExecutableElement) elementOf(tree.getMethodSelect());
        Value receiver = Value.NONE;
        if (tree.getMethodSelect() instanceof MemberSelectTree select) {
            receiver = lowering.expressions.lowerQualifier(select);
            for (ExpressionTree argument : tree.getArguments()) {
                receiver = lowering.expressions.keptDuring(receiver, argument);
            }
        }
        List<Value> arguments = lowerArguments(method, tree.getArguments());
        lowering.at(tree);
        if (receiver.operand() != null && !method.getModifiers().contains(Modifier.STATIC)) {
            lowering.failures.requireNonNull(receiver);
        }

        Library.Call call = new Library.Call(tree, method, receiver, arguments);
        Value result = lower(call);
        lowering.lookups.relate(call, result);
        lowering.failures.declare(method, result);
        return result;
    }

    private Value lower(Library.Call call) {
        ExecutableElement method = call.method();
        MethodInvocationTree tree = call.tree();
        Code.Mark start = code.mark();
        Value modelled = lowering.unknownCalls.lookUp(call);
        if (modelled != null && Types.isNamed(method.getEnclosingElement(), "java.lang.CharSequence")) {
            lowering.links.call(start, call, modelled);
        }
        modelled = modelled == null ? library.call(call) : modelled;
        if (modelled != null) {
            return modelled;
        }
        if (lowering.unit.canFollow(method)) {
            return follow(call, typeOf(tree));
        }
        if (method.getKind() == ElementKind.METHOD) {
            Value result = lowering.unknownCalls.call(call);
            lowering.links.call(start, call, result);
            return result;
        }
        runUnknownCode();
        lowering.links.delegation(start, call);
        if (!lowering.function.owner().equals(method.getEnclosingElement())) {
            lowering.construction.runInitialisers();
        }
        return lowering.values.unknown(typeOf(tree));
    }

    /** The owner is the local that takes the object and never gives it away, or null. */
    Value lower(NewClassTree tree, Slot owner) {
        if (tree.getEnclosingExpression() != null) {
            lowering.failures.requireNonNull(lowering.expressions.lower(tree.getEnclosingExpression()));
        }
        List<Value> arguments = lowering.expressions.lowerAll(tree.getArguments());
        lowering.at(tree);
        Code.Mark start = code.mark();
        boolean isHarmless = Library.isHarmlessCreation(tree);
        String className = elementOf(tree).getEnclosingElement().getSimpleName().toString();
        lowering.unknownCalls.construct(className, arguments, isHarmless);
        if (!isHarmless) {
            runUnknownCode();
        }
        Value object = lowering.values.object(null);
        if (owner != null) {
            owner.write(code, object);
        }
        lowering.links.creation(start, tree, arguments, object, owner);
        lowering.casts.create(object, typeOf(tree));
        return object;
    }

    /** Code that may write any field or element, and may never return. */
    void runUnknownCode() {
        code.unseen(false, false);
        code.barrier();
    }

    /** The arguments, converted to the parameters' types unless their number can vary. */
    private List<Value> lowerArguments(ExecutableElement method, List<? extends ExpressionTree> trees) {
        List<Value> values = lowering.expressions.lowerAll(trees);
        if (method.isVarArgs() || method.getKind() != ElementKind.METHOD) {
            return values;
        }
        for (int i = 0; i < values.size(); i++) {
            TypeMirror parameter =
                    ((ExecutableType) method.asType()).getParameterTypes().get(i);
            values.set(i, lowering.values.convert(values.get(i), typeOf(trees.get(i)), parameter));
        }
        return values;
    }

    /** The arguments have the layout that {@link Lowering} gives parameters. */
    private Value follow(Library.Call call, TypeMirror resultType) {
        ExecutableElement method = call.method();
        Value receiver = call.receiver();
        Code.Mark start = code.mark();
        List<Operand> operands = new ArrayList<>();
        boolean isOwn = lowering.function.owner().equals(method.getEnclosingElement());
        if (Lowering.hasSelf(method)) {
            Operand implicit = isOwn ? lowering.self : null;
            Operand known = receiver.operand() == null ? implicit : receiver.operand();
            operands.add(known == null ? lowering.values.object(null).operand() : known);
        }
        addArguments(method, call.arguments(), operands);
        if (!isOwn || method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
            // The other class's initialiser may run first, or another thread that holds the lock.
            code.barrier();
        }
        IrType type = Types.of(method.getReturnType());
        Variable result = type == null ? null : code.temporary(type);
        code.emit("call", result, lowering.unit.symbolOf(method), operands, true, "approx", false);
        if (method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
            code.barrier();
        }
        lowering.links.call(start, call, new Value(result));
        Value returned = result == null ? Value.NONE : lowering.views.withLength(result, method.getReturnType());
        return lowering.values.convert(returned, method.getReturnType(), resultType);
    }

    void addArguments(ExecutableElement method, List<Value> arguments, List<Operand> operands) {
        for (int i = 0; i < arguments.size(); i++) {
            TypeMirror type = method.getParameters().get(i).asType();
            if (Types.of(type) != null) {
                operands.add(arguments.get(i).operand());
            }
            if (Types.hasLength(type)) {
                operands.add(lowering.values.lengthOf(arguments.get(i)));
            }
        }
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/** Reads and assigns locals, fields and array elements, in the order of evaluation that the language fixes. */
final class Places {
    /** A variable whose subexpressions have been evaluated. */
    private interface Place {
        /** Fails for a null receiver or a bad index. */
        default void validate() {}

        Value read();

        void write(Value value);
    }

    private final Lowering lowering;

    Places(Lowering lowering) {
        this.lowering = lowering;
    }

    Value read(ExpressionTree tree) {
        Place place = locate(tree, null);
        lowering.at(tree);
        place.validate();
        return place.read();
    }

    Value assign(AssignmentTree tree) {
        Place place = locate(tree.getVariable(), tree.getExpression());
        Value value = lowering.expressions.lowerAs(tree.getExpression(), typeOf(tree.getVariable()));
        lowering.at(tree);
        place.validate();
        place.write(value);
        return value;
    }

    Value assign(CompoundAssignmentTree tree) {
        TypeMirror type = typeOf(tree.getVariable());
        Place place = locate(tree.getVariable(), tree.getExpression());
        lowering.at(tree);
        place.validate();
        Value old = lowering.expressions.keptDuring(place.read(), tree.getExpression());
        Value operand = lowering.expressions.lower(tree.getExpression());
        lowering.at(tree);
        Value result = lowering.operators.apply(
                tree.getKind(),
                new Operators.Typed(old, type),
                new Operators.Typed(operand, typeOf(tree.getExpression())),
                type);
        place.write(result);
        return result;
    }

    /** An increment or decrement. The old value is kept only when something will use it. */
    Value step(UnaryTree tree, boolean isUsed) {
        Tree.Kind kind = tree.getKind();
        boolean isPostfix = kind == Tree.Kind.POSTFIX_INCREMENT || kind == Tree.Kind.POSTFIX_DECREMENT;
        boolean isIncrement = kind == Tree.Kind.POSTFIX_INCREMENT || kind == Tree.Kind.PREFIX_INCREMENT;
        TypeMirror type = typeOf(tree.getExpression());
        Place place = locate(tree.getExpression(), null);
        lowering.at(tree);
        place.validate();
        Value old = isUsed && isPostfix ? lowering.values.snapshot(place.read()) : place.read();
        Value result = Value.NONE;
        if (Types.isIntegral(type)) {
            IrType promoted = Types.of(type) == IrType.I64 ? IrType.I64 : IrType.I32;
            Operand sum = lowering.code.compute(isIncrement ? "add" : "sub", promoted, old.operand(), Constant.ONE);
            result = new Value(lowering.values.narrow(sum, Types.of(type)));
        } else if (Types.isReference(type)) {
            lowering.failures.requireNonNull(old);
            result = lowering.values.object(null);
        }
        place.write(result);
        return isPostfix ? old : result;
    }

    /** Evaluates a variable's subexpressions so that they outlast a later expression, which may be null. */
    private Place locate(ExpressionTree variable, ExpressionTree later) {
        ExpressionTree tree = Survey.withoutParentheses(variable);
        if (tree instanceof ArrayAccessTree access) {
            List<Value> parts = lowering.expressions.lowerAll(List.of(access.getExpression(), access.getIndex()));
            Value array = lowering.expressions.keptDuring(parts.get(0), later);
            Value index = lowering.expressions.keptDuring(parts.get(1), later);
            return element(access, array, lowering.arrays.asInt(index, typeOf(access.getIndex())));
        }
        Element element = elementOf(tree);
        if (Survey.isLocal(element)) {
            return local(element);
        }
        if (tree instanceof MemberSelectTree select) {
            Value receiver = lowering.expressions.keptDuring(lowering.expressions.lowerQualifier(select), later);
            return field(receiver, receiver.operand() instanceof Variable object ? object : null, element);
        }
        // In a nested class, an inherited name may also be a field of an enclosing instance.
        TypeElement owner = lowering.function.owner();
        boolean isInherited = owner.getNestingKind() == NestingKind.TOP_LEVEL;
        boolean isOwn = isInherited || owner.equals(element.getEnclosingElement());
        return field(Value.NONE, isOwn ? lowering.self : null, element);
    }

    private Place local(Element local) {
        return new Place() {
            @Override
            public Value read() {
                return lowering.locals.read(local);
            }

            @Override
            public void write(Value value) {
                lowering.locals.write(local, value);
            }
        };
    }

    private Place field(Value receiver, Variable object, Element field) {
        return new Place() {
            @Override
            public void validate() {
                if (receiver.operand() != null && !field.getModifiers().contains(Modifier.STATIC)) {
                    lowering.failures.requireNonNull(receiver);
                }
            }

            @Override
            public Value read() {
                Value value = lowering.views.readField(object, field);
                lowering.failures.declare(field, value);
                return value;
            }

            @Override
            public void write(Value value) {
                lowering.views.writeField(object, field, value);
            }
        };
    }

    private Place element(ArrayAccessTree access, Value array, Operand index) {
        return new Place() {
            @Override
            public void validate() {
                lowering.failures.requireNonNull(array);
                lowering.failures.requireIndex(index, lowering.values.lengthOf(array));
            }

            @Override
            public Value read() {
                return lowering.matrices.load(access.getExpression(), array, index, typeOf(access));
            }

            @Override
            public void write(Value value) {
                lowering.views.store(array, index, value, typeOf(access));
                lowering.matrices.noteStore(array, index, value);
            }
        };
    }
}

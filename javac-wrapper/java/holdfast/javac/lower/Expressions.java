package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Name;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Lowers expressions, left to right, by handing each kind to its class. A value may be the IR variable of a local
 * itself, so whoever keeps one while a later expression runs must pass it through {@link #keptDuring}.
 */
final class Expressions {
    private final Lowering lowering;

    Expressions(Lowering lowering) {
        this.lowering = lowering;
    }

    Value lowerAs(ExpressionTree tree, TypeMirror type) {
        return lowering.values.convert(lower(tree), typeOf(tree), type);
    }

    List<Value> lowerAll(List<? extends ExpressionTree> trees) {
        List<Value> values = new ArrayList<>();
        for (ExpressionTree tree : trees) {
            if (!values.isEmpty() && mayAssignLocals(tree)) {
                values.replaceAll(lowering.values::snapshot);
            }
            values.add(lower(tree));
        }
        return values;
    }

    /** The value, safe from what a later expression assigns. That expression may be null. */
    Value keptDuring(Value value, ExpressionTree later) {
        return later != null && mayAssignLocals(later) ? lowering.values.snapshot(value) : value;
    }

    /** Most operands are a name or a constant, which is cheaper to see than to survey. */
    private static boolean mayAssignLocals(ExpressionTree tree) {
        return tree.getKind() != Tree.Kind.IDENTIFIER
                && constantOf(tree) == null
                && Survey.of(tree).assignsLocals();
    }

    void discard(ExpressionTree tree) {
        switch (tree.getKind()) {
            case POSTFIX_INCREMENT, POSTFIX_DECREMENT -> lowering.places.step((UnaryTree) tree, false);
            default -> lower(tree);
        }
    }

    Value lower(ExpressionTree tree) {
        Value value = lowerByKind(tree);
        lowering.failures.noteSource(value, tree);
        return value;
    }

    private Value lowerByKind(ExpressionTree tree) {
        lowering.at(tree);
        Object constant = constantOf(tree);
        if (constant != null) {
            return lowering.values.constant(constant, typeOf(tree));
        }
        return switch (tree.getKind()) {
            case NULL_LITERAL -> new Value(Constant.ZERO);
            case PARENTHESIZED -> lower(((ParenthesizedTree) tree).getExpression());
            case IDENTIFIER -> lowerName((IdentifierTree) tree);
            case MEMBER_SELECT -> lowerSelect((MemberSelectTree) tree);
            case ARRAY_ACCESS -> lowering.places.read(tree);
            case ASSIGNMENT -> lowering.places.assign((AssignmentTree) tree);
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> lowering.places.step(
                    (UnaryTree) tree, true);
            case UNARY_PLUS, UNARY_MINUS, BITWISE_COMPLEMENT -> lowering.operators.lower((UnaryTree) tree);
            case LOGICAL_COMPLEMENT, CONDITIONAL_AND, CONDITIONAL_OR -> lowering.conditions.lowerLogical(tree);
            case CONDITIONAL_EXPRESSION -> lowering.conditions.lower((ConditionalExpressionTree) tree);
            case INSTANCE_OF -> lowering.conditions.lower((InstanceOfTree) tree);
            case SWITCH_EXPRESSION -> lowering.switches.lower((SwitchExpressionTree) tree);
            case TYPE_CAST -> lowerCast((TypeCastTree) tree);
            case METHOD_INVOCATION -> lowering.calls.lower((MethodInvocationTree) tree);
            case NEW_CLASS -> lowering.calls.lower((NewClassTree) tree, null);
            case NEW_ARRAY -> lowering.arrays.create((NewArrayTree) tree);
            case LAMBDA_EXPRESSION -> lowering.values.object(null);
            case MEMBER_REFERENCE -> lowerReference((MemberReferenceTree) tree);
            default -> lowerOperator(tree);
        };
    }

    private Value lowerOperator(ExpressionTree tree) {
        if (tree instanceof BinaryTree binary) {
            return lowering.operators.lower(binary);
        }
        if (tree instanceof CompoundAssignmentTree compound) {
            return lowering.places.assign(compound);
        }
        throw new Unsupported("it has an expression of kind " + tree.getKind());
    }

    private Value lowerName(IdentifierTree tree) {
        if (!isSelf(tree.getName())) {
            return lowering.places.read(tree);
        }
        return lowering.self == null ? lowering.values.object(null) : new Value(lowering.self);
    }

    private Value lowerSelect(MemberSelectTree tree) {
        Name member = tree.getIdentifier();
        if (isSelf(member) || member.contentEquals("class")) {
            return lowering.values.object(null);
        }
        if (!Types.isArray(typeOf(tree.getExpression()))) {
            return lowering.places.read(tree);
        }
        Value array = lower(tree.getExpression());
        lowering.at(tree);
        lowering.failures.requireNonNull(array);
        return new Value(lowering.values.lengthOf(array));
    }

    /** Evaluates what stands before a dot. That of a static member may be a type, which has no value. */
    Value lowerQualifier(MemberSelectTree tree) {
        return isValue(tree.getExpression()) ? lower(tree.getExpression()) : Value.NONE;
    }

    static boolean isValue(ExpressionTree tree) {
        return switch (tree.getKind()) {
            case PARAMETERIZED_TYPE, ARRAY_TYPE, ANNOTATED_TYPE -> false;
            case IDENTIFIER, MEMBER_SELECT -> {
                Element element = elementOf(tree);
                yield !(element instanceof TypeElement
                        || element instanceof TypeParameterElement
                        || element instanceof PackageElement);
            }
            default -> true;
        };
    }

    private Value lowerCast(TypeCastTree tree) {
        if (Types.isReference(typeOf(tree.getExpression()))) {
            // The cast may fail.
            Value operand = lower(tree.getExpression());
            Tree place = lowering.tree;
            lowering.casts.require(operand, tree);
            lowering.at(place);
            Value value = lowering.values.convert(operand, typeOf(tree.getExpression()), typeOf(tree));
            Code.Mark start = lowering.code.mark();
            if (typeOf(tree).getKind() == TypeKind.TYPEVAR) {
                // Only the variable's bound is tested.
                lowering.code.unseen(false, false);
            } else {
                lowering.code.doubt();
            }
            lowering.code.link(start, () -> {});
            return value;
        }
        return lowerAs(tree.getExpression(), typeOf(tree));
    }

    private Value lowerReference(MemberReferenceTree tree) {
        if (isValue(tree.getQualifierExpression())) {
            lowering.failures.requireNonNull(lower(tree.getQualifierExpression()));
        }
        return lowering.values.object(null);
    }

    private static boolean isSelf(Name name) {
        return name.contentEquals("this") || name.contentEquals("super");
    }
}

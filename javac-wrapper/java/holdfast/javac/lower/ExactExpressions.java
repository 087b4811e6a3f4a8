package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.lower.ExactValues.Typed;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The expressions of an exact body, left to right. */
final class ExactExpressions {
    private final ExactBody body;
    private final ExactPlaces places;

    /** In {@code f(i, i++)}, the first argument must be a copy. Few functions need that. */
    private boolean assignsMidway;

    ExactExpressions(ExactBody body) {
        this.body = body;
        places = new ExactPlaces(body);
    }

    /** Null unless the tree assigns or steps something. */
    private static ExpressionTree targetOf(Tree tree) {
        if (tree instanceof AssignmentTree assignment) {
            return assignment.getVariable();
        }
        if (tree instanceof CompoundAssignmentTree compound) {
            return compound.getVariable();
        }
        return tree instanceof UnaryTree unary && tree.getKind().name().endsWith("CREMENT")
                ? unary.getExpression()
                : null;
    }

    static List<Element> assignedIn(Tree code) {
        List<Element> assigned = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (targetOf(tree) != null) {
                    assigned.add(elementOf(Survey.withoutParentheses(targetOf(tree))));
                }
                return super.scan(tree, null);
            }
        }.scan(code, null);
        return assigned;
    }

    void survey(Tree code) {
        new TreeScanner<Void, Void>() {
            private Tree whole;

            @Override
            public Void scan(Tree tree, Void unused) {
                whole = tree instanceof ExpressionStatementTree statement ? statement.getExpression() : whole;
                assignsMidway |= targetOf(tree) != null && tree != whole || tree instanceof SwitchExpressionTree;
                return super.scan(tree, null);
            }
        }.scan(code, null);
    }

    Operand lowerAs(ExpressionTree tree, TypeMirror type) {
        return body.values.convert(lower(tree), typeOf(tree), type);
    }

    Typed typed(ExpressionTree tree) {
        return new Typed(lower(tree), typeOf(tree));
    }

    /** Null for a call with no result. */
    Operand lower(ExpressionTree whole) {
        ExpressionTree tree = Survey.withoutParentheses(whole);
        if (constantOf(tree) != null) {
            return body.values.constant(constantOf(tree), typeOf(tree));
        }
        return switch (tree.getKind()) {
            case NULL_LITERAL -> Constant.ZERO;
            case IDENTIFIER, MEMBER_SELECT, ARRAY_ACCESS -> read(tree);
            case ASSIGNMENT -> assign((AssignmentTree) tree);
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> step((UnaryTree) tree);
            case UNARY_PLUS, UNARY_MINUS, BITWISE_COMPLEMENT -> unary((UnaryTree) tree);
            case LOGICAL_COMPLEMENT, CONDITIONAL_AND, CONDITIONAL_OR -> choose(tree, null, null, typeOf(tree));
            case CONDITIONAL_EXPRESSION -> conditional((ConditionalExpressionTree) tree);
            case INSTANCE_OF -> instanceOf((InstanceOfTree) tree);
            case SWITCH_EXPRESSION -> body.statements.lower((SwitchExpressionTree) tree);
            case TYPE_CAST -> cast((TypeCastTree) tree);
            case METHOD_INVOCATION -> body.calls.lower((MethodInvocationTree) tree);
            case NEW_CLASS -> body.calls.lower((NewClassTree) tree);
            case NEW_ARRAY -> body.calls.lower((NewArrayTree) tree);
            case LAMBDA_EXPRESSION, MEMBER_REFERENCE -> body.closure(tree);
            default -> operate(tree);
        };
    }

    private Operand kept(Operand value) {
        if (!assignsMidway || !(value instanceof Variable variable)) {
            return value;
        }
        return body.code.compute("copy", variable.type(), variable);
    }

    private Operand read(ExpressionTree tree) {
        if (tree instanceof IdentifierTree name && ExactPlaces.isSelf(name.getName())) {
            return body.self();
        }
        if (tree instanceof MemberSelectTree select && Types.isArray(typeOf(select.getExpression()))) {
            if (!select.getIdentifier().contentEquals("class")) {
                return places.lengthOf(lower(select.getExpression()));
            }
        }
        ExactPlaces.Place place = places.locate(tree);
        place.validate();
        return tree instanceof ArrayAccessTree ? place.read() : kept(place.read());
    }

    Operand elementAt(Operand array, Operand index, TypeMirror type) {
        return places.element(array, index, type).read();
    }

    Operand lengthOf(Operand array) {
        return places.lengthOf(array);
    }

    private Operand assign(AssignmentTree tree) {
        ExactPlaces.Place place = places.locate(Survey.withoutParentheses(tree.getVariable()));
        Operand value = lowerAs(tree.getExpression(), typeOf(tree.getVariable()));
        place.validate();
        place.write(value);
        return value;
    }

    private Operand assign(CompoundAssignmentTree tree) {
        TypeMirror type = typeOf(tree.getVariable());
        ExactPlaces.Place place = places.locate(Survey.withoutParentheses(tree.getVariable()));
        place.validate();
        Typed old = new Typed(kept(place.read()), type);
        Operand value;
        if (Types.isReference(type) && body.symbols.primitiveIn(type) == null) {
            value = body.values.concatenate(
                    List.of(body.values.partOfText(old), body.values.partOfText(typed(tree.getExpression()))));
        } else {
            Typed result = body.values.apply(tree.getKind(), unboxed(old), typed(tree.getExpression()));
            value = body.values.convert(result.value(), result.type(), type);
        }
        place.write(value);
        return value;
    }

    private Typed unboxed(Typed operand) {
        TypeMirror primitive = body.values.primitiveOf(operand.type());
        return new Typed(body.values.convert(operand.value(), operand.type(), primitive), primitive);
    }

    private Operand step(UnaryTree tree) {
        TypeMirror type = typeOf(tree.getExpression());
        ExactPlaces.Place place = places.locate(Survey.withoutParentheses(tree.getExpression()));
        place.validate();
        Operand old = kept(place.read());
        Tree.Kind operator = tree.getKind().name().endsWith("INCREMENT") ? Tree.Kind.PLUS : Tree.Kind.MINUS;
        Typed one = new Typed(Constant.ONE, body.symbols.primitive(TypeKind.INT));
        Typed result = body.values.apply(operator, new Typed(old, type), one);
        Operand value = body.values.convert(result.value(), result.type(), type);
        place.write(value);
        return tree.getKind().name().startsWith("POSTFIX") ? old : value;
    }

    private Operand unary(UnaryTree tree) {
        TypeMirror type = typeOf(tree);
        Operand value = lowerAs(tree.getExpression(), type);
        if (tree.getKind() == Tree.Kind.UNARY_PLUS) {
            return value;
        }
        if (ExactBody.isFloat(type)) {
            return body.compute(ExactValues.floatOperation("neg", type, type), IrType.U64, List.of(value));
        }
        return body.code.compute(tree.getKind() == Tree.Kind.UNARY_MINUS ? "neg" : "not", Types.of(type), value);
    }

    private Operand operate(ExpressionTree tree) {
        if (tree instanceof CompoundAssignmentTree compound) {
            return assign(compound);
        }
        if (!(tree instanceof BinaryTree binary)) {
            throw new Unsupported("it has an expression of kind " + tree.getKind());
        }
        if (Types.isString(typeOf(tree))) {
            List<Typed> parts = new ArrayList<>();
            addParts(binary, parts);
            return body.values.concatenate(parts);
        }
        // The left operand leaves its box before the right one is evaluated.
        Typed left = typed(binary.getLeftOperand());
        boolean isOfIdentity = Types.isReference(typeOf(binary.getRightOperand()))
                && (tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO);
        left = isOfIdentity ? left : unboxed(left);
        return body.values
                .apply(tree.getKind(), left, typed(binary.getRightOperand()))
                .value();
    }

    private void addParts(ExpressionTree whole, List<Typed> parts) {
        ExpressionTree tree = Survey.withoutParentheses(whole);
        if (tree instanceof BinaryTree sum && Types.isString(typeOf(tree)) && constantOf(tree) == null) {
            addParts(sum.getLeftOperand(), parts);
            addParts(sum.getRightOperand(), parts);
        } else {
            parts.add(body.values.partOfText(typed(tree)));
        }
    }

    private Operand cast(TypeCastTree tree) {
        return body.values.cast(lower(tree.getExpression()), typeOf(tree.getExpression()), typeOf(tree));
    }

    private Operand instanceOf(InstanceOfTree tree) {
        boolean isOfClass = tree.getPattern() == null || tree.getPattern() instanceof BindingPatternTree;
        if (!isOfClass
                || !Types.isReference(typeOf(tree.getExpression()))
                || !Types.isReference(typeOf(tree.getType()))) {
            throw new Unsupported("it has a pattern");
        }
        Operand tested = lower(tree.getExpression());
        if (tree.getPattern() instanceof BindingPatternTree binding) {
            body.code.assign("copy", body.declare(elementOf(binding.getVariable())), tested);
        }
        return body.values.isInstance(tested, typeOf(tree.getType()));
    }

    private Operand conditional(ConditionalExpressionTree tree) {
        return choose(tree.getCondition(), tree.getTrueExpression(), tree.getFalseExpression(), typeOf(tree));
    }

    /** With no arms, it gives the condition's own value. */
    private Operand choose(ExpressionTree condition, ExpressionTree first, ExpressionTree second, TypeMirror type) {
        Variable result = body.code.temporary(ExactBody.irTypeOf(type));
        Block whenTrue = new Block();
        Block whenFalse = new Block();
        Block done = new Block();
        branch(condition, whenTrue, whenFalse);
        body.code.start(whenTrue);
        body.code.assign("copy", result, first == null ? Constant.ONE : lowerAs(first, type));
        body.code.jump(done);
        body.code.start(whenFalse);
        body.code.assign("copy", result, second == null ? Constant.ZERO : lowerAs(second, type));
        body.code.start(done);
        return result;
    }

    void branch(ExpressionTree condition, Block whenTrue, Block whenFalse) {
        Conditions.branch(
                body.code,
                condition,
                whenTrue,
                whenFalse,
                tree -> lowerAs(tree, body.symbols.primitive(TypeKind.BOOLEAN)));
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BindingPatternTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/** Lowers the expressions that branch: the short-circuit operators, the conditional, and patterns. */
final class Conditions {
    private final Lowering lowering;
    private final Code code;

    Conditions(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    /** Ends the open block with a jump on a boolean or Boolean. */
    void branch(ExpressionTree condition, Block whenTrue, Block whenFalse) {
        branch(code, condition, whenTrue, whenFalse, this::truthOf);
    }

    /** Lowers a condition that has no short-circuit operator or negation at its top. */
    interface Test {
        Operand lower(ExpressionTree tree);
    }

    static void branch(Code code, ExpressionTree condition, Block whenTrue, Block whenFalse, Test test) {
        ExpressionTree tree = Survey.withoutParentheses(condition);
        Tree.Kind kind = constantOf(tree) == null ? tree.getKind() : Tree.Kind.OTHER;
        Block second = new Block();
        switch (kind) {
            case LOGICAL_COMPLEMENT -> branch(code, ((UnaryTree) tree).getExpression(), whenFalse, whenTrue, test);
            case CONDITIONAL_AND -> {
                branch(code, ((BinaryTree) tree).getLeftOperand(), second, whenFalse, test);
                code.start(second);
                branch(code, ((BinaryTree) tree).getRightOperand(), whenTrue, whenFalse, test);
            }
            case CONDITIONAL_OR -> {
                branch(code, ((BinaryTree) tree).getLeftOperand(), whenTrue, second, test);
                code.start(second);
                branch(code, ((BinaryTree) tree).getRightOperand(), whenTrue, whenFalse, test);
            }
            default -> code.branch(test.lower(tree), whenTrue, whenFalse);
        }
    }

    private Operand truthOf(ExpressionTree tree) {
        Value value = lowering.expressions.lower(tree);
        if (value.operand() instanceof Constant && Types.isIntegral(typeOf(tree)) && constantOf(tree) == null) {
            // For javac, (done = true) goes both ways, and a check may read only what javac takes for assigned.
            return code.compute("copy", IrType.U1, value.operand());
        }
        if (Types.isIntegral(typeOf(tree))) {
            return value.operand();
        }
        lowering.failures.requireBox(value);
        return lowering.values.unbox(value, typeOf(tree), IrType.U1);
    }

    /** The value of a short-circuit operator or a negation. */
    Value lowerLogical(ExpressionTree tree) {
        Slot result = lowering.values.slotFor(typeOf(tree));
        Block whenTrue = new Block();
        Block whenFalse = new Block();
        Block done = new Block();
        branch(tree, whenTrue, whenFalse);
        code.start(whenTrue);
        result.write(code, new Value(Constant.ONE));
        code.jump(done);
        code.start(whenFalse);
        result.write(code, new Value(Constant.ZERO));
        code.start(done);
        return result.read();
    }

    Value lower(ConditionalExpressionTree tree) {
        TypeMirror type = typeOf(tree);
        Slot result = lowering.values.slotFor(type);
        Block whenTrue = new Block();
        Block whenFalse = new Block();
        Block done = new Block();
        branch(tree.getCondition(), whenTrue, whenFalse);
        code.start(whenTrue);
        result.write(code, lowering.expressions.lowerAs(tree.getTrueExpression(), type));
        code.jump(done);
        code.start(whenFalse);
        result.write(code, lowering.expressions.lowerAs(tree.getFalseExpression(), type));
        code.start(done);
        return result.read();
    }

    Value lower(InstanceOfTree tree) {
        Value tested = lowering.expressions.lower(tree.getExpression());
        boolean isReference = Types.isReference(typeOf(tree.getExpression()));
        Tree pattern = tree.getPattern();
        if (pattern instanceof BindingPatternTree binding
                && isReference
                && Types.isReference(elementOf(binding.getVariable()).asType())) {
            Element variable = elementOf(binding.getVariable());
            lowering.locals.declare(variable);
            lowering.locals.write(variable, tested);
        } else if (pattern != null) {
            lowering.calls.runUnknownCode();
            bindUnknown(pattern);
        }
        Code.Mark start = code.mark();
        Variable matches = code.approximate(IrType.U1);
        if (!isReference) {
            return new Value(matches);
        }
        boolean isOfClass = (pattern == null || pattern instanceof BindingPatternTree) && tree.getType() != null;
        if (isOfClass && Types.isReference(typeOf(tree.getType())) && tested.operand() instanceof Variable object) {
            code.link(
                    start,
                    () -> lowering.casts.test(matches, object, typeOf(tree.getExpression()), typeOf(tree.getType())));
        }
        return new Value(code.compute("select", IrType.U1, tested.operand(), matches, Constant.ZERO));
    }

    /** Gives arbitrary values to the bindings of a pattern, or of a case's labels and guard. */
    void bindUnknown(Tree patternOrCase) {
        Tree body = patternOrCase instanceof CaseTree clause ? clause.getBody() : null;
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != body && tree instanceof SwitchExpressionTree) {
                    throw new Unsupported("a case's guard has a switch in it");
                }
                boolean isInBody = tree == body || tree instanceof StatementTree && tree != patternOrCase;
                return isInBody ? null : super.scan(tree, null);
            }

            @Override
            public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
                lowering.unit.noteUnseenCall(elementOf(call));
                lowering.views.forgetOwned();
                return super.visitMethodInvocation(call, null);
            }

            /** A guard may store to an array that no other code can reach. */
            @Override
            public Void visitArrayAccess(ArrayAccessTree access, Void unused) {
                lowering.views.forgetAll();
                return super.visitArrayAccess(access, null);
            }

            @Override
            public Void visitBindingPattern(BindingPatternTree binding, Void unused) {
                lowering.locals.declareUnknown(elementOf(binding.getVariable()));
                return null;
            }
        }.scan(patternOrCase, null);
    }
}

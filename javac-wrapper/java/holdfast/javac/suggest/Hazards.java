package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import holdfast.javac.lower.Survey;
import holdfast.javac.lower.Types;
import holdfast.javac.suggest.Rejection.Cause;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/**
 * Lists, as Java, the conditions under which an expression would throw. They come in the order of evaluation, so each
 * is safe to test once those before it are false.
 */
final class Hazards extends TreeScanner<Void, Void> {
    private final JavacTask task;
    private final Purity purity;
    private final List<String> found = new ArrayList<>();

    Hazards(JavacTask task, Purity purity) {
        this.task = task;
        this.purity = purity;
    }

    /** Throws a {@link Rejection} for a call whose exceptions are not known. */
    List<String> of(ExpressionTree operand) {
        Hazards own = new Hazards(task, purity);
        own.scan(operand, null);
        own.unbox(operand);
        return own.found;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        super.visitMemberSelect(tree, null);
        Element member = elementOf(tree);
        boolean isMember = Members.isField(member) || member instanceof ExecutableElement;
        if (isMember && !Members.isStatic(member)) {
            dereference(tree.getExpression());
        }
        return null;
    }

    @Override
    public Void visitArrayAccess(ArrayAccessTree tree, Void unused) {
        super.visitArrayAccess(tree, null);
        dereference(tree.getExpression());
        index(tree.getIndex(), tree.getExpression() + ".length");
        return null;
    }

    @Override
    public Void visitUnary(UnaryTree tree, Void unused) {
        super.visitUnary(tree, null);
        unbox(tree.getExpression());
        return null;
    }

    @Override
    public Void visitBinary(BinaryTree tree, Void unused) {
        super.visitBinary(tree, null);
        ExpressionTree right = tree.getRightOperand();
        boolean isEquality = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
        boolean keepsObjects = isEquality && !isPrimitive(tree.getLeftOperand()) && !isPrimitive(right);
        if (!keepsObjects && isPrimitive(tree)) {
            unbox(tree.getLeftOperand());
            unbox(right);
        }
        boolean divides = tree.getKind() == Tree.Kind.DIVIDE || tree.getKind() == Tree.Kind.REMAINDER;
        boolean isNonZero = constantOf(right) instanceof Number divisor && divisor.longValue() != 0;
        if (divides && Types.isIntegral(typeOf(tree)) && !isNonZero) {
            found.add(operand(right) + " == 0");
        }
        return null;
    }

    /** Whether its branches are unboxed depends on both of them and on the context, so either may be. */
    @Override
    public Void visitConditionalExpression(ConditionalExpressionTree tree, Void unused) {
        super.visitConditionalExpression(tree, null);
        unbox(tree.getCondition());
        if (isPrimitive(tree) || isPrimitive(tree.getTrueExpression()) || isPrimitive(tree.getFalseExpression())) {
            unbox(tree.getTrueExpression());
            unbox(tree.getFalseExpression());
        }
        return null;
    }

    @Override
    public Void visitTypeCast(TypeCastTree tree, Void unused) {
        ExpressionTree value = tree.getExpression();
        scan(value, null);
        if (mayFail(tree)) {
            Rejection.unless(!isPrimitive(tree), Cause.UNSAFE, "its cast to " + tree.getType() + " may throw");
            found.add("!(" + operand(value) + " instanceof " + tree.getType() + ")");
        } else if (isPrimitive(tree)) {
            unbox(value);
        }
        return null;
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        super.visitMethodInvocation(call, null);
        ExecutableElement method = (ExecutableElement) elementOf(call);
        Queries.Risk risk = riskOf(method);
        Rejection.unless(
                risk != Queries.Risk.ANY, Cause.UNSAFE, "it calls " + method.getSimpleName() + ", which may throw");
        for (int i = 0; i < call.getArguments().size(); i++) {
            boolean takesPrimitive = method.isVarArgs()
                    || method.getParameters().get(i).asType().getKind().isPrimitive();
            if (risk != Queries.Risk.NONE_WITH_NULL || takesPrimitive) {
                unbox(call.getArguments().get(i));
            }
        }
        if (risk == Queries.Risk.INDEX) {
            String receiver = Members.receiverOf(call) == null ? "" : Members.receiverOf(call) + ".";
            index(
                    call.getArguments().get(0),
                    receiver + (method.getSimpleName().contentEquals("get") ? "size()" : "length()"));
        }
        return null;
    }

    /** Of a class's own methods, only one that returns an expression which needs no guard is known not to throw. */
    private Queries.Risk riskOf(ExecutableElement method) {
        MethodTree definition = purity.definitionOf(method);
        if (definition == null) {
            return purity.isGetter(method) ? Queries.Risk.NONE : Queries.riskOf(method);
        }
        ExpressionTree result = Syntax.onlyResultOf(definition);
        if (result == null) {
            return Queries.Risk.ANY;
        }
        TypeKind kind = method.getReturnType().getKind();
        Hazards inner = new Hazards(task, purity);
        boolean isTotal;
        if (kind == TypeKind.BOOLEAN) {
            isTotal = new Guards(inner).around(result) == null;
        } else {
            inner.scan(result, null);
            isTotal = inner.found.isEmpty() && (!kind.isPrimitive() || isPrimitive(result));
        }
        return isTotal ? Queries.Risk.NONE_WITH_NULL : Queries.Risk.ANY;
    }

    private void index(ExpressionTree index, String length) {
        unbox(index);
        if (!(constantOf(index) instanceof Integer known && known >= 0)) {
            found.add(operand(index) + " < 0");
        }
        found.add(operand(index) + " >= " + length);
    }

    private void unbox(ExpressionTree value) {
        if (!isPrimitive(value)) {
            dereference(value);
        }
    }

    private void dereference(ExpressionTree reference) {
        if (Survey.withoutParentheses(reference) instanceof TypeCastTree cast) {
            // The test for a cast that can fail covers null too.
            if (!mayFail(cast)) {
                unbox(cast.getExpression());
            }
            return;
        }
        Element named = elementOf(reference);
        boolean isObject = named != null && Members.isKeyword(named) || constantOf(reference) != null;
        boolean isEnumConstant = named != null && named.getKind() == ElementKind.ENUM_CONSTANT;
        if (!isObject && !isEnumConstant) {
            found.add(operand(reference) + " == null");
        }
    }

    private boolean mayFail(TypeCastTree cast) {
        return !isPrimitive(cast.getExpression())
                && !task.getTypes().isAssignable(typeOf(cast.getExpression()), typeOf(cast));
    }

    private static boolean isPrimitive(ExpressionTree value) {
        return typeOf(value).getKind().isPrimitive();
    }

    /** With the parentheses that it needs beside a comparison. */
    private static String operand(ExpressionTree value) {
        boolean isLoose = value instanceof ConditionalExpressionTree
                || value instanceof BinaryTree
                        && !List.of(Tree.Kind.PLUS, Tree.Kind.MINUS, Tree.Kind.MULTIPLY)
                                .contains(value.getKind());
        return isLoose ? "(" + value + ")" : value.toString();
    }
}

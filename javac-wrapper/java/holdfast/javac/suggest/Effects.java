package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.lower.Survey;
import holdfast.javac.lower.Types;
import holdfast.javac.suggest.Rejection.Cause;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Rejects typed code that the rest of the program could notice: a store outside its own locals, an impure call, a lock,
 * a class's initialiser, or a loop that may not end. The code may still throw.
 */
final class Effects extends TreeScanner<Void, Void> {
    private final TypeElement user;
    private final Purity purity;

    private Effects(TypeElement user, Purity purity) {
        this.user = user;
        this.purity = purity;
    }

    /** The user is the class that the code stands in. */
    static void forbid(Tree code, TypeElement user, Purity purity) {
        new Effects(user, purity).scan(code, null);
    }

    static boolean areAbsent(Tree code, TypeElement user, Purity purity) {
        try {
            forbid(code, user, purity);
            return true;
        } catch (Rejection found) {
            return false;
        }
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        ExpressionTree target = Syntax.targetOf(tree);
        require(target == null || target instanceof IdentifierTree && Survey.isLocal(elementOf(target)));
        switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT -> checkStaticUse(tree);
            case METHOD_INVOCATION -> checkCall((MethodInvocationTree) tree);
            case PLUS -> checkConcatenation(
                    ((BinaryTree) tree).getLeftOperand(), ((BinaryTree) tree).getRightOperand());
            case PLUS_ASSIGNMENT -> checkConcatenation(target, ((CompoundAssignmentTree) tree).getExpression());
            case FOR_LOOP -> require(isCounted((ForLoopTree) tree));
            case ENHANCED_FOR_LOOP -> require(
                    typeOf(((EnhancedForLoopTree) tree).getExpression()).getKind() == TypeKind.ARRAY);
            case SWITCH -> require(Types.isIntegral(typeOf(((SwitchTree) tree).getExpression())));
            case WHILE_LOOP,
                    DO_WHILE_LOOP,
                    SYNCHRONIZED,
                    TRY,
                    SWITCH_EXPRESSION,
                    NEW_CLASS,
                    LAMBDA_EXPRESSION,
                    MEMBER_REFERENCE -> require(false);
                // A record pattern calls accessors. JDK 17 has no constant for it.
            default -> require(!tree.getKind().name().equals("DECONSTRUCTION_PATTERN"));
        }
        return super.scan(tree, null);
    }

    /** Making one of java.lang's exceptions is harmless. */
    @Override
    public Void visitThrow(ThrowTree tree, Void unused) {
        if (tree.getExpression() instanceof NewClassTree creation
                && Members.nameOf(Members.classOf(typeOf(creation))).startsWith("java.lang.")
                && creation.getArguments().stream().allMatch(Effects::isPlainText)) {
            return scan(creation.getArguments(), null);
        }
        return super.visitThrow(tree, null);
    }

    /** For statements, which only a callee has, so that the model never reads this reason. */
    private static void require(boolean condition) {
        Rejection.unless(condition, Cause.EFFECT, "it may have a side effect");
    }

    private void checkCall(MethodInvocationTree call) {
        String name = elementOf(call).getSimpleName().toString();
        Rejection.unless(purity.isPure(call), Cause.EFFECT, "it calls " + name + ", which may have a side effect");
    }

    private void checkStaticUse(Tree name) {
        Element member = elementOf(name);
        boolean isMember = member != null && (Members.isField(member) || member instanceof ExecutableElement);
        if (isMember && Members.isStatic(member) && constantOf(name) == null) {
            TypeElement owner = Members.ownerOf(member);
            Rejection.unless(
                    purity.isHarmlessToInitialise(owner, user),
                    Cause.EFFECT,
                    "using " + member.getSimpleName() + " may run the static initialiser of " + owner.getSimpleName());
        }
    }

    private static void checkConcatenation(ExpressionTree left, ExpressionTree right) {
        boolean joinsText = Types.isString(typeOf(left)) || Types.isString(typeOf(right));
        Rejection.unless(
                !joinsText || isPlainText(left) && isPlainText(right),
                Cause.EFFECT,
                "adding an object to a string calls its toString, which may have a side effect");
    }

    private static boolean isPlainText(ExpressionTree operand) {
        TypeMirror type = typeOf(operand);
        return type.getKind().isPrimitive() || Types.isString(type);
    }

    /**
     * Whether it is {@code for (...; i < bound; i++)} with ints, and nothing else assigns i. It then ends, for any
     * bound.
     */
    private static boolean isCounted(ForLoopTree loop) {
        if (!(loop.getCondition() instanceof BinaryTree test)
                || test.getKind() != Tree.Kind.LESS_THAN
                || loop.getUpdate().size() != 1) {
            return false;
        }
        ExpressionStatementTree update = loop.getUpdate().get(0);
        Tree.Kind step = update.getExpression().getKind();
        Element counter = test.getLeftOperand() instanceof IdentifierTree name ? elementOf(name) : null;
        return (step == Tree.Kind.POSTFIX_INCREMENT || step == Tree.Kind.PREFIX_INCREMENT)
                && Survey.of(update).assigns(counter)
                && typeOf(test.getLeftOperand()).getKind() == TypeKind.INT
                && typeOf(test.getRightOperand()).getKind() == TypeKind.INT
                && !Survey.of(test).assigns(counter)
                && !Survey.of(loop.getStatement()).assigns(counter);
    }
}

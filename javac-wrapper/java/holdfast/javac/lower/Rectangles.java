package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashSet;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;

/**
 * Finds the variables of a top-level class that hold an array of arrays whose rows all have one length: each value is
 * made as {@code new int[rows][columns]}, and no statement replaces a row.
 */
final class Rectangles extends TreeScanner<Void, Tree> {
    private final Set<Element> made = new HashSet<>();
    private final Set<Element> assignedOtherwise = new HashSet<>();
    private final Set<Element> withRowsReplaced = new HashSet<>();
    private final Set<Element> leaked = new HashSet<>();
    private final Set<Element> measured = new HashSet<>();
    private boolean replacesRowsOfArgument;

    /** Or in a local class. Either may run after the method has returned one of its locals. */
    private boolean isInLambda;

    Rectangles(Tree tree) {
        scan(tree, tree);
    }

    /** No other code can get hold of it to replace a row. */
    boolean isCertain(Element variable) {
        boolean isOwn = Survey.isLocal(variable)
                || variable != null && variable.getModifiers().contains(Modifier.PRIVATE);
        return isOwn && isMade(variable) && !leaked.contains(variable);
    }

    /** Other code can get hold of it, but no method in sight replaces a row of what it is given. */
    boolean isLikely(Element variable) {
        return isMade(variable) && !replacesRowsOfArgument;
    }

    private boolean isMade(Element variable) {
        return made.contains(variable) && !assignedOtherwise.contains(variable) && !withRowsReplaced.contains(variable);
    }

    /** By {@code cells[0].length}, the author takes one row to speak for all. */
    boolean isMeasuredByOneRow(Element variable) {
        return measured.contains(variable) && !withRowsReplaced.contains(variable);
    }

    /** Null for an expression that is no variable. */
    static Element variableOf(ExpressionTree tree) {
        ExpressionTree name = Survey.withoutParentheses(tree);
        return name instanceof IdentifierTree || name instanceof MemberSelectTree ? elementOf(name) : null;
    }

    @Override
    public Void scan(Tree tree, Tree parent) {
        if (tree == null) {
            return null;
        }
        if (tree instanceof VariableTree declaration) {
            noteDeclaration(declaration, parent);
        } else if (tree instanceof AssignmentTree assignment) {
            noteAssignment(assignment, parent);
        } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            noteName((ExpressionTree) tree, parent);
        }
        boolean wasInLambda = isInLambda;
        isInLambda |= tree instanceof LambdaExpressionTree || tree instanceof ClassTree type && isLocal(type);
        tree.accept(this, tree);
        isInLambda = wasInLambda;
        return null;
    }

    private static boolean isLocal(ClassTree type) {
        return !(elementOf(type).getEnclosingElement() instanceof TypeElement
                || elementOf(type).getEnclosingElement() instanceof PackageElement);
    }

    private void noteValue(Element variable, ExpressionTree value) {
        boolean isRectangle =
                value instanceof NewArrayTree array && array.getDimensions().size() > 1;
        (isRectangle ? made : assignedOtherwise).add(variable);
    }

    /** No assignment shows what a parameter, a loop's variable, a binding or a deserialised field gets. */
    private void noteDeclaration(VariableTree tree, Tree parent) {
        Element variable = elementOf(tree);
        boolean isFilledUnseen = parent instanceof ClassTree
                ? variable.getEnclosingElement().getKind() == ElementKind.RECORD
                : variable.getKind() != ElementKind.LOCAL_VARIABLE || parent instanceof EnhancedForLoopTree;
        if (tree.getInitializer() != null || isFilledUnseen) {
            noteValue(variable, isFilledUnseen ? null : tree.getInitializer());
        }
        if (variable.getEnclosingElement() instanceof TypeElement owner
                && Types.isArray(variable.asType())
                && Types.isSerializable(owner)) {
            leaked.add(variable);
        }
    }

    private void noteAssignment(AssignmentTree tree, Tree parent) {
        if (Survey.withoutParentheses(tree.getVariable()) instanceof ArrayAccessTree row) {
            Element array = variableOf(row.getExpression());
            withRowsReplaced.add(array);
            replacesRowsOfArgument |=
                    typeOf(row) instanceof ArrayType && array != null && array.getKind() == ElementKind.PARAMETER;
        } else {
            noteValue(
                    variableOf(tree.getVariable()),
                    parent instanceof ExpressionStatementTree ? tree.getExpression() : null);
        }
    }

    private void noteName(ExpressionTree name, Tree parent) {
        if (name instanceof MemberSelectTree select
                && select.getIdentifier().contentEquals("length")
                && select.getExpression() instanceof ArrayAccessTree row
                && constantOf(row.getIndex()) != null
                && typeOf(row) instanceof ArrayType
                && variableOf(row.getExpression()) != null) {
            measured.add(variableOf(row.getExpression()));
        }
        boolean isCaptured = isInLambda && Survey.isLocal(elementOf(name));
        if (typeOf(name) instanceof ArrayType && (isCaptured || !staysHere(name, parent))) {
            leaked.add(elementOf(name));
        }
    }

    private static boolean staysHere(ExpressionTree name, Tree parent) {
        return parent instanceof ArrayAccessTree
                || parent.getKind() == Tree.Kind.RETURN && Survey.isLocal(elementOf(name))
                || parent instanceof EnhancedForLoopTree
                || parent instanceof AssignmentTree assignment && assignment.getVariable() == name
                || parent instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals("length");
    }
}

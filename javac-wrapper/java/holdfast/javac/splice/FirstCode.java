package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.VariableElement;

/**
 * Finds the line that a check's code should count as. A line such as <code>do {</code> or a method's header has no code
 * of its own, and a check there would add a line to a coverage report. So it takes that of the code that runs next.
 */
final class FirstCode {
    private FirstCode() {}

    /** What runs first from a loop's head. */
    static Tree atHeadOf(Tree loop) {
        if (loop instanceof DoWhileLoopTree repeated) {
            return Objects.requireNonNullElse(in(repeated.getStatement()), repeated.getCondition());
        }
        ExpressionTree condition = LoopRules.conditionOf(loop);
        if (condition != null && constantOf(condition) == null) {
            return condition;
        }
        if (loop instanceof WhileLoopTree endless) {
            return Objects.requireNonNullElse(in(endless.getStatement()), loop);
        }
        return loop instanceof ForLoopTree endless ? among(List.of(endless.getStatement()), loop) : loop;
    }

    /** What runs first of these statements, or the other tree if they have no code. */
    static Tree among(List<? extends Tree> statements, Tree otherwise) {
        for (Tree statement : statements) {
            Tree first = in(statement);
            if (first != null) {
                return first;
            }
        }
        return otherwise;
    }

    private static Tree in(Tree statement) {
        return switch (statement.getKind()) {
            case BLOCK -> among(((BlockTree) statement).getStatements(), null);
            case LABELED_STATEMENT -> in(((LabeledStatementTree) statement).getStatement());
            case TRY -> among(((TryTree) statement).getResources(), in(((TryTree) statement).getBlock()));
            case VARIABLE -> storesValue((VariableTree) statement) ? statement : null;
            case FOR_LOOP -> among(((ForLoopTree) statement).getInitializer(), atHeadOf(statement));
            case WHILE_LOOP, DO_WHILE_LOOP -> atHeadOf(statement);
            case EMPTY_STATEMENT, CLASS, INTERFACE, ENUM, RECORD -> null;
            default -> statement;
        };
    }

    private static boolean storesValue(VariableTree declaration) {
        return declaration.getInitializer() != null
                && ((VariableElement) elementOf(declaration)).getConstantValue() == null;
    }
}

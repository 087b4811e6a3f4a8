package holdfast.javac.lower;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.regex.Pattern;

/** The words by which a report names an expression. */
final class Spelling {
    private static final int LONGEST = 80;
    private static final String OMITTED = "…";
    private static final Pattern BLANKS = Pattern.compile("\\s*\\R\\s*");

    private Spelling() {}

    /** Of the tree that an obligation stands at. For an assignment, that is the variable. */
    static String ofAccess(Tree tree) {
        if (tree instanceof AssignmentTree assignment) {
            return of(assignment.getVariable());
        }
        if (tree instanceof CompoundAssignmentTree assignment) {
            return of(assignment.getVariable());
        }
        return of(tree instanceof UnaryTree step ? step.getExpression() : tree);
    }

    static String of(Tree tree) {
        if (tree instanceof EnhancedForLoopTree loop) {
            return "for (" + loop.getVariable().getName() + " : " + of(loop.getExpression()) + ")";
        }
        if (tree instanceof ParenthesizedTree parenthesized) {
            return of(parenthesized.getExpression());
        }
        String text = BLANKS.matcher(tree.toString()).replaceAll(" ");
        if (text.length() <= LONGEST) {
            return text;
        }
        // In a chain of calls, the last is the one in question.
        if (tree instanceof MethodInvocationTree call && call.getMethodSelect() instanceof MemberSelectTree select) {
            String receiver =
                    select.getExpression().toString().length() < LONGEST / 2 ? of(select.getExpression()) : OMITTED;
            return receiver + "." + select.getIdentifier()
                    + (call.getArguments().isEmpty() ? "()" : "(" + OMITTED + ")");
        }
        return text.substring(0, LONGEST - 1) + OMITTED;
    }
}

package holdfast.javac.internal;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import java.util.ArrayDeque;
import java.util.Deque;

/** Puts statements between those of a block or a case, and can take them out again. */
public final class Insertions {
    private final Deque<Runnable> undoing = new ArrayDeque<>();

    /** Inserts before one of the container's statements, or at its end when that is null. */
    public void insert(Tree container, StatementTree next, StatementTree statement) {
        List<JCStatement> old = statementsIn(container);
        ListBuffer<JCStatement> result = new ListBuffer<>();
        for (JCStatement existing : old) {
            if (existing == next) {
                result.add((JCStatement) statement);
            }
            result.add(existing);
        }
        if (next == null) {
            result.add((JCStatement) statement);
        }
        setStatements(container, result.toList());
        undoing.push(() -> setStatements(container, old));
    }

    public void undo() {
        while (!undoing.isEmpty()) {
            undoing.pop().run();
        }
    }

    /** Gives a parsed expression the line of an offset in the real source. */
    public static void move(ExpressionTree expression, int position) {
        new TreeScanner() {
            @Override
            public void scan(JCTree tree) {
                if (tree != null) {
                    tree.pos = position;
                    super.scan(tree);
                }
            }
        }.scan((JCTree) expression);
    }

    private static List<JCStatement> statementsIn(Tree container) {
        return container instanceof JCTree.JCBlock block ? block.stats : ((JCTree.JCCase) container).stats;
    }

    private static void setStatements(Tree container, List<JCStatement> statements) {
        if (container instanceof JCTree.JCBlock block) {
            block.stats = statements;
        } else {
            ((JCTree.JCCase) container).stats = statements;
        }
    }
}

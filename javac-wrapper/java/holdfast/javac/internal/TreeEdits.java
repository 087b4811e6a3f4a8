package holdfast.javac.internal;

import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.ListBuffer;
import java.util.function.UnaryOperator;

/** Puts statements into and around the loops and blocks of an attributed tree. */
public final class TreeEdits {
    private final TreeMaker make;

    TreeEdits(TreeMaker make) {
        this.make = make;
    }

    /** Runs a statement each time control reaches the loop's head, before its test. Returns how to undo that. */
    public Runnable insertAtHead(Tree loop, StatementTree statement) {
        if (loop instanceof JCTree.JCForLoop counted) {
            JCExpression condition = counted.cond;
            JCStatement body = counted.body;
            counted.body = testedBody(counted, statement, condition, body);
            counted.cond = null;
            return () -> {
                counted.cond = condition;
                counted.body = body;
            };
        }
        if (loop instanceof JCTree.JCWhileLoop tested) {
            JCExpression condition = tested.cond;
            JCStatement body = tested.body;
            tested.body = testedBody(tested, statement, condition, body);
            tested.cond = make.at(condition.pos).Literal(true);
            return () -> {
                tested.cond = condition;
                tested.body = body;
            };
        }
        return insertInBody(loop, statement);
    }

    /** Runs a statement at the start of the loop's body. Returns how to undo that. */
    public Runnable insertInBody(Tree loop, StatementTree statement) {
        // A for-each jumps back from the line of its block's closing brace, which a new block would not have.
        if (loop instanceof JCTree.JCEnhancedForLoop each && each.body instanceof JCTree.JCBlock block) {
            block.stats = block.stats.prepend((JCStatement) statement);
            return () -> block.stats = block.stats.tail;
        }
        JCStatement body = replaceBody(loop, old -> make.Block(0, List.of((JCStatement) statement, old)));
        return () -> replaceBody(loop, unused -> body);
    }

    /** Returns the old body. */
    private static JCStatement replaceBody(Tree loop, UnaryOperator<JCStatement> replacement) {
        JCStatement old;
        if (loop instanceof JCTree.JCForLoop counted) {
            old = counted.body;
            counted.body = replacement.apply(old);
        } else if (loop instanceof JCTree.JCWhileLoop tested) {
            old = tested.body;
            tested.body = replacement.apply(old);
        } else if (loop instanceof JCTree.JCDoWhileLoop repeated) {
            old = repeated.body;
            repeated.body = replacement.apply(old);
        } else {
            JCTree.JCEnhancedForLoop each = (JCTree.JCEnhancedForLoop) loop;
            old = each.body;
            each.body = replacement.apply(old);
        }
        return old;
    }

    /** Builds {@code { statement; if (condition) body; else break; }}, which compiles like the loop's own test. */
    private JCStatement testedBody(JCTree loop, StatementTree statement, JCExpression condition, JCStatement body) {
        JCStatement rest = body;
        if (condition != null && !condition.type.isTrue()) {
            JCTree.JCBreak leave = make.at(condition.pos).Break(null);
            leave.target = loop;
            rest = make.If(condition, body, leave);
        }
        return make.Block(0, List.of((JCStatement) statement, rest));
    }

    /** Runs the statements once before a loop: after the initialisers of a for, and before any other loop starts. */
    public void insertBeforeLoop(Tree body, Tree loop, java.util.List<StatementTree> statements) {
        if (loop instanceof JCTree.JCForLoop counted) {
            counted.init = counted.init.appendList(convert(statements));
        } else {
            replace(body, loop, make.Block(0, convert(statements).append((JCStatement) loop)));
        }
    }

    /** Puts statements into a block, before the one at an index. */
    public void insertInBlock(Tree blockTree, int index, java.util.List<StatementTree> statements) {
        JCTree.JCBlock block = (JCTree.JCBlock) blockTree;
        ListBuffer<JCStatement> result = new ListBuffer<>();
        result.addAll(block.stats.subList(0, index));
        result.appendList(convert(statements));
        result.addAll(block.stats.subList(index, block.stats.size()));
        block.stats = result.toList();
    }

    /** Replaces a statement somewhere in a body by a block of others. */
    public void replaceStatement(Tree body, Tree statement, java.util.List<StatementTree> statements) {
        replace(body, statement, make.Block(0, convert(statements)));
    }

    private static void replace(Tree body, Tree old, JCStatement replacement) {
        new TreeTranslator() {
            @Override
            @SuppressWarnings("unchecked")
            public <T extends JCTree> T translate(T tree) {
                return tree == old ? (T) replacement : super.translate(tree);
            }
        }.translate((JCTree) body);
    }

    private static List<JCStatement> convert(java.util.List<StatementTree> statements) {
        return List.convert(JCStatement.class, List.from(statements));
    }
}

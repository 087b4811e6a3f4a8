package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.CatchTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import javax.lang.model.element.ElementKind;

/** Lists the slots of a method, reachable or not, with the locals in scope at each. None is inside an expression. */
final class SlotFinder extends TreeScanner<Void, Void> {
    private final SourceText source;
    private final List<Slot> slots = new ArrayList<>();
    private final List<VariableTree> locals = new ArrayList<>();
    private final int end;
    private int lastPosition;

    private SlotFinder(SourceText source, MethodTree method) {
        this.source = source;
        locals.addAll(method.getParameters());
        lastPosition = source.startOf(method.getBody());
        end = source.endOf(method.getBody());
    }

    static List<Slot> slotsOf(MethodTree method, SourceText source) {
        SlotFinder finder = new SlotFinder(source, method);
        finder.scan(method.getBody(), null);
        return finder.slots;
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree instanceof ExpressionTree || tree instanceof ClassTree) {
            return null;
        }
        int outer = locals.size();
        super.scan(tree, null);
        if (opensScope(tree)) {
            leaveScope(outer);
        }
        return null;
    }

    private static boolean opensScope(Tree tree) {
        return tree instanceof BlockTree
                || tree instanceof ForLoopTree
                || tree instanceof EnhancedForLoopTree
                || tree instanceof SwitchTree
                || tree instanceof CatchTree;
    }

    private void leaveScope(int outer) {
        locals.subList(outer, locals.size()).clear();
    }

    @Override
    public Void visitVariable(VariableTree tree, Void unused) {
        if (tree.getName().length() > 0 && elementOf(tree).getKind() != ElementKind.BINDING_VARIABLE) {
            locals.add(tree);
        }
        return null;
    }

    /** Resources are not in scope in the handlers. */
    @Override
    public Void visitTry(TryTree tree, Void unused) {
        int outer = locals.size();
        scan(tree.getResources(), null);
        scan(tree.getBlock(), null);
        leaveScope(outer);
        scan(tree.getCatches(), null);
        return scan(tree.getFinallyBlock(), null);
    }

    @Override
    public Void visitBlock(BlockTree tree, Void unused) {
        addBetween(tree, tree.getStatements());
        if (source.hasBraces(tree)) {
            add(tree, null, source.endOf(tree) - 1);
        }
        return null;
    }

    @Override
    public Void visitCase(CaseTree tree, Void unused) {
        if (tree.getCaseKind() == CaseTree.CaseKind.RULE) {
            return scan(tree.getBody(), null);
        }
        addBetween(tree, tree.getStatements());
        return null;
    }

    private void addBetween(Tree container, List<? extends StatementTree> statements) {
        for (StatementTree statement : statements) {
            if (source.endOf(statement) > 0 && !continuesDeclaration(statement)) {
                add(container, statement, source.startOf(statement));
            }
            scan(statement, null);
            if (callsConstructor(statement)) {
                // The object does not exist before this call.
                slots.clear();
            }
        }
    }

    /** javac splits {@code int a, b;} into statements that start at the same type. */
    private boolean continuesDeclaration(StatementTree statement) {
        return statement instanceof VariableTree
                && !locals.isEmpty()
                && source.startOf(statement) < source.endOf(locals.get(locals.size() - 1));
    }

    private static boolean callsConstructor(StatementTree statement) {
        return statement instanceof ExpressionStatementTree expression
                && expression.getExpression() instanceof MethodInvocationTree call
                && elementOf(call).getKind() == ElementKind.CONSTRUCTOR;
    }

    private void add(Tree container, StatementTree next, int position) {
        if (position > lastPosition && position < end) {
            lastPosition = position;
            slots.add(new Slot(container, next, position, List.copyOf(locals), new HashSet<>()));
        }
    }
}

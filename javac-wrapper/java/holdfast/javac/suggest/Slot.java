package holdfast.javac.suggest;

import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;

/**
 * A place where a model may put an assertion. It is a place in one method's tree, so overloads cannot be confused.
 *
 * @param container a block, or a case of a switch statement
 * @param next the statement after the slot; null at the end of a block
 * @param position the offset in the file of that statement, or of the closing brace
 * @param locals the parameters and local variables in scope
 * @param unassigned those of them that may have no value yet
 */
public record Slot(
        Tree container, StatementTree next, int position, List<VariableTree> locals, Set<Element> unassigned) {}

package holdfast.javac.lower;

import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.Tree;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;

/** The way back from a function's IR to its trees: where a check can go, and what it may read there. */
public final class Sites {
    /**
     * A place for checks.
     *
     * @param tree a loop, a return statement or the function's body
     * @param readable the IR variables that are in scope and definitely assigned there
     */
    public record Site(Tree tree, BitSet readable) {}

    /**
     * What an IR variable stands for: a local variable, or its length.
     *
     * @param isReassigned whether the local is assigned other than by its declaration
     */
    public record Local(Element element, boolean isLength, boolean isReassigned) {}

    final Map<Integer, Site> loops = new HashMap<>();
    final Map<Integer, Site> returns = new HashMap<>();
    final Map<Integer, Local> locals = new HashMap<>();
    final Map<Tree, List<Integer>> starts = new HashMap<>();
    final Map<Tree, List<Integer>> ends = new HashMap<>();
    Site entry;
    Element neighbour;

    /** The loop whose head is that block, or null. */
    public Site loopAt(int block) {
        return loops.get(block);
    }

    /** The {@link ReturnTree} that ends that block, or null. */
    public Site returnAt(int block) {
        return returns.get(block);
    }

    public Site entry() {
        return entry;
    }

    /** The method, or else a local that the function itself declares; null when there is neither. */
    public Element neighbour() {
        return neighbour;
    }

    /** The IR's point before a statement, or at the end of a block when that is null. Null when it has none. */
    public List<Integer> pointAt(Tree block, Tree statement) {
        return statement == null ? ends.get(block) : starts.get(statement);
    }

    /** The IR variable for a local or for its length, or null. */
    public Integer numberOf(Element element, boolean isLength) {
        for (Map.Entry<Integer, Local> entry : locals.entrySet()) {
            if (entry.getValue().element() == element && entry.getValue().isLength() == isLength) {
                return entry.getKey();
            }
        }
        return null;
    }

    /** Null for a variable that no check may read. */
    public Local local(int variable) {
        return locals.get(variable);
    }
}

package holdfast.javac.splice;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.WhileLoopTree;
import holdfast.javac.suggest.Accessors;
import javax.lang.model.element.TypeElement;

/** Says whether code can go into or before a loop of one function without showing in its class file's names. */
record LoopRules(Accessors accessors, TypeElement owner, int capturedLocals) {
    static ExpressionTree conditionOf(Tree loop) {
        if (loop instanceof ForLoopTree counted) {
            return counted.getCondition();
        }
        if (loop instanceof DoWhileLoopTree repeated) {
            return repeated.getCondition();
        }
        return loop instanceof WhileLoopTree tested ? tested.getCondition() : null;
    }

    /** A check at the head moves a test that comes first into the body, which javac translates after a for's steps. */
    boolean canEnter(Tree loop) {
        boolean swapsAccessors = loop instanceof ForLoopTree counted
                && usesAccessor(counted.getCondition())
                && counted.getUpdate().stream().anyMatch(this::usesAccessor);
        return loop instanceof DoWhileLoopTree
                || !swapsAccessors && !Room.of(conditionOf(loop)).hasNumberedParts();
    }

    private boolean usesAccessor(Tree code) {
        return accessors.areUsedBy(code, owner);
    }

    /**
     * Code before a for-each runs before its expression, which must therefore do nothing. Code before a while or do
     * shares a new block with it, which would end the scope of a binding that outlives the loop.
     */
    boolean canPrecede(Tree loop) {
        boolean hasEffects =
                loop instanceof EnhancedForLoopTree each && each.getExpression().getKind() != Tree.Kind.IDENTIFIER;
        return capturedLocals <= 1 && !hasEffects && !Room.of(conditionOf(loop)).hasNumberedParts();
    }
}

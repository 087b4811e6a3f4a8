package holdfast.javac.suggest;

import static holdfast.javac.lower.Survey.withoutParentheses;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.InstanceOfTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Spells a condition for a plain assert, which has no handler around it, so that it holds wherever it would have
 * thrown: {@code a.length > 0} becomes {@code a == null || a.length > 0}. Tests that it already makes are not repeated.
 */
final class Guards {
    /** A comparison's operator, that with the operands swapped, and the kind of its negation. */
    private record Comparison(String operator, String mirrored, Tree.Kind negation) {}

    private static final Map<Tree.Kind, Comparison> COMPARISONS = Map.of(
            Tree.Kind.EQUAL_TO, new Comparison(" == ", " == ", Tree.Kind.NOT_EQUAL_TO),
            Tree.Kind.NOT_EQUAL_TO, new Comparison(" != ", " != ", Tree.Kind.EQUAL_TO),
            Tree.Kind.LESS_THAN, new Comparison(" < ", " > ", Tree.Kind.GREATER_THAN_EQUAL),
            Tree.Kind.GREATER_THAN_EQUAL, new Comparison(" >= ", " <= ", Tree.Kind.LESS_THAN),
            Tree.Kind.GREATER_THAN, new Comparison(" > ", " < ", Tree.Kind.LESS_THAN_EQUAL),
            Tree.Kind.LESS_THAN_EQUAL, new Comparison(" <= ", " >= ", Tree.Kind.GREATER_THAN));

    private final Hazards hazards;
    private boolean hasAdded;

    Guards(Hazards hazards) {
        this.hazards = hazards;
    }

    /** Null when it cannot throw as it stands. Throws a {@link Rejection} when no test would make it safe. */
    String around(ExpressionTree condition) {
        hasAdded = false;
        String spelled = disjunction(condition, new HashSet<>());
        return hasAdded ? spelled : null;
    }

    /** The set holds the tests that are known to be false when this part is reached. */
    private String disjunction(ExpressionTree tree, Set<String> outer) {
        Set<String> excluded = new HashSet<>(outer);
        List<String> parts = new ArrayList<>();
        for (ExpressionTree part : operandsOf(tree, Tree.Kind.CONDITIONAL_OR)) {
            List<ExpressionTree> conjuncts = operandsOf(part, Tree.Kind.CONDITIONAL_AND);
            parts.addAll(conjunction(conjuncts, new HashSet<>(excluded), excluded));
            if (conjuncts.size() == 1) {
                learn(part, false, excluded);
            }
        }
        return String.join(" || ", parts);
    }

    /** Returns alternatives. A guard excuses all that follows it, since that may rely on the operand which it skips. */
    private List<String> conjunction(List<ExpressionTree> conjuncts, Set<String> excluded, Set<String> afterwards) {
        ExpressionTree first = conjuncts.get(0);
        List<String> alternatives = new ArrayList<>();
        String spelled = first.getKind() == Tree.Kind.CONDITIONAL_EXPRESSION ? "(" + first + ")" : first.toString();
        if (withoutParentheses(first).getKind() == Tree.Kind.CONDITIONAL_OR) {
            spelled = "(" + disjunction(first, excluded) + ")";
        } else {
            hazards.of(first).stream().filter(excluded::add).forEach(alternatives::add);
            afterwards.addAll(alternatives);
            hasAdded |= !alternatives.isEmpty();
            learn(first, true, excluded);
        }
        if (conjuncts.size() > 1) {
            List<String> rest = conjunction(conjuncts.subList(1, conjuncts.size()), excluded, new HashSet<>());
            spelled += " && " + (rest.size() == 1 ? rest.get(0) : "(" + String.join(" || ", rest) + ")");
        }
        alternatives.add(spelled);
        return alternatives;
    }

    private static List<ExpressionTree> operandsOf(ExpressionTree tree, Tree.Kind operator) {
        List<ExpressionTree> operands = new ArrayList<>();
        if (withoutParentheses(tree) instanceof BinaryTree binary && binary.getKind() == operator) {
            operands.addAll(operandsOf(binary.getLeftOperand(), operator));
            operands.addAll(operandsOf(binary.getRightOperand(), operator));
        } else {
            operands.add(tree);
        }
        return operands;
    }

    private static void learn(ExpressionTree test, boolean outcome, Set<String> excluded) {
        ExpressionTree bare = withoutParentheses(test);
        if (bare.getKind() == Tree.Kind.LOGICAL_COMPLEMENT) {
            learn(((UnaryTree) bare).getExpression(), !outcome, excluded);
        } else if (bare instanceof InstanceOfTree membership && outcome) {
            excluded.add(membership.getExpression() + " == null");
            excluded.add("!(" + membership + ")");
        } else if (bare instanceof BinaryTree binary && COMPARISONS.containsKey(binary.getKind())) {
            Comparison own = COMPARISONS.get(binary.getKind());
            Comparison untrue = outcome ? COMPARISONS.get(own.negation()) : own;
            excluded.add(binary.getLeftOperand() + untrue.operator() + binary.getRightOperand());
            excluded.add(binary.getRightOperand() + untrue.mirrored() + binary.getLeftOperand());
        }
    }
}

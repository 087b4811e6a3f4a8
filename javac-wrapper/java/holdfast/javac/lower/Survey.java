package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** What a tree declares, assigns and mentions, found before it is lowered. */
public final class Survey extends TreeScanner<Void, Tree> {
    final List<Tree> loops = new ArrayList<>();
    final List<Tree> asserts = new ArrayList<>();

    /** The local variables that are assigned other than by their declaration. */
    final Set<Element> reassigned = new HashSet<>();

    /** Some local that the tree declares outside its lambdas and classes, or null. */
    Element firstOwnLocal;

    private final Set<Element> declared = new HashSet<>();
    private final Set<Element> mentioned = new LinkedHashSet<>();
    private final Set<Element> newArrays = new HashSet<>();
    private final Set<Element> leaked = new HashSet<>();
    private int nesting;

    private Survey() {}

    public static Survey of(Tree tree) {
        Survey survey = new Survey();
        survey.scan(tree, tree);
        return survey;
    }

    public static Survey of(Function function) {
        Survey survey = of(function.body());
        for (VariableTree parameter : function.parameters()) {
            survey.declared.add(elementOf(parameter));
            survey.firstOwnLocal = elementOf(parameter);
        }
        return survey;
    }

    /** The locals of enclosing functions, in the order in which javac captures them. */
    public List<Element> captured() {
        List<Element> captured = new ArrayList<>(mentioned);
        captured.removeAll(declared);
        return captured;
    }

    public boolean assignsLocals() {
        return !reassigned.isEmpty();
    }

    public boolean assigns(Element local) {
        return reassigned.contains(local);
    }

    /** Whether a local holds a new array that no other variable, method or thread can reach. */
    boolean isPrivateArray(Element local) {
        return newArrays.contains(local) && !reassigned.contains(local) && !leaked.contains(local);
    }

    public static boolean isLocal(Element element) {
        if (element == null) {
            return false;
        }
        ElementKind kind = element.getKind();
        return kind == ElementKind.LOCAL_VARIABLE
                || kind == ElementKind.PARAMETER
                || kind == ElementKind.EXCEPTION_PARAMETER
                || kind == ElementKind.RESOURCE_VARIABLE
                || kind == ElementKind.BINDING_VARIABLE;
    }

    public static ExpressionTree withoutParentheses(ExpressionTree tree) {
        ExpressionTree inner = tree;
        while (inner instanceof ParenthesizedTree parenthesized) {
            inner = parenthesized.getExpression();
        }
        return inner;
    }

    @Override
    public Void scan(Tree tree, Tree parent) {
        if (tree == null) {
            return null;
        }
        Tree.Kind kind = tree.getKind();
        boolean isNested = kind == Tree.Kind.LAMBDA_EXPRESSION || tree instanceof ClassTree;
        note(tree, kind, parent);
        nesting += isNested ? 1 : 0;
        tree.accept(this, tree);
        nesting -= isNested ? 1 : 0;
        return null;
    }

    private void note(Tree tree, Tree.Kind kind, Tree parent) {
        switch (kind) {
            case FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP -> addOwn(loops, tree);
            case ASSERT -> addOwn(asserts, tree);
            case VARIABLE -> noteDeclaration((VariableTree) tree);
            case IDENTIFIER -> noteMention((IdentifierTree) tree, parent);
            case ASSIGNMENT -> noteAssignment(((AssignmentTree) tree).getVariable());
            case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> noteAssignment(
                    ((UnaryTree) tree).getExpression());
            default -> {
                if (tree instanceof CompoundAssignmentTree compound) {
                    noteAssignment(compound.getVariable());
                }
            }
        }
    }

    private void addOwn(List<Tree> list, Tree tree) {
        if (nesting == 0) {
            list.add(tree);
        }
    }

    private void noteDeclaration(VariableTree tree) {
        declared.add(elementOf(tree));
        if (firstOwnLocal == null && nesting == 0 && elementOf(tree).getKind() == ElementKind.LOCAL_VARIABLE) {
            firstOwnLocal = elementOf(tree);
        }
        if (tree.getInitializer() instanceof NewArrayTree) {
            newArrays.add(elementOf(tree));
        }
    }

    private void noteAssignment(ExpressionTree target) {
        if (withoutParentheses(target) instanceof IdentifierTree name && isLocal(elementOf(name))) {
            reassigned.add(elementOf(name));
        }
    }

    private void noteMention(IdentifierTree name, Tree parent) {
        Element element = elementOf(name);
        if (!isLocal(element) || constantOf(name) != null) {
            return;
        }
        mentioned.add(element);
        boolean staysHere = parent instanceof ArrayAccessTree
                || parent instanceof EnhancedForLoopTree
                || parent.getKind() == Tree.Kind.RETURN
                || parent instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals("length");
        if (nesting > 0 || !staysHere) {
            leaked.add(element);
        }
    }
}

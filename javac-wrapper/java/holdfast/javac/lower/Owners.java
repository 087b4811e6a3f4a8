package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/**
 * Finds the locals that own a new list or builder: nothing else gets a reference to it, or to a view of it. No other
 * thread or callback can then change it, and its class is known.
 */
final class Owners extends TreeScanner<Void, Void> {
    private static final Set<String> CLASSES = Set.of(
            "java.util.ArrayList",
            "java.util.ArrayDeque",
            "java.util.LinkedList",
            "java.util.Stack",
            "java.util.HashMap",
            "java.util.HashSet",
            "java.util.Random",
            "java.lang.StringBuilder");

    /** In those classes, these neither give away the receiver nor return it. */
    private static final Set<String> DISCREET_METHODS = Set.of(("add addFirst addLast charAt clear contains containsKey"
                    + " empty get getOrDefault put putIfAbsent"
                    + " getFirst getLast indexOf isEmpty length nextBoolean nextInt nextLong offer peek poll pop push"
                    + " remove removeFirst removeLast set setCharAt setLength size substring toString")
            .split(" "));

    private static final Set<String> CHAINING_METHODS =
            Set.of("append", "appendCodePoint", "delete", "deleteCharAt", "insert", "reverse");

    private final Map<Element, TypeElement> created = new HashMap<>();
    private final Set<Element> leaked = new HashSet<>();
    private final List<Tree> path = new ArrayList<>();
    private int nesting;

    Owners(Tree body) {
        scan(body, null);
    }

    /** The class of the object that the local owns, or null. */
    TypeElement classOwnedBy(Element local) {
        return leaked.contains(local) ? null : created.get(local);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        int step = tree.getKind() == Tree.Kind.LAMBDA_EXPRESSION || tree instanceof ClassTree ? 1 : 0;
        nesting += step;
        path.add(tree);
        tree.accept(this, null);
        path.remove(path.size() - 1);
        nesting -= step;
        return null;
    }

    @Override
    public Void visitVariable(VariableTree tree, Void unused) {
        if (tree.getInitializer() instanceof NewClassTree creation
                && creation.getClassBody() == null
                && elementOf(creation).getEnclosingElement() instanceof TypeElement type
                && CLASSES.contains(type.getQualifiedName().toString())) {
            created.put(elementOf(tree), type);
        }
        return super.visitVariable(tree, null);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        if (Survey.isLocal(elementOf(tree)) && (nesting > 0 || !staysHere(path.size() - 1))) {
            leaked.add(elementOf(tree));
        }
        return null;
    }

    /** Whether the value of the expression at that depth goes nowhere else while the function runs. */
    private boolean staysHere(int depth) {
        Tree parent = depth > 0 ? path.get(depth - 1) : null;
        if (parent instanceof MemberSelectTree select
                && depth > 1
                && path.get(depth - 2) instanceof MethodInvocationTree call
                && call.getMethodSelect() == select) {
            String name = select.getIdentifier().toString();
            boolean isChain =
                    CHAINING_METHODS.contains(name) && Types.isOfClass(typeOf(call), "java.lang.StringBuilder");
            return DISCREET_METHODS.contains(name) || isChain && staysHere(depth - 2);
        }
        return parent != null
                && switch (parent.getKind()) {
                    case EXPRESSION_STATEMENT, ENHANCED_FOR_LOOP, RETURN -> true;
                    default -> false;
                };
    }
}

package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.declaredBy;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;

/**
 * What the syntax of a whole compilation says of its getters, overriding methods and static initialisers. javac types
 * one class at a time and then destroys its tree, so other classes can be judged by their syntax alone, and only at the
 * start.
 */
public final class ParsedSources {
    /**
     * A method with a body, which may override another.
     *
     * @param owner null in a local or anonymous class, which has no symbol yet
     * @param hasParents whether its class extends or implements something
     */
    record Definition(Element method, int arity, TypeElement owner, boolean hasParents, boolean isQuiet) {}

    private final List<CompilationUnitTree> unread = new ArrayList<>();
    private final Map<String, List<Definition>> definitions = new HashMap<>();
    private final Set<Element> getters = new HashSet<>();
    private final Set<Element> classes = new HashSet<>();
    private final Set<Element> quietlyInitialised = new HashSet<>();

    /** Costs nothing until {@link #read} is called. */
    public void add(CompilationUnitTree file) {
        unread.add(file);
    }

    void read() {
        for (CompilationUnitTree file : unread) {
            new Reader().scan(file.getTypeDecls(), null);
        }
        unread.clear();
    }

    boolean has(TypeElement type) {
        return classes.contains(type);
    }

    boolean isGetter(Element method) {
        return getters.contains(method);
    }

    boolean isQuietlyInitialised(TypeElement type) {
        return quietlyInitialised.contains(type);
    }

    /** The definitions that a call of that name may reach on a receiver of that class, or of a subclass. */
    List<Definition> reachable(String name, int arity, TypeElement receiver) {
        return definitions.getOrDefault(name, List.of()).stream()
                .filter(definition -> definition.arity() == arity && mayServe(definition, receiver))
                .toList();
    }

    /** What a local class extends is not known yet, so it may be anything. */
    private static boolean mayServe(Definition definition, TypeElement receiver) {
        if (definition.owner() != null) {
            return Members.inherits(definition.owner(), receiver) || Members.inherits(receiver, definition.owner());
        }
        return definition.hasParents() || Members.nameOf(receiver).equals("java.lang.Object");
    }

    /** The argument is the name after {@code new}, for the body of an anonymous class. */
    private final class Reader extends TreeScanner<Void, Tree> {
        private int methodDepth;

        @Override
        public Void visitNewClass(NewClassTree tree, Tree unused) {
            scan(tree.getEnclosingExpression(), null);
            scan(tree.getArguments(), null);
            return scan(tree.getClassBody(), tree.getIdentifier());
        }

        @Override
        public Void visitClass(ClassTree tree, Tree instantiated) {
            boolean isLocal = instantiated != null || methodDepth > 0;
            TypeElement type = isLocal ? null : (TypeElement) declaredBy(tree);
            boolean hasParents = instantiated != null
                    || tree.getExtendsClause() != null
                    || !tree.getImplementsClause().isEmpty();
            if (type != null) {
                note(type, tree);
            }
            for (Tree member : tree.getMembers()) {
                if (member instanceof MethodTree method && method.getBody() != null) {
                    note(method, tree, type, hasParents);
                }
                int step = isLocal || !(member instanceof ClassTree) ? 1 : 0;
                methodDepth += step;
                scan(member, null);
                methodDepth -= step;
            }
            return null;
        }

        private void note(TypeElement type, ClassTree tree) {
            classes.add(type);
            if (Syntax.initialisesQuietly(tree)) {
                quietlyInitialised.add(type);
            }
        }

        private void note(MethodTree method, ClassTree ownerTree, TypeElement owner, boolean hasParents) {
            Element symbol = declaredBy(method);
            if (symbol instanceof ExecutableElement && Syntax.isGetter(method, ownerTree)) {
                getters.add(symbol);
            }
            Definition definition =
                    new Definition(symbol, method.getParameters().size(), owner, hasParents, Syntax.isQuiet(method));
            definitions
                    .computeIfAbsent(method.getName().toString(), unused -> new ArrayList<>())
                    .add(definition);
        }
    }
}

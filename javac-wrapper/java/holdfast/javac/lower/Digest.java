package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ContinueTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * A number that is equal only for code that does the same, by which a comparison tells that a function has not changed.
 * It covers every tree with its type and with what its name resolves to, and not the names of locals, modifiers that
 * javac alone reads, or the layout of the text.
 */
final class Digest extends TreeScanner<Void, Void> {
    private static final long FNV_START = 0xcbf29ce484222325L;
    private static final long FNV_PRIME = 0x100000001b3L;

    private final Symbols symbols;
    private final Map<Element, Integer> locals = new LinkedHashMap<>();
    private final List<Element> captured = new ArrayList<>();
    private long hash = FNV_START;

    Digest(Symbols symbols) {
        this.symbols = symbols;
    }

    /** Nothing tells what a lambda captures but the names. */
    static String ofFunction(Function function, Symbols symbols) {
        Digest digest = new Digest(symbols);
        digest.add(signatureOf(function, symbols));
        digest.scan(function.parameters(), null);
        digest.scan(function.body(), null);
        if (function.declaration() instanceof VariableTree field) {
            digest.add(field.getName());
        }
        if (function.method() != null && function.method().getKind() == ElementKind.CONSTRUCTOR) {
            digest.addInitialisers(function);
        }
        digest.captured.forEach(local -> digest.add(local.getSimpleName()));
        return digest.text();
    }

    static String signatureOf(Function function, Symbols symbols) {
        Digest digest = new Digest(symbols);
        ExecutableElement method = function.method();
        function.parameters()
                .forEach(parameter -> digest.addType(elementOf(parameter).asType()));
        digest.addType(method == null ? typeOf(function.declaration()) : method.getReturnType());
        if (method != null) {
            digest.addModifiers(method);
            digest.addOverridden(method);
        }
        return digest.text();
    }

    /** What a constructor runs after {@code super(…)}. */
    void addInitialisers(Function constructor) {
        for (Tree member : constructor.ownerTree().getMembers()) {
            if (member instanceof BlockTree block && !block.isStatic()) {
                scan(block, null);
            } else if (member instanceof VariableTree field
                    && field.getInitializer() != null
                    && !elementOf(field).getModifiers().contains(Modifier.STATIC)) {
                scan(field, null);
            }
        }
    }

    /** The locals that the trees use and do not declare, in the order in which the digest numbers them. */
    List<Element> captured() {
        return captured;
    }

    String text() {
        return Long.toHexString(hash);
    }

    void add(Object word) {
        String text = String.valueOf(word);
        hash = (hash ^ text.length()) * FNV_PRIME;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * FNV_PRIME;
        }
    }

    private void addType(TypeMirror type) {
        boolean isOfValue = type != null && type.getKind() != TypeKind.EXECUTABLE && type.getKind() != TypeKind.PACKAGE;
        add(isOfValue ? symbols.nameOf(type) : "");
    }

    private void addModifiers(Element element) {
        add(element.getModifiers().contains(Modifier.STATIC));
        add(element.getModifiers().contains(Modifier.SYNCHRONIZED));
        add(element.getModifiers().contains(Modifier.VOLATILE));
    }

    /** Under another name a method may override nothing, unless its supertype's is the project's and follows suit. */
    private void addOverridden(ExecutableElement method) {
        List<String> overridden = symbols.overriddenBy(method);
        add(overridden.isEmpty());
        add(overridden.stream().anyMatch(name -> name.startsWith("java.")) ? method.getSimpleName() : "");
    }

    private void addElement(Tree tree) {
        Element element = elementOf(tree);
        if (element != null && Survey.isLocal(element)) {
            if (!locals.containsKey(element) && tree.getKind() != Tree.Kind.VARIABLE) {
                captured.add(element);
            }
            locals.putIfAbsent(element, locals.size());
            add(locals.get(element));
        } else if (element instanceof VariableElement || element instanceof ExecutableElement) {
            add(element.getEnclosingElement() instanceof TypeElement owner ? symbols.nameOf(owner.asType()) : "");
            add(element instanceof ExecutableElement method ? symbols.descriptorOf(method) : element.getSimpleName());
            addModifiers(element);
        }
    }

    /** What is no subtree. */
    private void addDetail(Tree tree) {
        switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT, MEMBER_REFERENCE, NEW_CLASS, VARIABLE -> addElement(tree);
            case METHOD -> addElement((MethodTree) tree);
            case BREAK -> add(((BreakTree) tree).getLabel());
            case CONTINUE -> add(((ContinueTree) tree).getLabel());
            case LABELED_STATEMENT -> add(((LabeledStatementTree) tree).getLabel());
            case CASE -> add(((CaseTree) tree).getCaseKind());
            case BLOCK -> add(((BlockTree) tree).isStatic());
            default -> add(tree instanceof LiteralTree literal ? literal.getValue() : "");
        }
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree instanceof ParenthesizedTree parenthesized) {
            return scan(parenthesized.getExpression(), null);
        }
        if (tree == null || tree.getKind() == Tree.Kind.MODIFIERS) {
            add("none");
            return null;
        }
        addType(typeOf(tree));
        if (constantOf(tree) != null && tree.getKind() != Tree.Kind.VARIABLE) {
            add(constantOf(tree));
            return null;
        }
        add(tree.getKind());
        addDetail(tree);
        tree.accept(this, null);
        add("end");
        return null;
    }

    @Override
    public Void scan(Iterable<? extends Tree> trees, Void unused) {
        super.scan(trees, null);
        add(trees == null ? "no list" : "end of list");
        return null;
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.internal.JavacInternals;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** What a project needs to know of a function besides its body: who can call it, and what it declares. */
final class Traits {
    private static final Pattern THROWS = Pattern.compile("@(?:throws|exception)[\\s*]+(?:[\\w.]*\\.)?(\\w+)");

    private final Elements elements;
    private final Symbols symbols;
    private final Map<ClassTree, Boolean> initialisers = new IdentityHashMap<>();

    Traits(Elements elements, Symbols symbols) {
        this.elements = elements;
        this.symbols = symbols;
    }

    void describe(Function function, Map<String, Object> json) {
        ExecutableElement method = function.method();
        json.put("internal", method == null || isHidden(method) || makesNoObject(method));
        if (method == null) {
            return;
        }
        json.put("constructor", method.getKind() == ElementKind.CONSTRUCTOR);
        json.put("receiver", Lowering.hasSelf(method));
        json.put("replaceable", method.getKind() == ElementKind.METHOD && !function.isFinal());
        json.put("overrides", symbols.overriddenBy(method));
        json.put("initialiser", runsCodeAtFirstUse(function.ownerTree()));
        json.put("documented", documentedFailures(method));
        json.put("slices", Slices.of(function));
    }

    boolean runsCodeAtFirstUse(ClassTree type) {
        return initialisers.computeIfAbsent(type, this::hasInitialiser);
    }

    /** A run must not start from an object that cannot exist, or that users are told not to make. */
    private boolean makesNoObject(ExecutableElement method) {
        return method.getKind() == ElementKind.CONSTRUCTOR
                && (method.getEnclosingElement().getModifiers().contains(Modifier.ABSTRACT)
                        || elements.isDeprecated(method));
    }

    /** Whether no user of the class can name it. */
    private static boolean isHidden(Element member) {
        if (member instanceof TypeElement type && type.getNestingKind() != NestingKind.MEMBER) {
            return type.getNestingKind() != NestingKind.TOP_LEVEL;
        }
        return member.getModifiers().contains(Modifier.PRIVATE) || isHidden(member.getEnclosingElement());
    }

    /** A failure that the Javadoc announces is the caller's to avoid. */
    private Map<String, Object> documentedFailures(ExecutableElement method) {
        Map<String, Object> preconditions = new TreeMap<>();
        String comment = elements.getDocComment(method);
        Matcher tag = THROWS.matcher(comment == null ? "" : comment);
        while (tag.find()) {
            String thrown = tag.group(1);
            Failures.EXCEPTIONS.forEach((kind, exception) -> {
                if (thrown.endsWith(exception.substring(exception.lastIndexOf('.') + 1))) {
                    preconditions.put(kind, "callers avoid the documented " + thrown);
                }
            });
        }
        return preconditions;
    }

    /** Whether the class's first use may do more than give values to its own static fields. */
    private boolean hasInitialiser(ClassTree tree) {
        TypeElement type = (TypeElement) elementOf(tree);
        List<TypeElement> ancestry = symbols.ancestryOf(type);
        boolean has = !ancestry.stream().skip(1).allMatch(Symbols::isOfJdk);
        for (Tree member : tree.getMembers()) {
            has |= member instanceof BlockTree block && block.isStatic();
            has |= member instanceof VariableTree field
                    && elementOf(field).getModifiers().contains(Modifier.STATIC)
                    && !isPlainData(field.getInitializer());
        }
        return has;
    }

    private static boolean isPlainData(Tree initializer) {
        boolean[] isPlain = {true};
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree == null || JavacInternals.constantOf(tree) != null) {
                    return null;
                }
                switch (tree.getKind()) {
                    case NEW_ARRAY -> tree.accept(this, null);
                    case PRIMITIVE_TYPE, ARRAY_TYPE, NULL_LITERAL -> {}
                    default -> isPlain[0] &=
                            elementOf(tree) instanceof TypeElement && tree.getKind() == Tree.Kind.IDENTIFIER;
                }
                return null;
            }
        }.scan(initializer, null);
        return isPlain[0];
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;

/** What decides a class's behaviour and lies in none of its functions, so that a comparison can tell of a change. */
final class ExactClasses {
    private static final Set<String> HARMLESS_ANNOTATIONS = Set.of("Deprecated", "FunctionalInterface", "SafeVarargs");

    private ExactClasses() {}

    /** By name, the class and its member classes. */
    static Map<String, Object> describe(ClassTree tree, Symbols symbols) {
        TypeElement type = (TypeElement) elementOf(tree);
        Set<String> supertypes = new TreeSet<>();
        symbols.ancestryOf(type).forEach(ancestor -> supertypes.add(symbols.nameOf(ancestor.asType())));
        Set<String> marks = new TreeSet<>();
        addMarks(type, "", marks);
        for (Element member : type.getEnclosedElements()) {
            if (!(member instanceof TypeElement)) {
                addMarks(member, member.getSimpleName().toString(), marks);
            }
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("supertypes", digestOf(supertypes, symbols));
        json.put("marks", digestOf(marks, symbols));
        json.put("order", initialisersOf(tree, symbols));

        Map<String, Object> classes = new LinkedHashMap<>();
        classes.put(type.getQualifiedName().toString(), json);
        for (Tree member : tree.getMembers()) {
            if (member instanceof ClassTree inner) {
                classes.putAll(describe(inner, symbols));
            }
        }
        return classes;
    }

    private static String digestOf(Set<String> words, Symbols symbols) {
        Digest digest = new Digest(symbols);
        words.forEach(digest::add);
        return digest.text();
    }

    /** What reflection and serialisation go by. */
    private static void addMarks(Element element, String name, Set<String> marks) {
        if (element.getModifiers().contains(Modifier.TRANSIENT)) {
            marks.add(name + " transient");
        }
        for (AnnotationMirror annotation : element.getAnnotationMirrors()) {
            Element type = annotation.getAnnotationType().asElement();
            Retention retention = type.getAnnotation(Retention.class);
            boolean isKept = retention != null && retention.value() == RetentionPolicy.RUNTIME;
            if (isKept && !HARMLESS_ANNOTATIONS.contains(type.getSimpleName().toString())) {
                marks.add(name + " " + annotation);
            }
        }
        if (element instanceof ExecutableElement method) {
            for (int i = 0; i < method.getParameters().size(); i++) {
                addMarks(method.getParameters().get(i), name + " " + i, marks);
            }
        }
    }

    /** The static ones that run, in their order. An enum's constants are among them. */
    private static List<String> initialisersOf(ClassTree tree, Symbols symbols) {
        List<String> names = new ArrayList<>();
        for (Tree member : tree.getMembers()) {
            if (member instanceof BlockTree block && block.isStatic()) {
                Digest digest = new Digest(symbols);
                digest.scan(block, null);
                names.add(digest.text());
            } else if (member instanceof VariableTree field
                    && field.getInitializer() != null
                    && elementOf(field).getModifiers().contains(Modifier.STATIC)
                    && (constantOf(field.getInitializer()) == null
                            || !elementOf(field).getModifiers().contains(Modifier.FINAL))) {
                names.add(field.getName().toString());
            }
        }
        return names;
    }
}

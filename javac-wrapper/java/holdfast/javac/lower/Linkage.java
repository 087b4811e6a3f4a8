package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;

/**
 * Lists the classes that a top-level class uses. Reflection can call any method with any arguments, and any library may
 * use it. So {@code prove --entry} may count the calls that it sees as all there are only when each of those classes is
 * in the program, or in a part of the JDK that calls nothing by its name.
 */
final class Linkage extends TreeScanner<Void, Void> {
    private static final Pattern PLAIN_CLASSES =
            Pattern.compile("java\\.(lang|lang\\.ref|io|math|nio|nio\\.(charset|file)|text|time(\\.\\w+)?"
                    + "|util|util\\.(concurrent(\\.\\w+)?|function|random|regex|stream|zip))\\.\\w+");
    private static final Pattern REFLECTING_CLASSES = Pattern.compile(
            ".*\\.(ClassLoader|Module\\w*|Runtime|Object(In|Out)put\\w*|ServiceLoader|\\w*ResourceBundle)");

    /** Enums, records and patterns name {@code Class} all the time, and these members of it reach nothing. */
    private static final Set<String> PLAIN_MEMBERS_OF_CLASS =
            Set.of("Class", "getName", "getSimpleName", "isInstance", "cast", "desiredAssertionStatus");

    final Set<String> imports = new TreeSet<>();
    final Set<String> exports = new TreeSet<>();

    void read(ClassTree topLevel) {
        exports.add(elementOf(topLevel).toString());
        scan(topLevel, null);
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        switch (tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT, MEMBER_REFERENCE -> noteUse(elementOf(tree));
            case METHOD -> {
                if (elementOf(tree).getModifiers().contains(Modifier.NATIVE)) {
                    imports.add("(native)");
                }
            }
            default -> {}
        }
        return tree.accept(this, null);
    }

    private void noteUse(Element used) {
        Element outermost = used;
        while (outermost != null && !(outermost.getEnclosingElement() instanceof PackageElement)) {
            outermost = outermost.getEnclosingElement();
        }
        if (outermost instanceof TypeElement type && !isPlain(type.toString(), used)) {
            imports.add(type.toString());
        }
    }

    private static boolean isPlain(String type, Element used) {
        String member = used.getSimpleName().toString();
        return switch (type) {
            case "java.lang.Class" -> PLAIN_MEMBERS_OF_CLASS.contains(member);
            case "java.lang.System" -> !member.startsWith("load");
            default -> PLAIN_CLASSES.matcher(type).matches()
                    && !REFLECTING_CLASSES.matcher(type).matches();
        };
    }
}

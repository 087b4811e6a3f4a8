package holdfast.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.internal.JavacInternals;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * javac copies the value of another class's constant into the class that uses it. So that class's record goes out of
 * date with the constant's file, as a C file's does with a header. This finds those files.
 */
final class ConstantSources {
    private final Map<String, File> filesByClass = new HashMap<>();

    void noteParsed(CompilationUnitTree source) {
        for (String name : Instrumenter.classesOf(source)) {
            filesByClass.put(name, fileOf(source));
        }
    }

    /** Absolute paths, sorted. A class that this run did not parse is looked for in the same tree of packages. */
    List<String> of(CompilationUnitTree source, ClassTree tree) {
        List<String> paths = new ArrayList<>();
        for (String name : ownersOfConstantsIn(tree)) {
            File beside = new File(topOfPackages(source), name.replace('.', '/') + ".java");
            File file = filesByClass.getOrDefault(name, beside);
            if (file.isFile()) {
                paths.add(file.getPath());
            }
        }
        return paths;
    }

    private static File fileOf(CompilationUnitTree source) {
        return new File(Instrumenter.pathOf(source));
    }

    private static File topOfPackages(CompilationUnitTree source) {
        Tree name = source.getPackageName();
        int depth = name == null ? 0 : name.toString().split("\\.").length;
        return new File(fileOf(source).getParentFile(), "../".repeat(depth));
    }

    private static Set<String> ownersOfConstantsIn(ClassTree tree) {
        Set<String> names = new TreeSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree name, Void unused) {
                addOwner(JavacInternals.elementOf(name), names);
                return null;
            }

            @Override
            public Void visitMemberSelect(MemberSelectTree name, Void unused) {
                addOwner(JavacInternals.elementOf(name), names);
                return super.visitMemberSelect(name, null);
            }
        }.scan(tree, null);
        return names;
    }

    private static void addOwner(Element named, Set<String> names) {
        if (!(named instanceof VariableElement field) || field.getConstantValue() == null) {
            return;
        }
        for (Element owner = field; owner != null; owner = owner.getEnclosingElement()) {
            if (owner instanceof TypeElement type && type.getEnclosingElement().getKind() == ElementKind.PACKAGE) {
                names.add(type.getQualifiedName().toString());
            }
        }
    }
}

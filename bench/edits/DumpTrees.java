import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Prints javac's attributed trees of the files named, for java_tree.py. Each line is a node: its depth, kind, start,
 * end, name, type and the number of the local variable that it declares or uses, with tabs between.
 */
final class DumpTrees {
    private final Trees trees;
    private final Map<Element, Integer> locals = new IdentityHashMap<>();
    private final StringBuilder out = new StringBuilder();

    private DumpTrees(Trees trees) {
        this.trees = trees;
    }

    public static void main(String[] files) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var manager = compiler.getStandardFileManager(null, null, StandardCharsets.ISO_8859_1);
        List<String> options = List.of("-proc:none", "-nowarn");
        var task = (JavacTask) compiler.getTask(null, manager, null, options, null, manager.getJavaFileObjects(files));
        var units = task.parse();
        task.analyze();
        DumpTrees dump = new DumpTrees(Trees.instance(task));
        for (CompilationUnitTree unit : units) {
            dump.print(new TreePath(unit), 0);
        }
        System.out.print(dump.out);
    }

    private static List<Tree> children(Tree tree) {
        List<Tree> found = new ArrayList<>();
        if (tree instanceof VariableTree variable) {
            found.add(variable.getInitializer());
        } else {
            tree.accept(
                    new TreeScanner<Void, Void>() {
                        @Override
                        public Void scan(Tree child, Void unused) {
                            found.add(child);
                            return null;
                        }
                    },
                    null);
        }
        found.removeIf(child -> child == null);
        return found;
    }

    private void printAll(TreePath parent, List<? extends Tree> children, int depth) {
        children.forEach(child -> print(new TreePath(parent, child), depth));
    }

    private void printPart(TreePath loop, List<? extends Tree> parts, int depth) {
        out.append(depth).append("\tPART\t0\t0\t\t\t\n");
        printAll(loop, parts, depth + 1);
    }

    private void print(TreePath path, int depth) {
        Tree tree = path.getLeaf();
        long start = trees.getSourcePositions().getStartPosition(path.getCompilationUnit(), tree);
        long end = trees.getSourcePositions().getEndPosition(path.getCompilationUnit(), tree);
        if (end < 0 && depth > 0) {
            return; // javac made it up, like a default constructor.
        }
        Element element = trees.getElement(path);
        boolean hasType = tree instanceof ExpressionTree || tree instanceof VariableTree;
        TypeMirror type = hasType ? trees.getTypeMirror(path) : null;
        boolean local = element instanceof VariableElement && !element.getKind().isField();
        out.append(String.join(
                        "\t",
                        "" + depth,
                        tree.getKind().name(),
                        "" + start,
                        "" + end,
                        element == null || element.getKind() == ElementKind.PACKAGE ? "" : element.getSimpleName(),
                        type == null ? "" : type.toString(),
                        local ? "" + locals.computeIfAbsent(element, key -> locals.size()) : ""))
                .append('\n');
        if (tree instanceof ForLoopTree loop) {
            printPart(path, loop.getInitializer(), depth + 1);
            printPart(path, loop.getCondition() == null ? List.of() : List.of(loop.getCondition()), depth + 1);
            printPart(path, loop.getUpdate(), depth + 1);
            printAll(path, List.of(loop.getStatement()), depth + 1);
        } else {
            printAll(path, children(tree), depth + 1);
        }
    }
}

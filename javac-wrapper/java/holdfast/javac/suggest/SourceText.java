package holdfast.javac.suggest;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import holdfast.javac.internal.JavacInternals;
import java.io.IOException;

/** A source file's characters, and where its trees lie in them. */
final class SourceText {
    private final CompilationUnitTree file;
    private final SourcePositions positions;
    private final String text;
    private final LineMap lines;

    SourceText(CompilationUnitTree file, SourcePositions positions) throws IOException {
        this.file = file;
        this.positions = positions;
        text = file.getSourceFile().getCharContent(true).toString();
        lines = JavacInternals.linesOf(file);
    }

    int startOf(Tree tree) {
        return (int) positions.getStartPosition(file, tree);
    }

    int endOf(Tree tree) {
        return (int) positions.getEndPosition(file, tree);
    }

    int lineAt(int position) {
        return (int) lines.getLineNumber(position);
    }

    String between(int start, int end) {
        return text.substring(start, end);
    }

    String of(Tree tree) {
        return between(startOf(tree), endOf(tree));
    }

    /** Whether a block stands in the file. Code that javac or a processor made has borrowed positions, or none. */
    boolean hasBraces(Tree block) {
        return text.startsWith("{", startOf(block)) && text.startsWith("}", endOf(block) - 1);
    }

    boolean hasBodyOf(MethodTree method) {
        Tree body = method.getBody();
        return body != null
                && hasBraces(body)
                && startOf(method) >= 0
                && startOf(method) < startOf(body)
                && endOf(method) == endOf(body)
                && of(method).indexOf('\0') < 0;
    }
}

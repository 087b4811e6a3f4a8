package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.IfTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/**
 * Finds parameters such as {@code (byte[] b, int off, int len)}, by which Java passes a part of an array or a String. A
 * method that never asks for the whole length leaves it to its caller that the part lies inside. One that asks has a
 * guard of its own, which may be wrong.
 */
final class Slices {
    private static final Pattern OFFSET = Pattern.compile("off|offset|from|start|pos|\\w+(Off|Offset|Start|Pos)");
    private static final Pattern LENGTH = Pattern.compile("len|length|count|\\w+(Len|Length|Count)");

    private Slices() {}

    /** For each, the positions of the whole length, the offset and the part's length among the IR's parameters. */
    static List<List<Integer>> of(Function function) {
        List<? extends VariableElement> parameters = function.method().getParameters();
        List<List<Integer>> slices = new ArrayList<>();
        int position = Lowering.hasSelf(function.method()) ? 1 : 0;
        for (int i = 0; i + 2 < parameters.size(); i++) {
            VariableElement whole = parameters.get(i);
            boolean hasLength = Types.hasLength(whole.asType());
            if (startsSlice(parameters, i) && !measuredIn(function.body()).contains(whole)) {
                slices.add(List.of(position + 1, position + 2, position + 3));
            }
            position += hasLength ? 2 : Types.of(whole.asType()) == null ? 0 : 1;
        }
        return slices;
    }

    /** Of parts that the method only trims to the whole, as with {@code Math.min}: it has no guard to reject them. */
    static List<VariableElement> unguardedOffsets(Function function) {
        List<? extends VariableElement> parameters = function.method().getParameters();
        List<VariableElement> offsets = new ArrayList<>();
        for (int i = 0; i + 2 < parameters.size(); i++) {
            VariableElement whole = parameters.get(i);
            if (startsSlice(parameters, i)
                    && measuredIn(function.body()).contains(whole)
                    && !isGuarded(function, whole)) {
                offsets.add(parameters.get(i + 1));
            }
        }
        return offsets;
    }

    private static boolean isGuarded(Function function, Element whole) {
        boolean[] isGuarded = {false};
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitIf(IfTree tree, Void unused) {
                isGuarded[0] |= measuredIn(tree.getCondition()).contains(whole);
                return super.visitIf(tree, null);
            }
        }.scan(function.body(), null);
        return isGuarded[0];
    }

    private static boolean startsSlice(List<? extends VariableElement> parameters, int first) {
        return Types.hasLength(parameters.get(first).asType())
                && isInt(parameters.get(first + 1), OFFSET)
                && isInt(parameters.get(first + 2), LENGTH);
    }

    private static boolean isInt(VariableElement parameter, Pattern name) {
        return parameter.asType().getKind() == TypeKind.INT
                && name.matcher(parameter.getSimpleName()).matches();
    }

    private static Set<Element> measuredIn(Tree code) {
        Set<Element> measured = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
                if (tree.getIdentifier().contentEquals("length")) {
                    measured.add(elementOf(tree.getExpression()));
                }
                return super.visitMemberSelect(tree, null);
            }
        }.scan(code, null);
        return measured;
    }
}

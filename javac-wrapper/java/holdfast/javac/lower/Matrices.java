package holdfast.javac.lower;

import com.sun.source.tree.ExpressionTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import holdfast.javac.ir.View.Trait;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/**
 * Links what is known of the lengths of an array's elements. Each {@code cells[i]} gives a reference of its own, so
 * without this nothing would tie {@code cells[i].length} in a loop's test to {@code cells[i][j]} in its body.
 */
final class Matrices {
    private final Lowering lowering;
    private final Code code;
    private final Map<Operand, Operand> columnsOfNew = new HashMap<>();
    private Rectangles ownRectangles;

    Matrices(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    private Variable columns() {
        View view = View.ofField(".columns", 0, "columns;").with(Trait.CONSTANT);
        return lowering.views.derived(IrType.U31, view, "@[0].length");
    }

    /** It overlaps the elements, so a store of any of them forgets it. */
    private Variable lengths() {
        return lowering.views.derived(
                IrType.U31, View.ofElements("", Long.BYTES, "Object[];").lengths(), null);
    }

    /** After {@code new T[a][b]…}, with those sizes. */
    void create(Value array, TypeMirror elementType, List<Operand> sizes) {
        if (!code.takesLinks()) {
            return;
        }
        if (sizes.size() == 1 && Types.isReference(elementType)) {
            code.link(() -> code.note("\\sparse", List.of(array.operand())));
        } else if (sizes.size() > 1) {
            List<Operand> operands = new ArrayList<>(List.of(array.operand(), new Constant(sizes.size())));
            operands.addAll(sizes);
            code.link(() -> code.note("\\rows", operands));
            columnsOfNew.put(array.operand(), sizes.get(1));
        }
    }

    /** After a value has gone into a variable, which the supplier reads. */
    void noteAssignment(Value value, Supplier<Operand> variable) {
        Operand count = columnsOfNew.get(value.operand());
        if (count != null) {
            code.link(() -> code.emit("store", columns(), count, variable.get(), true));
        }
    }

    void noteStore(Value array, Operand index, Value element) {
        if (element.length() != null && array.operand() instanceof Variable) {
            code.link(() -> code.emit("store", lengths(), element.length(), array.operand(), index, true));
        }
    }

    /** An element of the array that this expression gave. */
    Value load(ExpressionTree tree, Value array, Operand index, TypeMirror elementType) {
        Value element = lowering.views.load(array, index, elementType);
        if (code.takesLinks() && element.length() instanceof Variable length && array.operand() instanceof Variable) {
            Element variable = Types.isArray(elementType) ? Rectangles.variableOf(tree) : null;
            code.link(() -> relate(variable, array.operand(), index, new Slot((Variable) element.operand(), length)));
        }
        return element;
    }

    private void relate(Element variable, Operand array, Operand index, Slot row) {
        if (variable != null && lowering.unit.rectangles().isCertain(variable)) {
            code.note("\\fact", List.of(row.value()));
            code.assign("load", row.length(), columns(), array);
            return;
        }
        boolean isPresumed = variable != null && isTakenForRectangle(variable);
        Operand known = isPresumed
                ? code.compute("load", IrType.U31, columns(), array)
                : code.compute("load", IrType.U31, lengths(), array, index);
        code.note(isPresumed ? "\\rectangular" : "\\fact", List.of(code.compute("eq", IrType.U1, row.length(), known)));
    }

    private boolean isTakenForRectangle(Element variable) {
        if (ownRectangles == null) {
            ownRectangles = new Rectangles(lowering.function.body());
        }
        return lowering.unit.rectangles().isLikely(variable) || ownRectangles.isMeasuredByOneRow(variable);
    }
}

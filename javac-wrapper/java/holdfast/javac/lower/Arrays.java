package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Lowers the creation of arrays. */
final class Arrays {
    /** A longer array's initial elements are left arbitrary, since each one costs a store. */
    private static final int MOST_INITIAL_ELEMENTS = 32;

    private final Lowering lowering;

    Arrays(Lowering lowering) {
        this.lowering = lowering;
    }

    /** Gives a local its first value. Nothing else holds an array that is made for it. */
    void initialise(Element local, ExpressionTree initializer) {
        if (lowering.owners().classOwnedBy(local) != null) {
            lowering.at(initializer);
            lowering.calls.lower((NewClassTree) initializer, lowering.locals.slotOf(local));
            lowering.exits.mayThrow();
            return;
        }
        Value value = lowering.expressions.lowerAs(initializer, local.asType());
        if (initializer instanceof NewArrayTree && value.operand() instanceof Variable array) {
            array.markUnshared();
        }
        lowering.locals.write(local, value);
    }

    Value create(NewArrayTree tree) {
        if (tree.getInitializers() != null) {
            TypeMirror elementType = ((ArrayType) typeOf(tree)).getComponentType();
            List<Value> elements = new ArrayList<>();
            for (ExpressionTree initializer : tree.getInitializers()) {
                elements.add(lowering.values.snapshot(lowering.expressions.lowerAs(initializer, elementType)));
            }
            Value array = lowering.values.object(new Constant(elements.size()));
            if (elements.size() <= MOST_INITIAL_ELEMENTS) {
                lowering.views.fill(array, elementType, elements);
            }
            return array;
        }
        List<Value> dimensions = lowering.expressions.lowerAll(tree.getDimensions());
        lowering.at(tree);
        Value array =
                withLength(asInt(dimensions.get(0), typeOf(tree.getDimensions().get(0))));
        for (int i = 1; i < dimensions.size(); i++) {
            Operand size = asInt(dimensions.get(i), typeOf(tree.getDimensions().get(i)));
            lowering.failures.require("le", Constant.ZERO, size);
        }
        if (dimensions.size() == 1) {
            lowering.views.fill(array, ((ArrayType) typeOf(tree)).getComponentType(), List.of());
        }
        return array;
    }

    /** A new array with the elements of another, or the characters of a String. */
    Value copyOf(Value source, TypeMirror sourceType) {
        Value array = lowering.values.object(source.length());
        lowering.views.copy(array, source, sourceType);
        return array;
    }

    /** A new array or String. A negative length throws. */
    Value withLength(Operand length) {
        if (length instanceof Constant constant && constant.value() >= 0) {
            return lowering.values.object(length);
        }
        lowering.failures.require("le", Constant.ZERO, length);
        return lowering.values.object(lowering.code.compute("copy", IrType.U31, length));
    }

    /** An index or size, which may be boxed. */
    Operand asInt(Value value, TypeMirror type) {
        if (Types.isIntegral(type)) {
            return value.operand();
        }
        lowering.failures.requireNonNull(value);
        return lowering.values.unbox(value, type, IrType.I32);
    }
}

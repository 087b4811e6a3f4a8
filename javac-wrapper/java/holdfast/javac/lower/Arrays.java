package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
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
        List<Operand> sizes = new ArrayList<>(List.of(array.length()));
        for (int i = 1; i < dimensions.size(); i++) {
            Operand size = asInt(dimensions.get(i), typeOf(tree.getDimensions().get(i)));
            lowering.failures.requireSize(size);
            sizes.add(size);
        }
        if (dimensions.size() == 1) {
            lowering.views.fill(array, ((ArrayType) typeOf(tree)).getComponentType(), List.of());
        }
        lowering.matrices.create(array, ((ArrayType) typeOf(tree)).getComponentType(), sizes);
        return array;
    }

    /** What was loaded from a field, with its length if it has one. That of a final array may be known. */
    Value ofField(Element field, Variable loaded) {
        Code code = lowering.code;
        Integer known = lowering.unit.tableLength(field);
        if (known != null && field.getModifiers().contains(Modifier.STATIC)) {
            if (code.takesLinks() && isSetBeforeAnyCall(field)) {
                code.link(() -> code.note("\\fact", List.of(loaded)));
            }
            lowering.failures.presumeNonNull(loaded);
            return new Value(loaded, new Constant(known));
        }
        Value value = lowering.views.withLength(loaded, field.asType());
        if (known != null && value.length() instanceof Variable length) {
            code.link(() -> code.call(length, "\\final", List.of(new Constant(known), length), "approx", true));
        }
        return value;
    }

    private boolean isSetBeforeAnyCall(Element field) {
        Function function = lowering.function;
        return function.method() != null
                && function.owner().equals(field.getEnclosingElement())
                && !lowering.unit.traits.runsCodeAtFirstUse(function.ownerTree());
    }

    /** A new array with the elements of another, or the characters of a String. */
    Value copyOf(Value source, TypeMirror sourceType) {
        Value array = lowering.values.object(source.length());
        Code.Mark start = lowering.code.mark();
        lowering.views.copy(array, source, sourceType);
        if (source.length() == null) {
            lowering.code.link(
                    start,
                    () -> lowering.views.stateLength(new Value(array.operand(), lowering.values.lengthOf(source))));
            start = lowering.code.mark();
        }
        if (Types.isString(sourceType)) {
            lowering.code.link(
                    start,
                    () -> lowering.code.note("\\part", List.of(array.operand(), source.operand(), Constant.ZERO)));
        }
        return array;
    }

    /** A new array or String. A negative length throws. */
    Value withLength(Operand length) {
        if (length instanceof Constant constant && constant.value() >= 0) {
            return lowering.values.object(length);
        }
        lowering.failures.requireSize(length);
        return lowering.values.object(lowering.code.compute("copy", IrType.U31, length));
    }

    /** An index or size, which may be boxed. */
    Operand asInt(Value value, TypeMirror type) {
        if (Types.isIntegral(type)) {
            return value.operand();
        }
        lowering.failures.requireBox(value);
        return lowering.values.unbox(value, type, IrType.I32);
    }
}

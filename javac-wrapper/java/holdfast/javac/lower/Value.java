package holdfast.javac.lower;

import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;

/**
 * What an expression evaluates to.
 *
 * @param operand the number or reference; null for a float or no value
 * @param length the length of the array or String; null when nothing is known of it
 * @param elements the IR array that holds its elements, or null
 * @param heapVersion for elements reached through a field, the heap's version when the field was read; else STABLE
 */
record Value(Operand operand, Operand length, Variable elements, int heapVersion) {
    static final int STABLE = -1;
    static final Value NONE = new Value(null);

    Value(Operand operand) {
        this(operand, null);
    }

    Value(Operand operand, Operand length) {
        this(operand, length, null, STABLE);
    }
}

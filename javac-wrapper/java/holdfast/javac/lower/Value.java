package holdfast.javac.lower;

import holdfast.javac.ir.Operand;

/**
 * What an expression evaluates to.
 *
 * @param operand the number or reference; null for a float or no value
 * @param length the length of the array or String; null when nothing is known of it
 */
record Value(Operand operand, Operand length) {
    static final Value NONE = new Value(null);

    Value(Operand operand) {
        this(operand, null);
    }
}

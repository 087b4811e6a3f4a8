package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Variable;

/**
 * The IR variables that together hold one Java variable or intermediate result. A reference and its length are always
 * assigned together; the length of null is arbitrary.
 *
 * @param value null for a float
 * @param length null for a type without one
 */
record Slot(Variable value, Variable length) {
    Value read() {
        return new Value(value, length);
    }

    void write(Code code, Value source) {
        if (value == null) {
            return;
        }
        boolean nonNull = code.isNonNull(source.operand());
        code.assign("copy", value, source.operand());
        if (nonNull) {
            code.markNonNull(value);
        }
        if (length == null) {
            return;
        }
        if (source.length() == null) {
            code.assign("any", length, "approx");
        } else {
            code.assign("copy", length, source.length());
        }
    }
}

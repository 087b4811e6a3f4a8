package holdfast.javac.ir;

/** What a statement reads: a variable or a constant. */
public sealed interface Operand permits Variable, Constant {
    /** A variable's number, or a constant's decimal string. */
    Object toJson();
}

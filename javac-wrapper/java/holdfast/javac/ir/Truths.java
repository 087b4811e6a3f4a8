package holdfast.javac.ir;

/** Connectives that give 0 or 1. The engine takes a choice apart into conditions only if it is of comparisons. */
public final class Truths {
    private Truths() {}

    public static Variable of(Code code, Operand value) {
        return code.compute("ne", IrType.U1, value, Constant.ZERO);
    }

    public static Variable choose(Code code, Operand condition, Operand whenTrue, Operand whenFalse) {
        return of(code, code.compute("select", IrType.U1, condition, of(code, whenTrue), of(code, whenFalse)));
    }

    public static Variable implies(Code code, Operand condition, Operand consequence) {
        return choose(code, condition, consequence, Constant.ONE);
    }
}

package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import javax.lang.model.element.Modifier;

/** Models of the static methods of Math, Integer, Long and Character on integers. */
final class LibraryNumbers {
    private static final Constant MINUS_ONE = new Constant(-1);
    private static final Constant TWO = new Constant(2);

    private final Lowering lowering;
    private final Code code;

    LibraryNumbers(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    Value call(Library.Call call) {
        if (!isStaticOnIntegers(call)) {
            return null;
        }
        IrType type = Types.of(call.method().getReturnType());
        Operand result =
                switch (call.name()) {
                    case "min", "max" -> code.compute(call.name(), type, call.operand(0), call.operand(1));
                    case "abs" -> code.compute("abs", type, call.operand(0));
                    case "signum" -> sign(call.operand(0));
                    case "floorMod", "floorDiv" -> floored(call);
                    case "addExact" -> exact("add", type, call);
                    case "subtractExact" -> exact("sub", type, call);
                    case "multiplyExact" -> exact("mul", type, call);
                    case "toIntExact" -> intExact(call.operand(0));
                    case "bitCount", "numberOfLeadingZeros", "numberOfTrailingZeros" -> bitCount(call);
                    default -> null;
                };
        return result == null ? null : new Value(result);
    }

    Value callCharacter(Library.Call call) {
        if (!isStaticOnIntegers(call)) {
            return null;
        }
        if (call.name().equals("charCount")) {
            Constant firstOfTwo = new Constant(Character.MIN_SUPPLEMENTARY_CODE_POINT);
            Operand takesTwo = code.compute("ge", IrType.U1, call.operand(0), firstOfTwo);
            return new Value(code.compute("select", IrType.I32, takesTwo, TWO, Constant.ONE));
        }
        if (call.name().equals("digit")) {
            return Library.between(code, MINUS_ONE, new Constant(Character.MAX_RADIX - 1));
        }
        return lowering.values.unknown(call.method().getReturnType());
    }

    private static boolean isStaticOnIntegers(Library.Call call) {
        return call.method().getModifiers().contains(Modifier.STATIC) && call.isIntegral();
    }

    private Operand sign(Operand value) {
        Operand above = code.compute("gt", IrType.U1, value, Constant.ZERO);
        Operand below = code.compute("lt", IrType.U1, value, Constant.ZERO);
        Operand notBelow = code.compute("select", IrType.I32, above, Constant.ONE, Constant.ZERO);
        return code.compute("select", IrType.I32, below, MINUS_ONE, notBelow);
    }

    /** Truncating division is one too high when the remainder and the divisor differ in sign. */
    private Operand floored(Library.Call call) {
        IrType type = Types.of(call.parameter(0));
        Operand divisor = call.operand(1);
        lowering.failures.requireDivisor(divisor);
        Operand remainder = code.compute("rem", type, call.operand(0), divisor);
        Operand differs = code.compute(
                "select",
                IrType.U1,
                code.compute("lt", IrType.U1, divisor, Constant.ZERO),
                code.compute("gt", IrType.U1, remainder, Constant.ZERO),
                code.compute("lt", IrType.U1, remainder, Constant.ZERO));
        if (call.name().equals("floorDiv")) {
            return code.compute("sub", type, code.compute("div", type, call.operand(0), divisor), differs);
        }
        Operand correction = code.compute("select", type, differs, divisor, Constant.ZERO);
        Operand modulus = code.compute("add", type, remainder, correction);
        return lowering.values.narrow(modulus, Types.of(call.method().getReturnType()));
    }

    /** Only the int forms have a wider type to be exact in. */
    private Operand exact(String operation, IrType type, Library.Call call) {
        if (type != IrType.I32) {
            return null;
        }
        return intExact(code.compute(operation, IrType.I64, call.operand(0), call.operand(1)));
    }

    private Operand intExact(Operand wide) {
        lowering.failures.require("le", new Constant(Integer.MIN_VALUE), wide);
        lowering.failures.require("le", wide, new Constant(Integer.MAX_VALUE));
        return code.compute("copy", IrType.I32, wide);
    }

    private Operand bitCount(Library.Call call) {
        int bits = Types.of(call.parameter(0)) == IrType.I64 ? Long.SIZE : Integer.SIZE;
        return Library.between(code, Constant.ZERO, new Constant(bits)).operand();
    }
}

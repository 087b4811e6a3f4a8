package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** Models of String's methods. */
final class LibraryStrings {
    private static final Constant NOT_FOUND = new Constant(-1);

    /** The models of these only bound their results. With their rows, a run computes them. */
    private static final Set<String> WITH_ROWS = Set.of("indexOf", "lastIndexOf", "trim", "strip", "equals");

    private final Lowering lowering;
    private final Code code;

    LibraryStrings(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    Value call(Library.Call call) {
        if (call.method().getModifiers().contains(Modifier.STATIC)) {
            return null;
        }
        Code.Mark start = code.mark();
        Value result = model(call);
        if (result != null && WITH_ROWS.contains(call.name())) {
            lowering.links.call(start, call, result);
        }
        return result;
    }

    private Value model(Library.Call call) {
        Value string = call.receiver();
        return switch (call.name()) {
            case "length" -> new Value(lowering.values.lengthOf(string));
            case "isEmpty" -> new Value(code.compute("eq", IrType.U1, lowering.values.lengthOf(string), Constant.ZERO));
            case "charAt" -> charAt(string, call.operand(0));
            case "codePointAt" -> codePointAt(string, call.operand(0));
            case "substring" -> substring(call);
            case "toCharArray" -> lowering.arrays.copyOf(
                    string, call.method().getEnclosingElement().asType());
            case "indexOf", "lastIndexOf" -> search(call);
            case "trim", "strip" -> shortened(string);
            case "equals", "equalsIgnoreCase" -> new Value(code.approximate(IrType.U1));
            default -> null;
        };
    }

    private Value charAt(Value string, Operand index) {
        lowering.failures.requireIndex(index, lowering.values.lengthOf(string));
        return new Value(lowering.views.loadCharacter(string, index));
    }

    /** A supplementary code point takes two characters. */
    private Value codePointAt(Value string, Operand index) {
        Operand length = lowering.values.lengthOf(string);
        lowering.failures.requireIndex(index, length);
        Operand hasNext = code.compute("lt", IrType.U1, code.compute("add", IrType.U32, index, Constant.ONE), length);
        Constant anyPlane = new Constant(Character.MAX_CODE_POINT);
        Operand highest = code.compute("select", IrType.I32, hasNext, anyPlane, new Constant(Character.MAX_VALUE));
        return Library.between(code, Constant.ZERO, highest);
    }

    private Value substring(Library.Call call) {
        Operand end = lowering.values.lengthOf(call.receiver());
        if (call.arguments().size() == 2) {
            lowering.failures.requirePosition(call.operand(1), end);
            end = call.operand(1);
        }
        lowering.failures.requirePosition(call.operand(0), end);
        Value part = lowering.values.object(code.compute("sub", IrType.U31, end, call.operand(0)));
        code.link(() ->
                code.note("\\part", List.of(part.operand(), call.receiver().operand(), call.operand(0))));
        return part;
    }

    /** A match lies inside the string, on the side of the starting point that the search goes to. */
    private Value search(Library.Call call) {
        if (call.arguments().size() > 2) {
            return null;
        }
        Operand width = Constant.ONE;
        if (Types.isString(call.parameter(0))) {
            lowering.failures.requireNonNull(call.arguments().get(0));
            width = lowering.values.lengthOf(call.arguments().get(0));
        }
        Operand length = lowering.values.lengthOf(call.receiver());
        Operand found = code.approximate(IrType.U31);
        Operand fits = code.compute("le", IrType.U1, code.compute("add", IrType.U32, found, width), length);
        Operand isMatch = code.compute("select", IrType.U1, code.approximate(IrType.U1), fits, Constant.ZERO);
        if (call.arguments().size() == 2) {
            Operand from = call.operand(1);
            Operand isInRange = call.name().equals("indexOf")
                    ? code.compute("ge", IrType.U1, found, code.compute("min", IrType.I32, from, length))
                    : code.compute("le", IrType.U1, found, from);
            isMatch = code.compute("select", IrType.U1, isMatch, isInRange, Constant.ZERO);
        }
        return new Value(code.compute("select", IrType.I32, isMatch, found, NOT_FOUND));
    }

    private Value shortened(Value string) {
        Operand length =
                code.compute("min", IrType.U31, code.approximate(IrType.U31), lowering.values.lengthOf(string));
        return lowering.values.object(length);
    }
}

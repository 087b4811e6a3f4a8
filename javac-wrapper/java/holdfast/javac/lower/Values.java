package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.type.TypeMirror;

/** Makes and converts values: unknown ones, new objects, constants, casts, boxing and unboxing. */
final class Values {
    /** A run knows the letters of a literal that is no longer than this. */
    private static final int MOST_LETTERS = 16;

    private final Lowering lowering;
    private final Code code;

    Values(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    Value unknown(TypeMirror type) {
        IrType mapped = Types.of(type);
        return mapped == null ? Value.NONE : new Value(code.approximate(mapped));
    }

    /** Some object, which may or may not be one that another variable holds. */
    Value object(Operand length) {
        Variable reference = code.temporary(IrType.PTR);
        reference.hide();
        Value object = new Value(reference, length);
        renew(object);
        return object;
    }

    /** Puts some object in the value's variable. */
    void renew(Value object) {
        Variable reference = (Variable) object.operand();
        code.assign("any", reference, "input");
        code.emit("assume", reference);
        code.markNonNull(reference);
        lowering.views.create(object);
    }

    Value constant(Object constant, TypeMirror type) {
        if (constant instanceof String text) {
            Value string = object(new Constant(text.length()));
            if (!lowering.isThrowing && !text.isEmpty() && text.length() <= MOST_LETTERS) {
                code.link(() -> tellLetters(string.operand(), text));
            }
            return string;
        }
        return Types.isIntegral(type) ? new Value(new Constant(((Number) constant).longValue())) : Value.NONE;
    }

    private void tellLetters(Operand string, String text) {
        List<Operand> operands = new ArrayList<>(List.of(string));
        text.chars().forEach(letter -> operands.add(new Constant(letter)));
        code.note("\\letters", operands);
    }

    Operand lengthOf(Value value) {
        if (value.length() != null) {
            return value.length();
        }
        Code.Mark start = code.mark();
        Variable length = code.approximate(IrType.U31);
        if (value.operand() instanceof Variable) {
            code.link(start, () -> lowering.views.reloadLength(new Value(value.operand(), length)));
        }
        return length;
    }

    /** Temporaries for a result that several paths compute. */
    Slot slotFor(TypeMirror type) {
        IrType mapped = Types.of(type);
        Variable value = mapped == null ? null : code.temporary(mapped);
        return new Slot(value, Types.hasLength(type) ? code.temporary(IrType.U31) : null);
    }

    /** The same value in temporaries, where later assignments to its variable cannot reach it. */
    Value snapshot(Value value) {
        return new Value(snapshot(value.operand()), snapshot(value.length()));
    }

    private Operand snapshot(Operand operand) {
        if (!(operand instanceof Variable variable) || variable.name() == null) {
            return operand;
        }
        Variable copy = code.compute("copy", variable.type(), variable);
        if (code.isNonNull(variable)) {
            code.markNonNull(copy);
        }
        return copy;
    }

    /** Any of the language's conversions, but for the test of a reference cast. */
    Value convert(Value value, TypeMirror from, TypeMirror to) {
        if (Types.isString(from) && Types.isOfClass(to, "java.lang.CharSequence")) {
            code.link(() -> lowering.views.stateSequenceLength(value));
        }
        if (Types.isReference(to)) {
            lowering.casts.widen(value, from, to);
            return Types.isReference(from) ? value : box(value, from, to);
        }
        if (Types.isReference(from)) {
            lowering.failures.requireBox(value);
            return Types.isIntegral(to) ? new Value(unbox(value, from, Types.of(to))) : Value.NONE;
        }
        if (!Types.isIntegral(from) || !Types.isIntegral(to)) {
            return unknown(to);
        }
        return new Value(narrow(value.operand(), Types.of(to)));
    }

    /** A constant may be narrowed first, as in {@code Byte b = 3}. */
    private Value box(Value value, TypeMirror from, TypeMirror to) {
        Code.Mark start = code.mark();
        Value box = object(null);
        TypeMirror unboxed = lowering.unit.symbols.unboxed(to);
        if (Types.isIntegral(from)) {
            code.link(start, () -> boxInto(box, value.operand(), Types.isIntegral(unboxed) ? unboxed : from));
            lowering.lookups.noteBox(box, value.operand());
        }
        return box;
    }

    /** Inside a link. */
    void boxInto(Value box, Operand number, TypeMirror primitive) {
        String row = lowering.unit.symbols.boxOf(primitive) + ".valueOf(" + Types.keyOf(primitive) + ")";
        lowering.links.callRow(List.of(row), List.of(number), box.operand(), true);
        lowering.casts.classify(box.operand(), lowering.unit.symbols.boxed(primitive));
    }

    /** The number in a box that is not null, in a type that is wide enough. */
    Operand unbox(Value box, TypeMirror type, IrType to) {
        Code.Mark start = code.mark();
        Variable number = code.approximate(to);
        TypeMirror primitive = lowering.unit.symbols.unboxed(type);
        if (Types.isIntegral(primitive)) {
            String row = lowering.unit.symbols.boxOf(primitive) + "." + Types.keyOf(primitive) + "Value()";
            code.link(start, () -> lowering.links.callRow(List.of(row), List.of(box.operand()), number, true));
        }
        return number;
    }

    Operand narrow(Operand operand, IrType to) {
        if (operand instanceof Variable variable) {
            return Types.fits(variable.type(), to) ? variable : code.compute("copy", to, variable);
        }
        long value = ((Constant) operand).value();
        return switch (to) {
            case I8 -> new Constant((byte) value);
            case I16 -> new Constant((short) value);
            case U16 -> new Constant((char) value);
            case I32 -> new Constant((int) value);
            default -> operand;
        };
    }
}

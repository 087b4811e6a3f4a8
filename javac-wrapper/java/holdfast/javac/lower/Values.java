package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import javax.lang.model.type.TypeMirror;

/** Makes and converts values: unknown ones, new objects, constants, casts, boxing and unboxing. */
final class Values {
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
        Variable reference = code.compute("any", IrType.PTR, "input");
        reference.hide();
        code.emit("assume", reference);
        code.markNonNull(reference);
        Value object = new Value(reference, length);
        lowering.views.create(object);
        return object;
    }

    Value constant(Object constant, TypeMirror type) {
        if (constant instanceof String text) {
            return object(new Constant(text.length()));
        }
        return Types.isIntegral(type) ? new Value(new Constant(((Number) constant).longValue())) : Value.NONE;
    }

    Operand lengthOf(Value value) {
        return value.length() == null ? code.approximate(IrType.U31) : value.length();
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
        if (Types.isReference(to)) {
            return Types.isReference(from) ? value : object(null);
        }
        if (Types.isReference(from)) {
            lowering.failures.requireNonNull(value);
        }
        if (!Types.isIntegral(from) || !Types.isIntegral(to)) {
            return unknown(to);
        }
        return new Value(narrow(value.operand(), Types.of(to)));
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

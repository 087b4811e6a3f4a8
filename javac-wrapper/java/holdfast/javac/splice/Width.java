package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import holdfast.javac.internal.JavacInternals;
import java.util.Set;
import javax.lang.model.type.TypeKind;

/** An integer type of a plan, and how Java computes in it: i32 in an int, and every other one in a long. */
record Width(boolean isSigned, int bits) {
    private static final Set<String> NAMES = Set.of("i8", "i16", "i32", "i64", "u1", "u8", "u16", "u31", "u32", "u64");

    static Width named(String name) {
        if (!NAMES.contains(name)) {
            throw new Unspliceable("Java cannot compute in " + name);
        }
        return new Width(name.charAt(0) == 'i', Integer.parseInt(name.substring(1)));
    }

    /** Wraps any integer expression into this type. */
    ExpressionTree convert(JavacInternals javac, ExpressionTree number) {
        if (isSigned && bits == Integer.SIZE) {
            return as(javac, TypeKind.INT, number);
        }
        if (bits == Long.SIZE) {
            return as(javac, TypeKind.LONG, number);
        }
        if (isSigned) {
            return as(javac, TypeKind.LONG, as(javac, bits == Byte.SIZE ? TypeKind.BYTE : TypeKind.SHORT, number));
        }
        return javac.binary("BITAND", as(javac, TypeKind.LONG, number), javac.literal((1L << bits) - 1));
    }

    /** A number whose signed order is this type's order. */
    ExpressionTree ordered(JavacInternals javac, ExpressionTree number) {
        return dividesAsSigned() ? number : javac.binary("BITXOR", number, javac.literal(Long.MIN_VALUE));
    }

    /** False for u64, whose upper half is negative in a long. */
    boolean dividesAsSigned() {
        return isSigned || bits < Long.SIZE;
    }

    private static ExpressionTree as(JavacInternals javac, TypeKind kind, ExpressionTree number) {
        if (typeOf(number).getKind() == kind) {
            return number;
        }
        if (kind == TypeKind.INT && JavacInternals.constantOf(number) instanceof Long constant) {
            return javac.literal(constant.intValue());
        }
        return javac.cast(kind, number);
    }
}

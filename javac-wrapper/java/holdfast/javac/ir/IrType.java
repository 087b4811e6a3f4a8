package holdfast.javac.ir;

import java.util.Locale;

/** The IR types that Java needs. U31 is a length; U32 and U64 appear only inside unsigned shifts. */
public enum IrType {
    U1,
    I8,
    I16,
    U16,
    U31,
    I32,
    U32,
    I64,
    U64,
    PTR;

    private final String spelling = name().toLowerCase(Locale.ROOT);

    /** Its size in memory. */
    public int bytes() {
        return switch (this) {
            case U1, I8 -> Byte.BYTES;
            case I16, U16 -> Short.BYTES;
            case U31, I32, U32 -> Integer.BYTES;
            default -> Long.BYTES;
        };
    }

    String spelling() {
        return spelling;
    }
}

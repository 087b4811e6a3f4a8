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

    String spelling() {
        return spelling;
    }
}

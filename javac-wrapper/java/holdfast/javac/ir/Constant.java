package holdfast.javac.ir;

/** An integer operand. Zero is also false and null. */
public record Constant(long value) implements Operand {
    public static final Constant ZERO = new Constant(0);
    public static final Constant ONE = new Constant(1);

    @Override
    public Object toJson() {
        return Long.toString(value);
    }
}

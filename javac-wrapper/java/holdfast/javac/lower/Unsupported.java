package holdfast.javac.lower;

/** Thrown for a construct that cannot be lowered, such as one from a newer Java. Its function is skipped. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsupported(String reason) {
        super(reason);
    }
}

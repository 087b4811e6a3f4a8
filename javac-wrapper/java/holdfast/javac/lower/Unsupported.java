package holdfast.javac.lower;

/** Thrown for a function that is not lowered, such as one with a construct from a newer Java. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unsupported(String reason) {
        super(reason);
    }
}

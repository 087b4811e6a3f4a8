package holdfast.javac.splice;

/** Thrown for a check that cannot be written safely in Java at its place. Only that check is dropped. */
final class Unspliceable extends RuntimeException {
    private static final long serialVersionUID = 1;

    Unspliceable(String reason) {
        super(reason, null, false, false);
    }
}

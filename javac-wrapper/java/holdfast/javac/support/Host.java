package holdfast.javac.support;

/** Stands for the checked class in {@link Checks}, until a copy of that class is given the real name. */
final class Host {
    private Host() {}
}

/* A refutation has inputs, and must pass the guards on its way. */
class Refutations {
    static char last(String text) {
        return text.charAt(text.length() - 1); // index refuted by text.length() = 0
    }

    static int guarded(int n) {
        java.util.Objects.checkFromToIndex(1L, n, 10L);
        assert n > 0; // unknown
        return 10 / n;
    }
}

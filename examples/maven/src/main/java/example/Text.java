package example;

/** Edits text in place. */
public final class Text {
    private Text() {}

    /** Moves all but the spaces to the front, and returns how many there are. Holdfast proves that w <= r. */
    public static int squeeze(char[] text) {
        int w = 0;
        for (int r = 0; r < text.length; r++) {
            if (text[r] != ' ') {
                text[w++] = text[r];
            }
        }
        return w;
    }
}

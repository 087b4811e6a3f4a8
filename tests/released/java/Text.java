class Text {
    static int squeeze(char[] text, int length) {
        int w = 0;
        for (int r = 0; r < length; r++) {
            if (text[r] != ' ') {
                text[w++] = text[r];
            }
        }
        assert w >= 0;
        return w;
    }
}

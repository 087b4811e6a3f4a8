class Main {
    static int spaces(char[] text, int length) {
        int w = 0;
        for (int r = 0; r < length; r++) {
            w += text[r] == ' ' ? 1 : 0;
        }
        assert w != 2;
        return w;
    }

    public static void main(String[] arguments) {
        Text.squeeze(new char[0], 0);
    }
}

/* An entry point hides no assert. */

// program: a virtual method is called too
// prove: --entry main
class Main {
    public static void main(String[] arguments) {
        direct(3);
        new Main().virtual(1);
    }

    static void direct(int x) {
        assert x == 3; // proved
    }

    void virtual(int x) {
        assert x == 0; // not proved
    }
}

// program: a method that is never reached may call another
// prove: --entry Main.main
class Main {
    public static void main(String[] arguments) {
        direct(3);
        new Main().virtual(1);
    }

    static void direct(int x) {
        assert x == 3; // not proved
    }

    void virtual(int x) {
        assert x == 0; // not proved
    }
}

// file: Other.java
class Other {
    void call() {
        Main.direct(4);
    }
}

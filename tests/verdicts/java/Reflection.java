/* Reflection can call any method. */
// prove: --entry main

// program: the rest of the JDK cannot
class Main {
    private static void check(int x) {
        assert x > 0; // proved
    }

    public static void main(String[] words) throws Throwable {
        check(1);
        System.out.println(new java.util.ArrayList<>(java.util.List.of(words)) + Main.class.getName());
    }
}

// program: Method.invoke
class Main {
    private static void check(int x) {
        assert x > 0; // not proved
    }

    public static void main(String[] words) throws Throwable {
        check(1);
        Main.class.getDeclaredMethod("check", int.class).invoke(null, 0);
    }
}

// program: native code
class Main {
    private static void check(int x) {
        assert x > 0; // not proved
    }

    static native void outside();

    public static void main(String[] words) throws Throwable {
        check(1);
        outside();
    }
}

// program: a method handle in another file
class Main {
    private static void check(int x) {
        assert x > 0; // not proved
    }

    public static void main(String[] words) throws Throwable {
        check(1);
        Other.run();
    }
}

// file: Other.java
class Other {
    static void run() throws Throwable {
        java.lang.invoke.MethodHandles.privateLookupIn(Main.class, java.lang.invoke.MethodHandles.lookup())
                .findStatic(Main.class, "check", java.lang.invoke.MethodType.methodType(void.class, int.class))
                .invoke(0);
    }
}

// program: a file that is not given may do the same
class Main {
    private static void check(int x) {
        assert x > 0; // not proved
    }

    public static void main(String[] words) throws Throwable {
        check(1);
        Other.run();
    }
}

// unseen: Other.java
class Other {
    static void run() throws Throwable {
        java.lang.invoke.MethodHandles.privateLookupIn(Main.class, java.lang.invoke.MethodHandles.lookup())
                .findStatic(Main.class, "check", java.lang.invoke.MethodType.methodType(void.class, int.class))
                .invoke(0);
    }
}

// program: another file without reflection
class Main {
    private static void check(int x) {
        assert x > 0; // proved
    }

    public static void main(String[] words) throws Throwable {
        check(1);
        Other.run();
    }
}

// file: Other.java
class Other {
    static void run() {}
}

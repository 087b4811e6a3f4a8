/** The javac plugin. As a named module it is found whatever the build's class path and processor path are. */
module holdfast.javac {
    requires jdk.compiler;

    provides com.sun.source.util.Plugin with
            holdfast.javac.HoldfastPlugin;
}

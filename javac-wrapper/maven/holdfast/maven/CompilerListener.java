package holdfast.maven;

import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.maven.execution.MojoExecutionEvent;
import org.apache.maven.execution.MojoExecutionListener;

/**
 * The extension that {@code holdfast run} loads into Maven. What a POM says of {@code fork} and {@code executable} is
 * stronger than any flag. So this waits until Maven has configured the compiler plugin, and then points it at
 * holdfast-javac, which in turn runs the javac that the POM chose.
 */
public final class CompilerListener implements MojoExecutionListener {
    private final String wrapper = System.getenv("HOLDFAST_WRAPPER_JAVAC");

    @Override
    public void beforeMojoExecution(MojoExecutionEvent mavenEvent) {
        try {
            Reflected event = new Reflected(mavenEvent);
            Reflected execution = new Reflected(event.call("getExecution"));
            Object goal = execution.call("getGoal");
            boolean isTest = goal.equals("testCompile");
            boolean compiles = isTest || goal.equals("compile");
            if (wrapper != null && compiles && "maven-compiler-plugin".equals(execution.call("getArtifactId"))) {
                redirect(mojoOf(event), isTest);
            }
        } catch (ReflectiveOperationException | RuntimeException failure) {
            giveUp("this version of Maven's compiler plugin is not understood (" + failure + ")");
        }
    }

    @Override
    public void afterMojoExecutionSuccess(MojoExecutionEvent event) {
        // Each execution has a mojo of its own, so there is nothing to undo.
    }

    @Override
    public void afterExecutionFailure(MojoExecutionEvent event) {
        // As after a success.
    }

    /** Maven 4 wraps a mojo that is written for its new API. */
    private static Reflected mojoOf(Reflected event) throws ReflectiveOperationException {
        Object mojo = event.call("getMojo");
        boolean isWrapped = mojo.getClass().getSimpleName().equals("MojoWrapper");
        return new Reflected(isWrapped ? new Reflected(mojo).get("mojoV4") : mojo);
    }

    private void redirect(Reflected mojo, boolean isTest) throws ReflectiveOperationException {
        Object compiler = mojo.get("compilerId");
        if (compiler != null && !compiler.equals("javac")) {
            giveUp("the POM's compilerId is " + compiler + ", not javac");
            return;
        }
        List<Object> arguments = new ArrayList<>();
        if (mojo.get("compilerArgs") != null) {
            arguments.addAll((List<?>) mojo.get("compilerArgs"));
        }
        String javac = javacOfItsOwn(mojo);
        if (javac == null && !(Boolean) mojo.get("fork")) {
            arguments.addAll(openingsOfThisJvm());
        }
        if (javac == null) {
            javac = javacOfThisJvm();
        }
        if (javac != null && !javac.endsWith("holdfast-javac")) {
            arguments.add("-J-Dholdfast.javac=" + javac);
        }
        arguments.add("-J-Dholdfast.test=" + (isTest ? 1 : 0));
        mojo.set("compilerArgs", arguments);
        mojo.set("executable", wrapper);
        mojo.set("fork", true);
    }

    /** The javac that the POM or a toolchain names, or null. An executable counts only if the plugin forks. */
    private static String javacOfItsOwn(Reflected mojo) throws ReflectiveOperationException {
        String executable = (String) mojo.get("executable");
        if (executable != null && !executable.isEmpty()) {
            boolean isUsed = (Boolean) mojo.get("fork") && !executable.equals("javac");
            return isUsed ? executable : null;
        }
        Object toolchain = mojo.call("getToolchain");
        if (toolchain instanceof Optional) {
            toolchain = ((Optional<?>) toolchain).orElse(null);
        }
        return toolchain == null ? null : (String) new Reflected(toolchain).call("findTool", "javac");
    }

    private static String javacOfThisJvm() {
        File javac = new File(System.getProperty("java.home"), "bin/javac");
        return javac.canExecute() ? javac.getPath() : null;
    }

    /** A processor such as Error Prone needs what .mvn/jvm.config opens, and is about to run in another JVM. */
    private static List<String> openingsOfThisJvm() {
        List<String> flags = new ArrayList<>();
        for (String flag : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
            if (flag.startsWith("--add-exports=") || flag.startsWith("--add-opens=")) {
                flags.add("-J" + flag);
            }
        }
        return flags;
    }

    private static void giveUp(String cause) {
        System.err.println("holdfast: " + cause + "; compiling without checks");
    }
}

package holdfast.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;

/** What {@code -Xplugin:Holdfast} loads. {@link Arguments} lists what may follow the name. */
public final class HoldfastPlugin implements Plugin {
    /** For the service loader. */
    public HoldfastPlugin() {
        // Nothing can be set up before javac hands over its task.
    }

    @Override
    public String getName() {
        return "Holdfast";
    }

    @Override
    public void init(JavacTask task, String... words) {
        Arguments arguments = new Arguments(words);
        Report report = new Report(arguments);
        try {
            task.addTaskListener(new Compilation(task, arguments, report));
        } catch (RuntimeException | LinkageError failure) {
            if ("1".equals(arguments.get("strict"))) {
                throw failure;
            }
            report.failure("the plugin does not work in this javac (" + failure + ")", Report.Loss.ALL_CHECKS);
            report.finish(false);
        }
    }
}

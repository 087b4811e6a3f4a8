import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;

/** A plugin that, like Error Prone, reads a whole file when one of its classes has been analysed. It prints it. */
public class Watcher implements Plugin, TaskListener {
    @Override
    public String getName() {
        return "Watcher";
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        task.addTaskListener(this);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            System.out.println(event.getCompilationUnit());
        }
    }
}

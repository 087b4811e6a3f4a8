package holdfast.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import holdfast.javac.internal.JavacInternals;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/**
 * Follows one run of javac. Each top-level class is handed on between flow analysis and code generation: processors
 * have run by then, every name is resolved, and other plugins have read the trees. No failure here may reach javac.
 */
final class Compilation implements TaskListener {
    private final JavacTask task;
    private final JavacInternals javac;
    private final Report report;
    private final Instrumenter instrumenter;
    private final Set<TypeElement> analysed = new HashSet<>();
    private final Set<TypeElement> inAnalysis = new HashSet<>();
    private final Queue<TaskEvent> waiting = new ArrayDeque<>();
    private boolean hasFailed;

    /** The error count when javac went on to generate code that has checks; negative at other times. */
    private int errorsBeforeGeneration = -1;

    private boolean mayHaveCausedErrors;

    Compilation(JavacTask task, Arguments arguments, Report report) {
        this.task = task;
        this.report = report;
        javac = new JavacInternals(task);
        instrumenter = new Instrumenter(task, javac, arguments, report);
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            noteErrorsOfGeneration();
            inAnalysis.add(event.getTypeElement());
            // Listeners are called in the order of their arrival, and a checker must not take a check for source code.
            task.removeTaskListener(this);
            task.addTaskListener(this);
        }
    }

    @Override
    public void finished(TaskEvent event) {
        try {
            switch (event.getKind()) {
                case PARSE -> instrumenter.noteParsed(event.getCompilationUnit());
                case ANALYZE -> finishAnalysis(event);
                case GENERATE -> instrumenter.writeSupportFor(event.getTypeElement(), event.getSourceFile());
                default -> {}
            }
        } catch (IOException | RuntimeException | LinkageError | AssertionError | StackOverflowError failure) {
            hasFailed = true;
            String cause = failure instanceof IOException ? failure.getMessage() : "internal error: " + failure;
            report.failure(cause, Report.Loss.SOME_CHECKS);
        }
        instrumenter.enforceStrict(event);
        if (event.getKind() == TaskEvent.Kind.COMPILATION) {
            finishCompilation();
        }
    }

    /**
     * Under some compile policies javac starts on many classes at once, and generates none until all are analysed.
     * They then wait for the last, since Error Prone, for one, reads a whole file when its last class is done.
     */
    private void finishAnalysis(TaskEvent event) throws IOException {
        TypeElement type = event.getTypeElement();
        inAnalysis.remove(type);
        if (type != null && analysed.add(type)) {
            waiting.add(event);
        }
        while (inAnalysis.isEmpty() && !waiting.isEmpty()) {
            TaskEvent ready = waiting.remove();
            if (!hasFailed && javac.errorCount() == 0) {
                instrumenter.instrument(ready.getCompilationUnit(), ready.getTypeElement());
            }
        }
        if (instrumenter.hasChangedTrees()) {
            errorsBeforeGeneration = javac.errorCount();
        }
    }

    private void noteErrorsOfGeneration() {
        mayHaveCausedErrors |= errorsBeforeGeneration >= 0 && javac.errorCount() > errorsBeforeGeneration;
        errorsBeforeGeneration = -1;
    }

    private void finishCompilation() {
        instrumenter.close();
        noteErrorsOfGeneration();
        boolean isSuspect = mayHaveCausedErrors || javac.analysesExtraSources();
        report.finish(instrumenter.hasRaisedError() || javac.errorCount() > 0 && !isSuspect);
    }
}

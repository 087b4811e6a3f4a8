package holdfast.javac;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What one compilation has to tell the user: the engine's warnings, at most one notice of what went wrong, and a
 * summary. None of it goes through javac's log, where -Werror would count it. For holdfast-javac it goes to a file, one
 * item a line after a word for its kind.
 */
final class Report {
    /** What a failure costs a compilation that goes on. */
    enum Loss {
        SOME_CHECKS,
        ALL_CHECKS
    }

    private final String file;
    private final String label;
    private final String unansweredMark;
    private final List<String> warnings = new ArrayList<>();
    private final List<String> requestLines = new ArrayList<>();
    private String notice;
    private String consequence = "";
    private boolean isEnabled;
    private int loops;
    private int checkedLoops;
    private int checks;
    private int suggested;

    Report(Arguments arguments) {
        file = arguments.get("report");
        label = arguments.get("label");
        unansweredMark = arguments.get("unanswered");
    }

    void warn(String path, int line, String text) {
        warnings.add(path + ":" + line + ": warning: " + text);
    }

    /** Adds the requests that a dry run did not send. */
    void showRequests(String text) {
        text.lines().forEach(line -> requestLines.add(line.replaceAll("[\\p{Cntrl}&&[^\\t]]", "?")));
    }

    /** Only the first is kept. */
    void notice(String cause) {
        if (notice == null) {
            notice = cause;
        }
    }

    /** A notice of something that costs checks. */
    void failure(String cause, Loss loss) {
        if (notice == null) {
            notice = cause;
            consequence = loss == Loss.ALL_CHECKS ? "; compiling without checks" : "; compiling with fewer checks";
        }
    }

    /** The cause alone, which is all that is true of a compilation that stops for it. */
    String notice() {
        return notice;
    }

    /** Counts a class that the settings let Holdfast work on. */
    void countClass(int loopCount) {
        isEnabled = true;
        loops += loopCount;
    }

    void countChecks(int checkCount, int loopCount) {
        checks += checkCount;
        checkedLoops += loopCount;
    }

    void countSuggested(int count) {
        suggested += count;
    }

    /** The flag says that javac found errors, and that they cannot be Holdfast's doing. */
    void finish(boolean hasOwnErrors) {
        if (unansweredMark != null) {
            markUnanswered();
        }
        if (file == null) {
            print(hasOwnErrors);
            return;
        }
        StringBuilder text = new StringBuilder();
        if (hasOwnErrors) {
            text.append("own-errors\n");
        }
        for (String line : requestLines) {
            text.append("request ").append(line).append('\n');
        }
        for (String warning : warnings) {
            text.append("warning ").append(oneLine(warning)).append('\n');
        }
        if (notice != null) {
            text.append("notice ").append(oneLine(notice + consequence)).append('\n');
        }
        if (isEnabled) {
            text.append("summary ").append(summary()).append('\n');
        }
        try (OutputStream output = new FileOutputStream(file)) {
            output.write(text.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException failure) {
            print(hasOwnErrors);
        }
    }

    private void markUnanswered() {
        Path mark = Path.of(unansweredMark);
        try {
            if (notice == null && requestLines.isEmpty()) {
                Files.deleteIfExists(mark);
            } else {
                Files.createDirectories(mark.getParent());
                Files.writeString(mark, "");
            }
        } catch (IOException failure) {
            notice("cannot update " + mark);
        }
    }

    private void print(boolean hasOwnErrors) {
        if (hasOwnErrors) {
            return;
        }
        requestLines.forEach(System.err::println);
        for (String warning : warnings) {
            System.err.println(oneLine(warning));
        }
        String prefix = label == null ? "holdfast: " : "holdfast: " + label + ": ";
        if (notice != null) {
            System.err.println(prefix + "warning: " + oneLine(notice + consequence));
        } else if (isEnabled && label != null) {
            System.out.println(prefix + summary());
        }
    }

    private String summary() {
        return checks + (checks == 1 ? " check in " : " checks in ") + checkedLoops + " of " + loops
                + (loops == 1 ? " loop" : " loops") + (suggested == 0 ? "" : ", and " + suggested + " from the model");
    }

    private static String oneLine(String text) {
        return text.replaceAll("\\p{Cntrl}", "?");
    }
}

package holdfast.javac.splice;

import com.sun.source.tree.ExpressionTree;
import holdfast.javac.json.Json;
import java.util.ArrayList;
import java.util.List;

/** What a failed check hands to its support class: a description, in the form that Checks reads, and values. */
final class Failure {
    private final StringBuilder description;
    private final List<ExpressionTree> values = new ArrayList<>();

    /** The action may be null, for the grade's own. */
    Failure(Json check, String onFail) {
        String grade = check.get("grade").text();
        boolean isCertain = grade.equals("proved") || grade.equals("necessary");
        String gradesAction = isCertain ? "abort" : "log";
        String message = "holdfast: " + check.get("where").text() + ": " + grade + " check failed: "
                + check.get("text").text();
        description = new StringBuilder(onFail == null ? gradesAction : onFail);
        description.append('\n').append(oneLine(message));
    }

    /** Adds a long, to be printed as a boolean, a reference or a number: the kind is that word's first letter. */
    void show(char kind, String name, ExpressionTree value) {
        description.append('\n').append(kind).append(oneLine(name));
        values.add(value);
    }

    String description() {
        return description.toString();
    }

    List<ExpressionTree> values() {
        return values;
    }

    private static String oneLine(String text) {
        return text.replace('\n', ' ');
    }
}

package holdfast.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.json.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds which of a plan's checks a class really got. Splicing has many reasons to drop a check, or to take one out
 * again, so this reads the finished tree, where each check has a string with the message of its failure.
 */
final class Injected extends TreeScanner<Void, Void> {
    static final String NO_PLACE = "the method has no place for it that changes nothing else";

    private final Map<String, Integer> messageCounts = new HashMap<>();

    private Injected() {}

    /** The checks that are not in the tree. */
    static List<Json> missingFrom(ClassTree tree, List<Json> checks) {
        List<Json> missing = new ArrayList<>();
        if (checks.isEmpty()) {
            return missing;
        }
        Injected injected = new Injected();
        injected.scan(tree, null);
        for (Json check : checks) {
            // Two loops on one line can have checks with the same message.
            if (injected.messageCounts.merge(messageOf(check), -1, Integer::sum) < 0) {
                missing.add(check);
            }
        }
        return missing;
    }

    private static String messageOf(Json check) {
        String message = "holdfast: " + check.get("where").text() + ": "
                + check.get("grade").text() + " check failed: "
                + check.get("text").text();
        return message.replace('\n', ' ');
    }

    /** The message is the second line of the description that Checks.fail reads. */
    @Override
    public Void visitLiteral(LiteralTree tree, Void unused) {
        if (tree.getValue() instanceof String text && text.contains("\nholdfast: ")) {
            messageCounts.merge(text.split("\n")[1], 1, Integer::sum);
        }
        return null;
    }
}

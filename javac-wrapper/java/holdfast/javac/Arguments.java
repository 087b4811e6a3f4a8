package holdfast.javac;

import holdfast.javac.lower.Policy;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The plugin's arguments, each {@code NAME=VALUE} with the value URL-encoded, since javac splits them at spaces.
 *
 * <ul>
 *   <li>{@code report}: the file for messages; without it they go to standard error
 *   <li>{@code records}: a file that gets the path of each record as it is written, one a line
 *   <li>{@code strict}: 1 when a plugin that cannot even start must fail the compilation
 *   <li>{@code test}: 1 when the build tool says that the sources are tests, and 0 when it says that they are not
 *   <li>{@code dump}: a file for the units, one a line, which are then not given to the engine
 *   <li>{@code purpose}: {@code build}, {@code prove} or {@code annotate}
 *   <li>{@code label}: the name under which a summary is printed, when there is no report file
 *   <li>{@code folder}: where relative paths in settings start
 *   <li>{@code environment}: a file of the engine's variables, for a javac that does not have the user's
 *   <li>{@code unanswered}: a file that is left when there was a notice or a dry run, and removed otherwise
 * </ul>
 */
final class Arguments {
    private final Map<String, String> values = new HashMap<>();

    Arguments(String... words) {
        for (String word : words) {
            int equals = word.indexOf('=');
            String name = word.substring(0, Math.max(equals, 0));
            values.put(name, URLDecoder.decode(word.substring(equals + 1), StandardCharsets.UTF_8));
        }
    }

    /** Null when it was not given. */
    String get(String name) {
        return values.get(name);
    }

    Policy.Purpose purpose() {
        return Policy.Purpose.valueOf(values.getOrDefault("purpose", "build").toUpperCase(Locale.ROOT));
    }

    /** Where no build tool has said, the usual layout of a project decides. */
    boolean isTest(String sourcePath) {
        String told = values.getOrDefault("test", "");
        return told.isEmpty() ? sourcePath.contains("/src/test/java/") : told.equals("1");
    }

    /** Empty when javac's own environment will do. The file has NAME=VALUE items, with a zero byte between them. */
    Map<String, String> environment() throws IOException {
        Map<String, String> variables = new HashMap<>();
        if (get("environment") != null) {
            for (String item : Files.readString(Path.of(get("environment"))).split("\0")) {
                String[] parts = item.split("=", 2);
                variables.put(parts[0], parts[1]);
            }
        }
        return variables;
    }
}

package holdfast.javac;

import holdfast.javac.lower.Policy;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/**
 * The plugin's arguments, each {@code NAME=VALUE} with the value URL-encoded, since javac splits them at spaces.
 *
 * <ul>
 *   <li>{@code report}: the file for messages; without it they go to standard error
 *   <li>{@code dump}: a file for the units, one a line, which are then not given to the engine
 *   <li>{@code purpose}: {@code build}, {@code prove} or {@code annotate}
 *   <li>{@code label}: the name under which a summary is printed, when there is no report file
 *   <li>{@code folder}: where relative paths in settings start
 *   <li>{@code env.NAME}: the engine's environment, for a javac that does not have the user's
 * </ul>
 */
final class Arguments {
    private static final String VARIABLE_PREFIX = "env.";

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> environment = new HashMap<>();

    Arguments(String... words) {
        for (String word : words) {
            int equals = word.indexOf('=');
            String name = word.substring(0, Math.max(equals, 0));
            String value = URLDecoder.decode(word.substring(equals + 1), StandardCharsets.UTF_8);
            if (name.startsWith(VARIABLE_PREFIX)) {
                environment.put(name.substring(VARIABLE_PREFIX.length()), value);
            } else {
                values.put(name, value);
            }
        }
    }

    /** Null when it was not given. */
    String get(String name) {
        return values.get(name);
    }

    Policy.Purpose purpose() {
        return Policy.Purpose.valueOf(values.getOrDefault("purpose", "build").toUpperCase(Locale.ROOT));
    }

    Map<String, String> environment() {
        return environment;
    }
}

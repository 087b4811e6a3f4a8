package holdfast.javac;

import holdfast.javac.json.Json;
import holdfast.javac.json.JsonReader;
import holdfast.javac.json.JsonWriter;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;

/**
 * Talks to {@code holdfast-javac --holdfast-serve}, which reads the settings and runs the engine, so that neither is
 * written a second time in Java. Each request and each answer is one line of JSON.
 */
final class EngineLink implements AutoCloseable {
    private final Process server;
    private final OutputStream requests;
    private final BufferedReader answers;

    EngineLink(Arguments arguments) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                serverPath(), "--holdfast-serve", arguments.purpose().name().toLowerCase(Locale.ROOT));
        builder.redirectError(ProcessBuilder.Redirect.DISCARD);
        Map<String, String> variables = arguments.environment();
        if (!variables.isEmpty()) {
            // A compiler daemon's own variables are those of some earlier build.
            builder.environment().clear();
            builder.environment().putAll(variables);
        }
        if (arguments.get("folder") != null) {
            builder.directory(new File(arguments.get("folder")));
        }
        server = builder.start();
        requests = server.getOutputStream();
        answers = new BufferedReader(new InputStreamReader(server.getInputStream(), StandardCharsets.UTF_8));
    }

    /** The settings that govern a source file. */
    Json settingsFor(String file) throws IOException {
        return ask(Map.of("settings", file));
    }

    /** Whether the settings last asked for let Holdfast work on a function. */
    boolean wantsFunction(String name) {
        try {
            return ask(Map.of("function", name)).get("wanted").isTrue();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** The engine's reply. When the engine failed it has only a notice. */
    Json planFor(Map<String, Object> unit) throws IOException {
        return ask(unit);
    }

    /** Tells a record which checks were left out: the reason for each, by the {@code result} that the plan gave it. */
    Json leaveOut(String record, Map<String, Object> reasons) throws IOException {
        return ask(Map.of("record", record, "left_out", reasons));
    }

    Json markAsTest(String record) throws IOException {
        return ask(Map.of("record", record, "test", true));
    }

    @Override
    public void close() {
        server.destroy();
    }

    private Json ask(Map<String, Object> request) throws IOException {
        requests.write(JsonWriter.write(request).getBytes(StandardCharsets.US_ASCII));
        requests.write('\n');
        requests.flush();
        String answer = answers.readLine();
        if (answer == null) {
            throw new IOException("holdfast-javac stopped answering");
        }
        return JsonReader.read(answer);
    }

    /** The jar is lib/holdfast/holdfast-javac.jar of an installation. */
    private static String serverPath() throws IOException {
        try {
            File jar = new File(EngineLink.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            return new File(jar.getCanonicalFile().getParent(), "../../bin/holdfast-javac").getPath();
        } catch (URISyntaxException malformed) {
            throw new IOException("the plugin cannot find its own jar", malformed);
        }
    }
}

import java.io.IOException;
import java.lang.reflect.Executable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One method's row of a table of contracts. */
record Row(String symbol, List<String> parameters, List<String> clauses) {
    static final String COLLECTION_ITERATOR = "java.util.Collection$Iterator";

    static List<Row> readAll(Path table) throws IOException {
        String text = Files.readString(table).replaceAll("#.*", "").replaceAll("\n +", " ");
        List<Row> rows = new ArrayList<>();
        for (String entry : text.split("\n")) {
            if (entry.isBlank() || entry.startsWith("field ")) {
                continue;
            }
            int end = entry.indexOf("):");
            int start = entry.lastIndexOf('(', end);
            for (String symbol : split(entry.substring(0, start), " ")) {
                rows.add(new Row(
                        symbol, split(entry.substring(start + 1, end), ","), split(entry.substring(end + 2), ";")));
            }
        }
        return rows;
    }

    private static List<String> split(String text, String separator) {
        return Stream.of(text.split(separator))
                .map(String::trim)
                .filter(part -> !part.isEmpty())
                .toList();
    }

    /** What follows that word, in each clause that begins with it. */
    List<String> after(String word) {
        return clauses.stream()
                .filter(clause -> clause.startsWith(word + " "))
                .map(clause -> clause.substring(word.length()).trim())
                .toList();
    }

    String className() {
        return symbol.substring(0, symbol.lastIndexOf('.'));
    }

    Class<?> owner() throws ClassNotFoundException {
        return Class.forName(className().equals(COLLECTION_ITERATOR) ? "java.util.Iterator" : className());
    }

    Executable method() throws ReflectiveOperationException {
        String wanted = symbol.substring(symbol.lastIndexOf('.') + 1);
        for (Executable method : wanted.startsWith("<init>") ? owner().getConstructors() : owner().getMethods()) {
            String name = wanted.startsWith("<init>") ? "<init>" : method.getName();
            String signature = Stream.of(method.getParameterTypes())
                    .map(Class::getSimpleName)
                    .collect(Collectors.joining(",", name + "(", ")"));
            if (signature.equals(wanted)) {
                return method;
            }
        }
        throw new NoSuchMethodException("the JDK has no such method");
    }
}

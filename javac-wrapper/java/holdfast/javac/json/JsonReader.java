package holdfast.javac.json;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Parses the JSON that the engine answers with. Its numbers are all integers. */
public final class JsonReader {
    private static final String ESCAPES = "\"\\/bfnrt";
    private static final String ESCAPED = "\"\\/\b\f\n\r\t";

    private final String text;
    private int position;

    private JsonReader(String text) {
        this.text = text;
    }

    /** Throws IllegalArgumentException for text that is not one JSON value. */
    public static Json read(String text) {
        JsonReader reader = new JsonReader(text);
        Object value = reader.value();
        reader.skipSpace();
        if (reader.position < text.length()) {
            throw reader.malformed();
        }
        return new Json(value);
    }

    private Object value() {
        if (accept("{")) {
            return object();
        }
        if (accept("[")) {
            return array();
        }
        if (accept("\"")) {
            return string();
        }
        if (accept("true")) {
            return Boolean.TRUE;
        }
        if (accept("false")) {
            return Boolean.FALSE;
        }
        return accept("null") ? null : number();
    }

    private Map<String, Object> object() {
        Map<String, Object> members = new LinkedHashMap<>();
        if (accept("}")) {
            return members;
        }
        do {
            expect("\"");
            String name = string();
            expect(":");
            members.put(name, value());
        } while (accept(","));
        expect("}");
        return members;
    }

    private List<Object> array() {
        List<Object> elements = new ArrayList<>();
        if (accept("]")) {
            return elements;
        }
        do {
            elements.add(value());
        } while (accept(","));
        expect("]");
        return elements;
    }

    private String string() {
        StringBuilder string = new StringBuilder();
        for (char c = next(); c != '"'; c = next()) {
            string.append(c == '\\' ? escape() : c);
        }
        return string.toString();
    }

    private char escape() {
        char c = next();
        if (c == 'u') {
            char[] digits = {next(), next(), next(), next()};
            return (char) Integer.parseInt(new String(digits), 16);
        }
        int index = ESCAPES.indexOf(c);
        if (index < 0) {
            throw malformed();
        }
        return ESCAPED.charAt(index);
    }

    private Long number() {
        int start = position;
        while (position < text.length() && "-0123456789".indexOf(text.charAt(position)) >= 0) {
            position++;
        }
        if (position == start) {
            throw malformed();
        }
        return Long.valueOf(text.substring(start, position));
    }

    private char next() {
        if (position == text.length()) {
            throw malformed();
        }
        return text.charAt(position++);
    }

    private boolean accept(String word) {
        skipSpace();
        boolean found = text.startsWith(word, position);
        if (found) {
            position += word.length();
        }
        return found;
    }

    private void expect(String word) {
        if (!accept(word)) {
            throw malformed();
        }
    }

    private void skipSpace() {
        while (position < text.length() && text.charAt(position) <= ' ') {
            position++;
        }
    }

    private IllegalArgumentException malformed() {
        return new IllegalArgumentException("malformed JSON at character " + position);
    }
}

import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** An expression of a row. Its value is a BigInteger or a reference. */
interface Formula {
    /** What the names stand for, and the fields of each name now and before the call. */
    record Scope(Map<String, Object> names, Map<String, BigInteger> fields, Map<String, BigInteger> entry) {
        Scope atEntry() {
            return new Scope(names, entry, entry);
        }
    }

    /** The scope has no such name, or the object no such field. */
    final class Undefined extends RuntimeException {
        private static final long serialVersionUID = 1;

        Undefined(String name) {
            super(name + " has no value");
        }
    }

    Object value(Scope scope);

    default BigInteger number(Scope scope) {
        return (BigInteger) value(scope);
    }

    default boolean holds(Scope scope) {
        return number(scope).signum() != 0;
    }

    static BigInteger truth(boolean holds) {
        return holds ? BigInteger.ONE : BigInteger.ZERO;
    }

    static boolean areSame(Object x, Object y) {
        return x instanceof BigInteger ? Objects.equals(x, y) : x == y;
    }

    static Formula of(String text) {
        Parser parser = new Parser(text);
        Formula formula = parser.choice();
        if (!parser.tokens.isEmpty()) {
            throw new IllegalArgumentException("cannot read " + text);
        }
        return formula;
    }

    /** Recursive descent, with C's precedence. */
    final class Parser {
        private static final Pattern TOKEN = Pattern.compile("\\(int\\)|[\\\\\\w.]+|==>|[=!<>]=|&&|\\|\\||\\S");
        private static final List<List<String>> LEVELS = List.of(
                List.of("==>"),
                List.of("||"),
                List.of("&&"),
                List.of("==", "!="),
                List.of("<", "<=", ">", ">="),
                List.of("+", "-"),
                List.of("*"));

        private final Deque<String> tokens = new ArrayDeque<>();

        Parser(String text) {
            TOKEN.matcher(text).results().map(MatchResult::group).forEach(tokens::add);
        }

        private boolean take(String token) {
            return token.equals(tokens.peek()) && tokens.remove() != null;
        }

        private Formula choiceUpTo(String end) {
            Formula inner = choice();
            if (!take(end)) {
                throw new IllegalArgumentException("expected " + end);
            }
            return inner;
        }

        Formula choice() {
            Formula condition = binary(0);
            if (!take("?")) {
                return condition;
            }
            Formula then = choiceUpTo(":");
            Formula otherwise = choice();
            return scope -> (condition.holds(scope) ? then : otherwise).value(scope);
        }

        private Formula binary(int level) {
            if (level == LEVELS.size()) {
                return unary();
            }
            Formula left = binary(level + 1);
            while (!tokens.isEmpty() && LEVELS.get(level).contains(tokens.peek())) {
                left = operation(tokens.remove(), left, binary(level + 1));
            }
            return left;
        }

        private static Formula operation(String operator, Formula x, Formula y) {
            return scope -> switch (operator) {
                case "==>" -> truth(!x.holds(scope) || y.holds(scope));
                case "||" -> truth(x.holds(scope) || y.holds(scope));
                case "&&" -> truth(x.holds(scope) && y.holds(scope));
                case "==" -> truth(areSame(x.value(scope), y.value(scope)));
                case "!=" -> truth(!areSame(x.value(scope), y.value(scope)));
                case "<" -> truth(x.number(scope).compareTo(y.number(scope)) < 0);
                case "<=" -> truth(x.number(scope).compareTo(y.number(scope)) <= 0);
                case ">" -> truth(x.number(scope).compareTo(y.number(scope)) > 0);
                case ">=" -> truth(x.number(scope).compareTo(y.number(scope)) >= 0);
                case "+" -> x.number(scope).add(y.number(scope));
                case "-" -> x.number(scope).subtract(y.number(scope));
                default -> x.number(scope).multiply(y.number(scope));
            };
        }

        private Formula unary() {
            String token = tokens.remove();
            if (token.equals("(")) {
                return choiceUpTo(")");
            }
            if (!List.of("!", "-", "(int)", "\\entry").contains(token)) {
                return scope -> atom(token, scope);
            }
            Formula x = unary();
            return scope -> switch (token) {
                case "!" -> truth(!x.holds(scope));
                case "-" -> x.number(scope).negate();
                case "(int)" -> BigInteger.valueOf(x.number(scope).intValue());
                default -> x.value(scope.atEntry());
            };
        }

        private static Object atom(String token, Scope scope) {
            if (Character.isDigit(token.charAt(0))) {
                return new BigInteger(token);
            }
            if (List.of("null", "true", "false").contains(token)) {
                return token.equals("null") ? null : truth(token.equals("true"));
            }
            Map<String, ?> values = token.contains(".") ? scope.fields() : scope.names();
            if (!values.containsKey(token)) {
                throw new Undefined(token);
            }
            return values.get(token);
        }
    }
}

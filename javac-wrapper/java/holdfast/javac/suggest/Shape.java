package holdfast.javac.suggest;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.internal.Trial;
import holdfast.javac.suggest.Rejection.Cause;
import java.util.regex.Pattern;

/**
 * The first test of a suggestion: it is one expression, on one line, of a few harmless forms. Nothing else may reach
 * the type checker, where a class or a lambda would leave traces in the compilation.
 */
final class Shape extends TreeScanner<Void, Void> {
    private static final int LONGEST = 400;
    private static final Pattern LITERAL = Pattern.compile("\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'");
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");

    private Shape() {}

    static ExpressionTree parse(Trial trial, String text) {
        Rejection.unless(text.length() <= LONGEST, Cause.OTHER, "it is longer than " + LONGEST + " characters");
        Rejection.unless(!UNPRINTABLE.matcher(text).find(), Cause.SYNTAX, "it must be one line of printable text");
        String code = LITERAL.matcher(text).replaceAll("0");
        Rejection.unless(!code.contains("//") && !code.contains("/*"), Cause.SYNTAX, "it must have no comment");
        // Such an escape for a quote would hide a comment from the test above.
        boolean hidesCode = code.contains("\\u") || text.matches("(?i).*\\\\u+00(22|27|5c).*");
        Rejection.unless(!hidesCode, Cause.SYNTAX, "it must have no Unicode escape");

        Trial.Parsed parsed = trial.parse(text);
        if (!parsed.complaints().isEmpty()) {
            throw new Rejection(Cause.SYNTAX, parsed.complaints().get(0).text());
        }
        Rejection.unless(parsed.isWhole(), Cause.SYNTAX, "it must be one Java expression, with nothing after it");
        new Shape().scan(parsed.tree(), null);
        return parsed.tree();
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree != null && !(tree instanceof LiteralTree) && !(tree instanceof BinaryTree)) {
            checkKind(tree);
        }
        return super.scan(tree, null);
    }

    private static void checkKind(Tree tree) {
        switch (tree instanceof CompoundAssignmentTree ? Tree.Kind.ASSIGNMENT : tree.getKind()) {
            case IDENTIFIER, MEMBER_SELECT, METHOD_INVOCATION, ARRAY_ACCESS, PARENTHESIZED, CONDITIONAL_EXPRESSION -> {}
            case UNARY_PLUS, UNARY_MINUS, BITWISE_COMPLEMENT, LOGICAL_COMPLEMENT -> {}
            case TYPE_CAST, INSTANCE_OF, PRIMITIVE_TYPE, ARRAY_TYPE, PARAMETERIZED_TYPE, UNBOUNDED_WILDCARD -> {}
            case ASSIGNMENT,
                    PREFIX_INCREMENT,
                    PREFIX_DECREMENT,
                    POSTFIX_INCREMENT,
                    POSTFIX_DECREMENT -> throw new Rejection(Cause.EFFECT, "it assigns to a variable");
            case NEW_CLASS, NEW_ARRAY -> throw new Rejection(Cause.EFFECT, "it must not use new");
            case LAMBDA_EXPRESSION, MEMBER_REFERENCE -> throw new Rejection(
                    Cause.EFFECT, "it must have no lambda or method reference");
            default -> throw new Rejection(
                    Cause.OTHER, "it must have no switch, pattern, annotation or bounded wildcard");
        }
    }
}

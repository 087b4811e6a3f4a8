package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.json.Json;
import holdfast.javac.lower.Sites;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;

/**
 * Turns one check of a plan into a statement that cannot throw by itself. It trusts nothing in the plan: a variable
 * must be in scope and assigned, and its length is read by a method that tests for null.
 */
final class CheckBuilder {
    private final JavacInternals javac;
    private final Sites sites;
    private final Sites.Site site;
    private final Element result;
    private final List<StatementTree> entryValues = new ArrayList<>();

    /** The references whose lengths the number being built reads. */
    private Set<Element> measured = new LinkedHashSet<>();

    private boolean isAtEntry;

    /** Whether the number being built reads a length or a boolean, for which it calls the support class. */
    private boolean callsSupport;

    /** Null unless {@code entry} means the last visit of the loop's head. Then it has what saves those values. */
    private List<StatementTree> savings;

    /** The result is the local that holds the returned value, or null. */
    CheckBuilder(JavacInternals javac, Sites sites, Sites.Site site, Element result) {
        this.javac = javac;
        this.sites = sites;
        this.site = site;
        this.result = result;
    }

    /** The declarations that must run before the loop, for the values that the check remembers from there. */
    List<StatementTree> entryValues() {
        return entryValues;
    }

    /** Builds a check on one iteration: each visit of the head but the first is compared with the one before. */
    StatementTree buildForIteration(Json check, String onFail) {
        savings = new ArrayList<>();
        Element isFirst = javac.newLocal(typeOf(javac.literal(true)), sites.neighbour());
        entryValues.add(javac.declare(isFirst, javac.literal(true)));
        ExpressionTree holds = javac.binary("BITOR", javac.read(isFirst), condition(check.get("expr")));
        List<StatementTree> statements = new ArrayList<>(List.of(test(holds, check, onFail)));
        statements.addAll(savings);
        statements.add(javac.checks().assign(isFirst, javac.literal(false)));
        return javac.checks().block(statements);
    }

    /** The statement has no handler for a missing support class, so that those of one place can share one. */
    StatementTree build(Json check, String onFail) {
        return test(condition(check.get("expr")), check, onFail);
    }

    private StatementTree test(ExpressionTree holds, Json check, String onFail) {
        if (check.get("probe").isPresent()) {
            List<ExpressionTree> values =
                    check.get("values").elements().stream().map(this::shown).toList();
            return javac.checks().note(holds, check.get("probe").number(), values);
        }
        Failure failure = new Failure(check, onFail);
        for (Json value : check.get("values").elements()) {
            failure.show(kindOf(value.get("expr")), value.get("name").text(), shown(value));
        }
        return javac.checks().test(holds, failure.description(), failure.values());
    }

    /** No part can throw, so all are evaluated, and none needs a branch. */
    private ExpressionTree condition(Json condition) {
        String operation = condition.get(0).text();
        return switch (operation) {
            case "false" -> javac.literal(false);
            case "and" -> chain("BITAND", condition);
            case "or" -> chain("BITOR", condition);
            case "eq", "ne", "lt", "le" -> comparison(operation, condition);
            default -> throw new Unspliceable("unknown condition " + operation);
        };
    }

    private ExpressionTree chain(String operator, Json condition) {
        List<Json> parts = condition.elements();
        ExpressionTree chain = condition(condition.get(1));
        for (Json part : parts.subList(2, parts.size())) {
            chain = javac.binary(operator, chain, condition(part));
        }
        return chain;
    }

    /** A comparison that needs the length of null holds. */
    private ExpressionTree comparison(String operator, Json comparison) {
        Json left = comparison.get(2);
        Json right = comparison.get(3);
        if (kindOf(left) == 'r' || kindOf(right) == 'r') {
            return compareReferences(operator, left, right);
        }
        Width width = Width.named(comparison.get(1).text());
        measured = new LinkedHashSet<>();
        ExpressionTree first = width.ordered(javac, number(left, width));
        ExpressionTree second = width.ordered(javac, number(right, width));
        ExpressionTree holds = javac.checks().compare(operator, first, second);
        for (Element reference : measured) {
            holds = javac.binary("BITOR", isNull(reference), holds);
        }
        return holds;
    }

    private ExpressionTree compareReferences(String operator, Json left, Json right) {
        if (!operator.equals("eq") && !operator.equals("ne")) {
            throw new Unspliceable("references have no order");
        }
        return javac.checks().compare(operator, reference(left), reference(right));
    }

    private ExpressionTree reference(Json number) {
        if (kindOf(number) == 'r') {
            return javac.read(elementOf(number));
        }
        if (number.get(0).text().equals("const") && number.get(1).text().equals("0")) {
            return javac.literal(null);
        }
        throw new Unspliceable("a reference is compared with a number");
    }

    private ExpressionTree shown(Json value) {
        Json number = value.get("expr");
        if (kindOf(number) == 'r') {
            return javac.checks().presence(elementOf(number));
        }
        if (number.get(0).text().equals("var") && localOf(number).isLength()) {
            return javac.cast(TypeKind.LONG, variable(number));
        }
        measured = new LinkedHashSet<>();
        ExpressionTree shown = javac.cast(
                TypeKind.LONG, number(number, Width.named(value.get("type").text())));
        for (Element reference : measured) {
            shown = javac.checks().unlessNull(reference, shown);
        }
        return shown;
    }

    private ExpressionTree number(Json number, Width width) {
        String operation = number.get(0).text();
        ExpressionTree raw =
                switch (operation) {
                    case "var", "result" -> variable(number);
                    case "const" -> javac.literal(new BigInteger(number.get(1).text()).longValue());
                    case "add" -> arithmetic("PLUS", number, width);
                    case "sub" -> arithmetic("MINUS", number, width);
                    case "mul" -> arithmetic("MUL", number, width);
                    case "div" -> division("DIV", number, width);
                    case "rem" -> division("MOD", number, width);
                    case "wrap" -> number(
                            number.get(2), Width.named(number.get(1).text()));
                    case "entry" -> entryValue(number.get(1), width);
                    default -> throw new Unspliceable("unknown operation " + operation);
                };
        return width.convert(javac, raw);
    }

    private ExpressionTree arithmetic(String operator, Json number, Width width) {
        return javac.binary(operator, number(number.get(1), width), number(number.get(2), width));
    }

    private ExpressionTree division(String operator, Json number, Width width) {
        BigInteger divisor = new BigInteger(number.get(2).text());
        if (divisor.signum() <= 0 || divisor.bitLength() >= width.bits() || !width.dividesAsSigned()) {
            throw new Unspliceable("Java has no such division");
        }
        ExpressionTree constant = width.convert(javac, javac.literal(divisor.longValue()));
        return javac.binary(operator, number(number.get(1), width), constant);
    }

    private ExpressionTree entryValue(Json number, Width width) {
        if (isAtEntry) {
            return number(number, width);
        }
        isAtEntry = true;
        callsSupport = false;
        ExpressionTree value = number(number, width);
        isAtEntry = false;
        Element local = javac.newLocal(typeOf(value), sites.neighbour());
        if (savings == null && !callsSupport) {
            entryValues.add(javac.declare(local, value));
            return javac.read(local);
        }
        entryValues.add(javac.declare(local, width.convert(javac, javac.literal(0L))));
        StatementTree saving = javac.checks().assign(local, value);
        if (savings == null) {
            entryValues.add(javac.checks().ifSupported(List.of(saving), sites.neighbour()));
        } else {
            savings.add(saving);
        }
        return javac.read(local);
    }

    private ExpressionTree variable(Json number) {
        Element element = elementOf(number);
        callsSupport |= !element.asType().getKind().isPrimitive() || kindOf(number) == 'b';
        Sites.Local local = isResult(number) ? null : sites.local(number.get(1).number());
        if (local != null && local.isLength()) {
            if (isAtEntry && local.isReassigned()) {
                throw new Unspliceable("it may have been null when the loop began");
            }
            measured.add(element);
            return javac.checks().length(element);
        }
        return switch (element.asType().getKind()) {
            case BOOLEAN -> javac.checks().number(javac.read(element));
            case BYTE, SHORT, CHAR, INT, LONG -> javac.read(element);
            default -> throw new Unspliceable("a reference is used as a number");
        };
    }

    private ExpressionTree isNull(Element reference) {
        return javac.checks().compare("eq", javac.read(reference), javac.literal(null));
    }

    /** The letter that the support class prints a value by: boolean, reference or number. */
    private char kindOf(Json number) {
        boolean isPlain = isResult(number)
                || number.get(0).text().equals("var") && !localOf(number).isLength();
        if (!isPlain) {
            return 'n';
        }
        TypeKind kind = elementOf(number).asType().getKind();
        if (kind == TypeKind.BOOLEAN) {
            return 'b';
        }
        return kind.isPrimitive() ? 'n' : 'r';
    }

    private static boolean isResult(Json number) {
        return number.get(0).text().equals("result");
    }

    private Element elementOf(Json number) {
        if (!isResult(number)) {
            return localOf(number).element();
        }
        if (result == null) {
            throw new Unspliceable("nothing is returned here");
        }
        return result;
    }

    private Sites.Local localOf(Json variable) {
        int number = variable.get(1).number();
        Sites.Local local = sites.local(number);
        if (local == null || !site.readable().get(number)) {
            throw new Unspliceable("variable " + number + " cannot be read here");
        }
        return local;
    }
}

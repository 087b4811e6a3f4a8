package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import holdfast.javac.internal.Insertions;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.json.Json;
import holdfast.javac.lower.Function;
import holdfast.javac.lower.Sites;
import holdfast.javac.lower.Survey;
import holdfast.javac.suggest.Accessors;
import holdfast.javac.suggest.Slot;
import holdfast.javac.suggest.Suggestions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;

/** Puts a plan's checks into one function's tree, and drops those that would change anything but its length. */
public final class Splicer {
    /** The action on failure may be null, for the grade's own. */
    public record Options(String onFail, boolean testsEveryVisit) {
        public static Options of(Json settings) {
            Json onFail = settings.get("on-fail");
            return new Options(
                    onFail.isPresent() ? onFail.text() : null,
                    settings.get("every").isTrue());
        }
    }

    /** The statements that are waiting to go into one site. */
    private static final class Pending {
        final List<StatementTree> before = new ArrayList<>();
        final List<StatementTree> checks = new ArrayList<>();
        int checksBefore;
        boolean needsHead;
        Element result;
    }

    private final JavacInternals javac;
    private final LoopRules rules;
    private final Function function;
    private final Sites sites;
    private final Options options;
    private final List<Element> captured;
    private final boolean finallyShowsSlots;
    private final Map<Tree, Pending> pending = new LinkedHashMap<>();
    private final List<Map.Entry<Slot, StatementTree>> suggested = new ArrayList<>();
    private long nodesLeft;
    private int checkCount;
    private int loopCount;

    /** The sites are null for a function without IR. */
    public Splicer(JavacInternals javac, Accessors accessors, Function function, Sites sites, Options options) {
        this.javac = javac;
        this.function = function;
        this.sites = sites;
        this.options = options;
        captured = Survey.of(function).captured();
        rules = new LoopRules(accessors, function.owner(), captured.size());
        finallyShowsSlots = Room.finallyShowsSlots(function, javac.keepsVariableNames());
        nodesLeft = Room.nodesLeftIn(function);
    }

    /** Builds a check, and changes nothing yet. */
    public void add(Json check) {
        if (sites == null || sites.neighbour() == null) {
            return;
        }
        if (check.get("head").isPresent()) {
            attempt(() -> addToLoop(check));
        } else if (check.get("returns").isPresent()) {
            for (Json block : check.get("returns").elements()) {
                attempt(() -> addToReturn(check, sites.returnAt(block.number())));
            }
        } else if (isOnlyAt(check, 0) && function.method() != null) {
            attempt(() -> addToEntry(check));
        }
    }

    /** Builds a check that a model wrote, which needs no IR. */
    public void add(Json check, Suggestions.Valid suggestion) {
        Slot slot = suggestion.slot();
        Insertions.move(suggestion.condition(), slot.position());
        javac.placeAt(slot.position());
        StatementTree statement =
                SuggestionBuilder.build(javac, check, options.onFail(), suggestion.condition(), function.method());
        attempt(() -> suggested.add(Map.entry(slot, fitted(statement))));
    }

    public void apply() {
        // These come first, since a slot is known by the statement after it, which other checks may wrap.
        for (Map.Entry<Slot, StatementTree> entry : suggested) {
            new Insertions().insert(entry.getKey().container(), entry.getKey().next(), entry.getValue());
        }
        for (Map.Entry<Tree, Pending> entry : pending.entrySet()) {
            Tree tree = entry.getKey();
            if (tree == function.body()) {
                applyToEntry(entry.getValue());
            } else if (tree instanceof ReturnTree exit) {
                applyToReturn(exit, entry.getValue());
            } else {
                applyToLoop(tree, entry.getValue());
            }
        }
    }

    public int checkCount() {
        return checkCount;
    }

    /** How many checks a model wrote. They are not among the others. */
    public int suggestedCount() {
        return suggested.size();
    }

    /** How many loops got a check. */
    public int loopCount() {
        return loopCount;
    }

    private static void attempt(Runnable addition) {
        try {
            addition.run();
        } catch (Unspliceable dropped) {
            // No other check relies on this one being tested.
        }
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Unspliceable(otherwise);
        }
    }

    private static boolean isOnlyAt(Json check, int block) {
        List<Json> points = check.get("points").elements();
        return points.size() == 1
                && points.get(0).elements().size() == 1
                && points.get(0).get(0).number() == block;
    }

    private void addToLoop(Json check) {
        int head = check.get("head").number();
        Sites.Site site = sites.loopAt(head);
        require(site != null, "no loop can take a check there");
        Tree loop = site.tree();
        if (isOnIteration(check, head)) {
            addToIteration(check, site);
            return;
        }
        boolean isAtHead = isOnlyAt(check, head);
        require(isAtHead || check.get("grade").text().equals("necessary"), "it is not at the loop's head");
        require(!isAtHead || rules.canEnter(loop), "the loop's test cannot be moved");
        require(!finallyShowsSlots || !check.get("grade").text().equals("proved"), "its handler's local would show");

        CheckBuilder builder = new CheckBuilder(javac, sites, site, null);
        StatementTree statement = build(builder, check, FirstCode.atHeadOf(loop));
        boolean remembers = !builder.entryValues().isEmpty();
        require(isAtHead && !remembers || rules.canPrecede(loop), "nothing can go before the loop");
        require(!remembers || !Room.of(loop).showsSlots(javac.keepsVariableNames()), "a new local would show");

        Pending waiting = pendingAt(loop);
        waiting.before.addAll(builder.entryValues());
        if (isAtHead) {
            waiting.checks.add(statement);
            waiting.needsHead |= !mayFollowTest(check, loop);
        } else {
            waiting.before.add(ifSupported(List.of(statement)));
            waiting.checksBefore++;
        }
    }

    /** Whether it saves values at the head, and tests them on the edges that come back there. */
    private static boolean isOnIteration(Json check, int head) {
        List<Json> entries = check.get("entries").elements();
        return entries.size() == 1
                && entries.get(0).elements().size() == 1
                && check.get("points").elements().stream()
                        .allMatch(edge ->
                                edge.elements().size() == 2 && edge.get(1).number() == head);
    }

    /** Only a baseline has these, so their locals may renumber those in a NullPointerException's message. */
    private void addToIteration(Json check, Sites.Site site) {
        require(rules.canEnter(site.tree()), "the loop's test cannot be moved");
        require(rules.canPrecede(site.tree()), "nothing can go before the loop");
        CheckBuilder builder = new CheckBuilder(javac, sites, site, null);
        javac.placeAt(FirstCode.atHeadOf(site.tree()));
        StatementTree statement = fitted(builder.buildForIteration(check, options.onFail()));
        pendingAt(site.tree()).before.addAll(builder.entryValues());
        pendingAt(site.tree()).checks.add(statement);
        pendingAt(site.tree()).needsHead = true;
    }

    /** HotSpot makes slower code of a loop that does not start with its own test, even when the checks are off. */
    private boolean mayFollowTest(Json check, Tree loop) {
        return check.get("grade").text().equals("proved")
                && !options.testsEveryVisit()
                && !Survey.of(LoopRules.conditionOf(loop)).assignsLocals();
    }

    private void applyToLoop(Tree loop, Pending waiting) {
        Tree place = FirstCode.atHeadOf(loop);
        javac.placeAt(place);
        int added = waiting.checksBefore;
        if (!waiting.checks.isEmpty()) {
            StatementTree checks = ifSupported(waiting.checks);
            Runnable undo = waiting.needsHead
                    ? javac.edits().insertAtHead(loop, checks)
                    : javac.edits().insertInBody(loop, checks);
            // Their order decides the parameters of a lambda's method and the fields of a local class.
            if (captured.size() > 1 && !Survey.of(function).captured().equals(captured)) {
                undo.run();
                return;
            }
            added += waiting.checks.size();
        }
        if (!waiting.before.isEmpty()) {
            javac.placeAt(place);
            javac.edits().insertBeforeLoop(function.body(), loop, waiting.before);
        }
        checkCount += added;
        loopCount++;
    }

    private void addToEntry(Json check) {
        require(entryIndex() >= 0, "statements come before the call of another constructor");
        CheckBuilder builder = new CheckBuilder(javac, sites, sites.entry(), null);
        StatementTree statement = build(builder, check, firstCode());
        require(builder.entryValues().isEmpty(), "there is no loop to remember values from");
        pendingAt(function.body()).checks.add(statement);
    }

    /** Where a method's first check goes: in a constructor, after this(...) or super(...). Negative for nowhere. */
    private int entryIndex() {
        if (function.method().getKind() != ElementKind.CONSTRUCTOR) {
            return 0;
        }
        List<? extends StatementTree> statements = ((BlockTree) function.body()).getStatements();
        boolean startsWithCall = !statements.isEmpty()
                && statements.get(0) instanceof ExpressionStatementTree first
                && first.getExpression() instanceof MethodInvocationTree call
                && elementOf(call).getKind() == ElementKind.CONSTRUCTOR
                && !Survey.of(call).assignsLocals();
        return startsWithCall ? 1 : -1;
    }

    /** What runs after the checks at the method's entry. */
    private Tree firstCode() {
        List<? extends StatementTree> statements = ((BlockTree) function.body()).getStatements();
        Tree before = entryIndex() > 0 ? statements.get(0) : function.declaration();
        return FirstCode.among(statements.subList(entryIndex(), statements.size()), before);
    }

    private void applyToEntry(Pending waiting) {
        javac.placeAt(firstCode());
        javac.edits().insertInBlock(function.body(), entryIndex(), List.of(ifSupported(waiting.checks)));
        checkCount += waiting.checks.size();
    }

    private void addToReturn(Json check, Sites.Site site) {
        require(site != null && captured.size() <= 1, "no return can take a check there");
        ExpressionTree returned = ((ReturnTree) site.tree()).getExpression();
        require(returned == null || function.result() != null, "the result is not modelled");
        require(!Room.of(returned).hasNumberedParts(), "a new local would show");
        Pending waiting = pendingAt(site.tree());
        if (returned != null && waiting.result == null) {
            waiting.result = javac.newLocal(function.result(), sites.neighbour());
        }
        CheckBuilder builder = new CheckBuilder(javac, sites, site, waiting.result);
        StatementTree statement = build(builder, check, site.tree());
        require(builder.entryValues().isEmpty(), "there is no loop to remember values from");
        waiting.checks.add(statement);
    }

    private void applyToReturn(ReturnTree exit, Pending waiting) {
        if (waiting.checks.isEmpty()) {
            return;
        }
        javac.placeAt(exit);
        List<StatementTree> statements = new ArrayList<>(List.of(ifSupported(waiting.checks)));
        if (waiting.result == null) {
            statements.add(javac.returning(null));
        } else {
            statements.add(0, javac.declare(waiting.result, exit.getExpression()));
            statements.add(javac.returning(javac.read(waiting.result)));
        }
        javac.edits().replaceStatement(function.body(), exit, statements);
        checkCount += waiting.checks.size();
    }

    private StatementTree build(CheckBuilder builder, Json check, Tree place) {
        javac.placeAt(place);
        return fitted(builder.build(check, options.onFail()));
    }

    private StatementTree ifSupported(List<StatementTree> checks) {
        return javac.checks().ifSupported(checks, sites.neighbour());
    }

    private StatementTree fitted(StatementTree statement) {
        long nodes = Room.of(statement).nodes();
        require(nodes <= nodesLeft, "the method would grow too large");
        nodesLeft -= nodes;
        return statement;
    }

    private Pending pendingAt(Tree site) {
        return pending.computeIfAbsent(site, unused -> new Pending());
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Variable;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Lowers one function. It holds the state that the classes for each kind of construct share, and those classes. */
final class Lowering {
    final Unit unit;
    final Policy policy;
    final Function function;
    final Survey survey;
    final Code code;
    final Sites sites = new Sites();

    final Values values;
    final Failures failures;
    final Locals locals;
    final Views views;
    final Exits exits;
    final Statements statements;
    final Loops loops;
    final Switches switches;
    final Conditions conditions;
    final Expressions expressions;
    final Operators operators;
    final Places places;
    final Arrays arrays;
    final Calls calls;
    final UnknownCalls unknownCalls;
    final Links links;
    final Construction construction;
    final Casts casts;
    final Matrices matrices;
    final Lookups lookups;

    /** What the present statements come from. */
    Tree tree;

    /** No obligation depends on the text of an exception. */
    boolean isThrowing;

    /** Whether {@code this} is a parameter. An initialiser has it only when it is lowered for constructors to call. */
    boolean takesObject;

    private Owners owners;

    /** The variable for {@code this}; null in a static method, a lambda or an initialiser. */
    Variable self;

    int switchExpressionDepth;
    int resourceDepth;

    Lowering(Unit unit, Policy policy, Function function, Survey survey) {
        this.unit = unit;
        this.function = function;
        this.survey = survey;
        this.policy = policy;
        code = new Code(policy.writesLinks());
        takesObject = function.method() != null && hasSelf(function.method());
        links = new Links(this);
        construction = new Construction(this);
        casts = new Casts(this);
        matrices = new Matrices(this);
        lookups = new Lookups(this);
        values = new Values(this);
        failures = new Failures(this);
        locals = new Locals(this);
        views = new Views(this);
        unknownCalls = new UnknownCalls(this);
        exits = new Exits(this);
        statements = new Statements(this);
        loops = new Loops(this);
        switches = new Switches(this);
        conditions = new Conditions(this);
        expressions = new Expressions(this);
        operators = new Operators(this);
        places = new Places(this);
        arrays = new Arrays(this);
        calls = new Calls(this);
    }

    /** Adds the function's body to its JSON. */
    void run(Map<String, Object> json) {
        at(function.declaration());
        sites.neighbour = function.method() == null ? survey.firstOwnLocal : function.method();
        declareParameters();
        sites.entry = new Sites.Site(function.body(), locals.readable());
        // What a lambda is given or captures is up to code that the engine does not see.
        if (function.method() == null) {
            for (VariableTree parameter : function.parameters()) {
                declareLambdaParameter(elementOf(parameter));
            }
        }
        for (Element captured : survey.captured()) {
            locals.declareUnknown(captured);
        }
        statements.begin();
        if (function.body() instanceof StatementTree block) {
            statements.lower(block);
        } else if (takesObject) {
            Element field = elementOf(function.declaration());
            views.writeField(self, field, expressions.lowerAs((ExpressionTree) function.body(), field.asType()));
        } else if (function.declaration() instanceof VariableTree field && !function.isInstanceInitialiser()) {
            construction.initialiseStatic(field);
        } else {
            statements.lowerUntypedResult((ExpressionTree) function.body());
        }
        if (isConstructor()) {
            construction.end();
        }
        code.finish(json);
    }

    /** Only a comparison starts a run at a lambda, and it may choose the arguments. */
    private void declareLambdaParameter(Element parameter) {
        locals.declare(parameter);
        Value unknown = values.unknown(parameter.asType());
        if (unknown.operand() instanceof Variable value) {
            code.link(() -> {
                Variable chosen = code.variable(
                        value.type(), "temporary", parameter.getSimpleName().toString());
                chosen.hide();
                chosen.setPointee(unit.pointeeOf(parameter.asType()));
                code.assign("any", chosen, "input");
                code.call(value, "\\either", List.of(value, chosen), "approx", true);
            });
        }
        locals.write(parameter, unknown);
    }

    /** In order: {@code this} if there is one, then each parameter that is not a float, followed by its length. */
    private void declareParameters() {
        if (takesObject) {
            self = code.variable(IrType.PTR, "parameter", "this");
            self.hide();
            self.setPointee(unit.pointeeOf(function.owner().asType()));
            code.emit("assume", self);
            code.markNonNull(self);
        }
        if (function.method() == null) {
            return;
        }
        if (isConstructor()) {
            construction.begin();
        }
        for (VariableTree parameter : function.parameters()) {
            locals.declareParameter(elementOf(parameter));
            failures.declare(elementOf(parameter), locals.read(elementOf(parameter)));
            casts.open(elementOf(parameter), locals.read(elementOf(parameter)));
        }
        for (Element offset : code.takesLinks() ? Slices.unguardedOffsets(function) : List.<Element>of()) {
            code.link(() -> code.note("\\offset", List.of(locals.read(offset).operand())));
        }
    }

    private boolean isConstructor() {
        return function.method() != null && function.method().getKind() == ElementKind.CONSTRUCTOR;
    }

    /** Only links have a use for them, so without links there are none. */
    Owners owners() {
        if (owners == null) {
            owners = new Owners(code.takesLinks() ? function.body() : null);
        }
        return owners;
    }

    static boolean hasSelf(ExecutableElement method) {
        return !method.getModifiers().contains(Modifier.STATIC);
    }

    /** Gives the statements that follow a tree's line. */
    void at(Tree tree) {
        this.tree = tree;
        code.setPlace(unit.lineOf(tree), unit.columnOf(tree));
    }

    /** Notes where in the IR a model's assertion at a tree would be. */
    void markPoint(Map<Tree, List<Integer>> pointsByTree, Tree tree) {
        if (policy.asksModel()) {
            pointsByTree.put(tree, code.point());
        }
    }

    /** Notes that checks for the open block go at a tree. A handler cannot go where operands may be on the stack. */
    void markSite(Map<Integer, Sites.Site> sitesByBlock, Tree tree) {
        if (code.openBlock() != null && switchExpressionDepth == 0) {
            sitesByBlock.put(code.openBlock().number(), new Sites.Site(tree, locals.readable()));
        }
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.WhileLoopTree;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** Lowers the four loops. Each gets an empty head block of its own, which comes before its test. */
final class Loops {
    private final Lowering lowering;
    private final Code code;

    Loops(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void lower(WhileLoopTree tree) {
        lowerTestFirst(tree, tree.getCondition(), tree.getStatement(), List.of());
    }

    void lower(ForLoopTree tree) {
        int scope = lowering.locals.openScope();
        for (StatementTree initializer : tree.getInitializer()) {
            lowering.statements.lower(initializer);
        }
        lowerTestFirst(tree, tree.getCondition(), tree.getStatement(), tree.getUpdate());
        lowering.locals.closeScope(scope);
    }

    private void lowerTestFirst(
            StatementTree loop, ExpressionTree condition, StatementTree body, List<? extends StatementTree> steps) {
        Block head = startHead(loop);
        Block done = new Block();
        if (condition != null) {
            Block entered = new Block();
            lowering.conditions.branch(condition, entered, done);
            code.start(entered);
        }
        lowerBody(loop, body, done);
        for (StatementTree step : steps) {
            lowering.statements.lower(step);
        }
        repeat(loop, head, done);
    }

    void lower(DoWhileLoopTree tree) {
        Block head = startHead(tree);
        Block again = new Block();
        Block done = new Block();
        lowerBody(tree, tree.getStatement(), done);
        lowering.conditions.branch(tree.getCondition(), again, done);
        code.start(again);
        repeat(tree, head, done);
    }

    void lower(EnhancedForLoopTree tree) {
        Value source = lowering.expressions.lower(tree.getExpression());
        boolean keepsName = tree.getExpression() instanceof IdentifierTree name
                && !Survey.of(tree.getStatement()).assigns(elementOf(name));
        source = keepsName ? source : lowering.values.snapshot(source);
        lowering.at(tree);
        lowering.failures.requireNonNull(source);
        if (typeOf(tree.getExpression()) instanceof ArrayType array) {
            lowerOverArray(tree, source, array.getComponentType());
            return;
        }
        Iteration iteration = iterationOver(tree.getExpression(), source);
        Block head = startHead(tree);
        Block entered = new Block();
        Block done = new Block();
        Code.Mark start = code.mark();
        Operand hasNext = hasNext();
        linkStep(start, iteration, "hasNext()", new Value(hasNext));
        code.branch(hasNext, entered, done);
        code.start(entered);
        start = code.mark();
        Value element = lowering.unknownCalls.callUnknown(
                "next", List.of(), elementOf(tree.getVariable()).asType());
        linkNext(start, iteration, tree, element);
        lowerBodyWith(tree, element, done);
        repeat(tree, head, done);
    }

    /** The iterator of a for-each, which only links name. */
    private record Iteration(Variable iterator, boolean isExact) {}

    /** Null unless the source is a collection. */
    private Iteration iterationOver(ExpressionTree tree, Value source) {
        if (!code.takesLinks() || !lowering.unit.symbols.isSubclass(typeOf(tree), "java.util.Collection")) {
            return null;
        }
        Variable iterator = code.temporary(IrType.PTR);
        boolean isExact = lowering.links.ownedClassOf(tree) != null;
        Symbols symbols = lowering.unit.symbols;
        List<String> rows = symbols.ancestryOf(symbols.classOf(typeOf(tree))).stream()
                .map(type -> symbols.ofRow(type, "iterator()"))
                .toList();
        code.link(() -> lowering.links.callRow(rows, List.of(source.operand()), iterator, isExact));
        return new Iteration(iterator, isExact);
    }

    private void linkStep(Code.Mark start, Iteration iteration, String method, Value result) {
        if (iteration == null) {
            return;
        }
        List<String> rows = List.of(Symbols.COLLECTION_ITERATOR + "." + method);
        code.link(start, () -> {
            lowering.links.callRow(rows, List.of(iteration.iterator()), result.operand(), iteration.isExact());
            lowering.views.reloadLength(result);
        });
    }

    /** A variable that is a number gets its value out of a box. */
    private void linkNext(Code.Mark start, Iteration iteration, EnhancedForLoopTree loop, Value element) {
        TypeMirror type = elementOf(loop.getVariable()).asType();
        if (iteration == null || Types.isReference(type)) {
            linkStep(start, iteration, "next()", element);
            return;
        }
        code.link(start, () -> {
            Value box = new Value(code.temporary(IrType.PTR));
            linkStep(code.mark(), iteration, "next()", box);
            Value number = lowering.values.convert(
                    box, lowering.unit.symbols.elementTypeOf(typeOf(loop.getExpression())), type);
            code.describe(Spelling.of(loop), "an element of " + Spelling.of(loop.getExpression()));
            if (element.operand() instanceof Variable variable) {
                code.assign("copy", variable, number.operand());
            }
        });
    }

    private Operand hasNext() {
        code.barrier();
        Variable answer = code.temporary(IrType.U1);
        code.call(answer, "hasNext", List.of(), "input", false);
        return answer;
    }

    private void lowerOverArray(EnhancedForLoopTree tree, Value array, TypeMirror elementType) {
        Operand length = lowering.values.lengthOf(array);
        // A fact about the element needs a name for the index.
        Variable index = code.variable(IrType.I32, "local", tree.getVariable().getName() + "$index");
        index.hide();
        code.assign("copy", index, Constant.ZERO);
        Block head = startHead(tree);
        Block entered = new Block();
        Block done = new Block();
        code.branch(code.compute("lt", IrType.U1, index, length), entered, done);
        code.start(entered);
        Value element = lowering.matrices.load(tree.getExpression(), array, index, elementType);
        TypeMirror variableType = elementOf(tree.getVariable()).asType();
        lowerBodyWith(tree, lowering.values.convert(element, elementType, variableType), done);
        code.assign("add", index, index, Constant.ONE);
        repeat(tree, head, done);
    }

    private void lowerBodyWith(EnhancedForLoopTree tree, Value element, Block done) {
        Element variable = elementOf(tree.getVariable());
        int scope = lowering.locals.openScope();
        lowering.locals.declare(variable);
        lowering.locals.write(variable, element);
        lowering.lookups.relate(tree);
        if (code.takesLinks() && holdsAnyOf(tree.getExpression(), variable.asType())) {
            lowering.casts.open(variable, element);
        }
        lowerBody(tree, tree.getStatement(), done);
        lowering.locals.closeScope(scope);
    }

    /** Whether it is a parameter whose elements are known to be no more than of that type. */
    private boolean holdsAnyOf(ExpressionTree source, TypeMirror type) {
        Symbols symbols = lowering.unit.symbols;
        return source instanceof IdentifierTree
                && elementOf(source).getKind() == ElementKind.PARAMETER
                && !lowering.locals.isReassigned(elementOf(source))
                && Types.isReference(type)
                && symbols.isSubtype(type, symbols.elementTypeOf(typeOf(source)));
    }

    private Block startHead(StatementTree loop) {
        Block head = new Block();
        lowering.at(loop);
        lowering.locals.enterLoop();
        code.start(head);
        lowering.markSite(lowering.sites.loops, loop);
        code.start(new Block());
        return head;
    }

    private void lowerBody(StatementTree loop, StatementTree body, Block done) {
        Block next = new Block();
        lowering.exits.push(new Exits.Target(loop, done, next, null));
        lowering.statements.lower(body);
        lowering.exits.pop();
        code.start(next);
    }

    private void repeat(StatementTree loop, Block head, Block done) {
        lowering.at(loop);
        code.jump(head);
        code.start(done);
    }
}

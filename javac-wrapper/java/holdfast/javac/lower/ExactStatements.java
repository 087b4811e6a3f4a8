package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.labelsOf;
import static holdfast.javac.internal.JavacInternals.statementsOf;
import static holdfast.javac.internal.JavacInternals.targetOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CaseTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/** The statements of an exact body. It has no handlers, so an exception always leaves the function. */
final class ExactStatements {
    /** Where the jumps out of a statement go. Only a loop is repeated, and only a switch expression has a result. */
    private record Target(Block exit, Block repeat, Variable result) {}

    private final ExactBody body;
    private final Map<Tree, Target> targets = new HashMap<>();

    ExactStatements(ExactBody body) {
        this.body = body;
    }

    void lower(StatementTree tree) {
        switch (tree.getKind()) {
            case EMPTY_STATEMENT -> {}
            case BLOCK -> ((BlockTree) tree).getStatements().forEach(this::lower);
            case VARIABLE -> declare((VariableTree) tree);
            case EXPRESSION_STATEMENT -> body.expressions.lower(((ExpressionStatementTree) tree).getExpression());
            case IF -> lowerIf((IfTree) tree);
            case WHILE_LOOP -> lowerWhile((WhileLoopTree) tree);
            case DO_WHILE_LOOP -> lowerDo((DoWhileLoopTree) tree);
            case FOR_LOOP -> lowerFor((ForLoopTree) tree);
            case ENHANCED_FOR_LOOP -> lowerForEach((EnhancedForLoopTree) tree);
            case SWITCH -> lowerSwitch(tree, ((SwitchTree) tree).getExpression(), ((SwitchTree) tree).getCases(), null);
            case LABELED_STATEMENT -> lowerLabeled((LabeledStatementTree) tree);
            case BREAK -> body.code.jump(targets.get(targetOf(tree)).exit());
            case CONTINUE -> body.code.jump(targets.get(targetOf(tree)).repeat());
            case YIELD -> lowerYield((YieldTree) tree);
            case RETURN -> leave(((ReturnTree) tree).getExpression());
            case THROW -> fail("\\throw", ((ThrowTree) tree).getExpression());
            case ASSERT -> lowerAssert((AssertTree) tree);
            case TRY -> throw new Unsupported("it has a try statement");
            case SYNCHRONIZED -> throw new Unsupported("it has a synchronized statement");
            default -> throw new Unsupported("it declares a class");
        }
    }

    private void declare(VariableTree tree) {
        Variable local = body.declare(elementOf(tree));
        if (tree.getInitializer() != null) {
            body.code.assign(
                    "copy",
                    local,
                    body.expressions.lowerAs(
                            tree.getInitializer(), elementOf(tree).asType()));
        }
    }

    /** What a lambda's result is converted to is not written down, so its own type is kept with it. */
    void leave(ExpressionTree tree) {
        TypeMirror type = body.function.result();
        Operand value = tree == null
                ? null
                : type == null ? body.expressions.lower(tree) : body.expressions.lowerAs(tree, type);
        if (value != null && type == null) {
            String kind = Types.isReference(typeOf(tree))
                    ? "OBJECT"
                    : typeOf(tree).getKind().name();
            value = body.compute("\\result " + kind, IrType.U64, List.of(value));
        }
        body.code.leave(value);
    }

    private void fail(String name, ExpressionTree tree) {
        body.act(name, null, tree == null ? List.of() : List.of(body.expressions.lower(tree)));
        body.code.stop();
    }

    private void lowerIf(IfTree tree) {
        Block whenTrue = new Block();
        Block whenFalse = new Block();
        Block done = new Block();
        body.expressions.branch(tree.getCondition(), whenTrue, whenFalse);
        body.code.start(whenTrue);
        lower(tree.getThenStatement());
        body.code.jump(done);
        body.code.start(whenFalse);
        if (tree.getElseStatement() != null) {
            lower(tree.getElseStatement());
        }
        body.code.start(done);
    }

    private void lowerAssert(AssertTree tree) {
        Block runs = new Block();
        Block fails = new Block();
        Block done = new Block();
        body.code.branch(body.compute("\\asserts", IrType.U1, List.of()), runs, done);
        body.code.start(runs);
        body.expressions.branch(tree.getCondition(), done, fails);
        body.code.start(fails);
        fail(
                "\\assert "
                        + (tree.getDetail() == null
                                ? ""
                                : typeOf(tree.getDetail()).getKind()),
                tree.getDetail());
        body.code.start(done);
    }

    private void lowerLabeled(LabeledStatementTree tree) {
        Block done = new Block();
        targets.put(tree, new Target(done, null, null));
        lower(tree.getStatement());
        body.code.start(done);
    }

    /** The parts before and after the loop's statement may leave the loop by {@link #continueIf}. */
    private void lowerLoop(Tree loop, Runnable before, StatementTree statement, Runnable after) {
        Target target = new Target(new Block(), new Block(), null);
        targets.put(loop, target);
        Block head = new Block();
        body.code.start(head);
        before.run();
        lower(statement);
        body.code.start(target.repeat());
        after.run();
        body.code.jump(head);
        body.code.start(target.exit());
    }

    private void continueIf(Tree loop, ExpressionTree condition) {
        if (condition != null) {
            Block goesOn = new Block();
            body.expressions.branch(condition, goesOn, targets.get(loop).exit());
            body.code.start(goesOn);
        }
    }

    private void continueIf(Tree loop, Operand condition) {
        Block goesOn = new Block();
        body.code.branch(condition, goesOn, targets.get(loop).exit());
        body.code.start(goesOn);
    }

    private void lowerWhile(WhileLoopTree tree) {
        lowerLoop(tree, () -> continueIf(tree, tree.getCondition()), tree.getStatement(), () -> {});
    }

    private void lowerDo(DoWhileLoopTree tree) {
        lowerLoop(tree, () -> {}, tree.getStatement(), () -> continueIf(tree, tree.getCondition()));
    }

    private void lowerFor(ForLoopTree tree) {
        tree.getInitializer().forEach(this::lower);
        lowerLoop(tree, () -> continueIf(tree, tree.getCondition()), tree.getStatement(), () -> tree.getUpdate()
                .forEach(this::lower));
    }

    private void lowerForEach(EnhancedForLoopTree tree) {
        Operand source = body.code.compute("copy", IrType.PTR, body.expressions.lower(tree.getExpression()));
        TypeMirror type = body.symbols.elementTypeOf(typeOf(tree.getExpression()));
        if (typeOf(tree.getExpression()) instanceof ArrayType) {
            Operand length = body.expressions.lengthOf(source);
            Variable index = body.code.compute("copy", IrType.I32, Constant.ZERO);
            Runnable next = () -> {
                continueIf(tree, body.code.compute("lt", IrType.U1, index, length));
                bind(tree, body.expressions.elementAt(source, index, type), type);
            };
            lowerLoop(tree, next, tree.getStatement(), () -> body.code.assign("add", index, index, Constant.ONE));
            return;
        }
        body.requireNonNull(source);
        Operand iterator = body.act("\\virtual iterator()", IrType.PTR, List.of(source));
        Runnable next = () -> {
            body.requireNonNull(iterator);
            continueIf(tree, body.act("\\virtual hasNext()", IrType.U1, List.of(iterator)));
            bind(tree, body.act("\\virtual next()", IrType.PTR, List.of(iterator)), type);
        };
        lowerLoop(tree, next, tree.getStatement(), () -> {});
    }

    private void bind(EnhancedForLoopTree tree, Operand element, TypeMirror type) {
        Element variable = elementOf(tree.getVariable());
        body.code.assign("copy", body.declare(variable), body.values.convert(element, type, variable.asType()));
    }

    Operand lower(SwitchExpressionTree tree) {
        Variable result = body.code.temporary(ExactBody.irTypeOf(typeOf(tree)));
        lowerSwitch(tree, tree.getExpression(), tree.getCases(), result);
        return result;
    }

    private void lowerYield(YieldTree tree) {
        Target target = targets.get(targetOf(tree));
        body.code.assign("copy", target.result(), body.expressions.lowerAs(tree.getValue(), typeOf(targetOf(tree))));
        body.code.jump(target.exit());
    }

    private void lowerSwitch(Tree tree, ExpressionTree selector, List<? extends CaseTree> cases, Variable result) {
        Block done = new Block();
        targets.put(tree, new Target(done, null, result));
        TypeMirror primitive =
                Types.isReference(typeOf(selector)) ? body.symbols.primitiveIn(typeOf(selector)) : typeOf(selector);
        Operand value = body.expressions.lowerAs(selector, primitive == null ? typeOf(selector) : primitive);
        if (primitive == null) {
            body.requireNonNull(value);
        }
        List<Block> starts = new ArrayList<>();
        Block otherwise = null;
        for (CaseTree clause : cases) {
            Block start = new Block();
            starts.add(start);
            otherwise = labelsOf(clause).stream().anyMatch(Switches::isDefault) ? start : otherwise;
            selectCase(clause, value, start);
        }
        if (otherwise == null && result != null) {
            fail("\\throw MatchException", null);
        }
        body.code.jump(otherwise == null ? done : otherwise);
        for (int i = 0; i < cases.size(); i++) {
            body.code.start(starts.get(i));
            statementsOf(cases.get(i)).forEach(this::lower);
            if (cases.get(i).getCaseKind() == CaseTree.CaseKind.RULE) {
                body.code.jump(done);
            }
        }
        body.code.start(done);
    }

    private void selectCase(CaseTree clause, Operand value, Block start) {
        long labels = labelsOf(clause).stream()
                .filter(label -> !Switches.isDefault(label))
                .count();
        if (labels != clause.getExpressions().size() || Switches.takesNull(clause)) {
            throw new Unsupported("it has a pattern");
        }
        for (ExpressionTree label : clause.getExpressions()) {
            Block next = new Block();
            body.code.branch(matches(value, label), start, next);
            body.code.start(next);
        }
    }

    private Operand matches(Operand value, ExpressionTree label) {
        if (constantOf(label) == null) {
            String name = "\\is " + body.symbols.nameOf(typeOf(label)) + "."
                    + elementOf(label).getSimpleName();
            return body.compute(name, IrType.U1, List.of(value));
        }
        Operand constant = body.expressions.lower(label);
        return constant instanceof Constant
                ? body.code.compute("eq", IrType.U1, value, constant)
                : body.compute("\\java.lang.String.equals(Object)", IrType.U1, List.of(value, constant));
    }
}

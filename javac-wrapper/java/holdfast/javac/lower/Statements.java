package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.targetOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.DoWhileLoopTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.ForLoopTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.LabeledStatementTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.SynchronizedTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.tree.WhileLoopTree;
import com.sun.source.tree.YieldTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;

/** Lowers statements. Loops, switches and the routing of jumps have classes of their own. */
final class Statements {
    private final Lowering lowering;
    private final Code code;

    /** Whether the function's asserts run; null when that is assumed. */
    private Variable assertsRun;

    Statements(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void begin() {
        if (!lowering.policy.assumesAssertsRun() && !lowering.survey.asserts.isEmpty()) {
            assertsRun = code.compute("copy", IrType.U1, Constant.ONE);
        }
    }

    void lower(StatementTree tree) {
        lowering.at(tree);
        lowering.markPoint(lowering.sites.starts, tree);
        switch (tree.getKind()) {
            case EMPTY_STATEMENT, CLASS, INTERFACE, ENUM, RECORD -> {}
            case BLOCK -> lowerBlock((BlockTree) tree);
            case VARIABLE -> lowerDeclaration((VariableTree) tree);
            case EXPRESSION_STATEMENT -> lowering.expressions.discard(((ExpressionStatementTree) tree).getExpression());
            case IF -> lowerIf((IfTree) tree);
            case WHILE_LOOP -> lowering.loops.lower((WhileLoopTree) tree);
            case DO_WHILE_LOOP -> lowering.loops.lower((DoWhileLoopTree) tree);
            case FOR_LOOP -> lowering.loops.lower((ForLoopTree) tree);
            case ENHANCED_FOR_LOOP -> lowering.loops.lower((EnhancedForLoopTree) tree);
            case SWITCH -> lowering.switches.lower((SwitchTree) tree);
            case LABELED_STATEMENT -> lowerLabeled((LabeledStatementTree) tree);
            case BREAK, CONTINUE -> lowerJump(tree);
            case YIELD -> lowerYield((YieldTree) tree);
            case RETURN -> lowerReturn((ReturnTree) tree);
            case THROW -> lowerThrow((ThrowTree) tree);
            case TRY -> lowerTry((TryTree) tree);
            case SYNCHRONIZED -> lowerSynchronized((SynchronizedTree) tree);
            case ASSERT -> lowerAssert((AssertTree) tree);
            default -> throw new Unsupported("it has a statement of kind " + tree.getKind());
        }
    }

    private void lowerBlock(BlockTree tree) {
        int scope = lowering.locals.openScope();
        for (StatementTree statement : tree.getStatements()) {
            lower(statement);
        }
        lowering.markPoint(lowering.sites.ends, tree);
        lowering.locals.closeScope(scope);
    }

    private void lowerDeclaration(VariableTree tree) {
        VariableElement local = (VariableElement) elementOf(tree);
        if (local.getConstantValue() != null) {
            // Every use of it is folded, and javac may give it no slot.
            return;
        }
        lowering.locals.declare(local);
        ExpressionTree initializer = tree.getInitializer();
        if (initializer != null) {
            lowering.arrays.initialise(local, initializer);
        }
    }

    private void lowerIf(IfTree tree) {
        Block whenTrue = new Block();
        Block whenFalse = new Block();
        lowering.conditions.branch(tree.getCondition(), whenTrue, whenFalse);
        code.start(whenTrue);
        lower(tree.getThenStatement());
        if (tree.getElseStatement() == null) {
            code.start(whenFalse);
            return;
        }
        Block done = new Block();
        code.jump(done);
        code.start(whenFalse);
        lower(tree.getElseStatement());
        code.start(done);
    }

    private void lowerLabeled(LabeledStatementTree tree) {
        Block done = new Block();
        lowering.exits.push(new Exits.Target(tree, done, null, null));
        lower(tree.getStatement());
        lowering.exits.pop();
        code.start(done);
    }

    private void lowerJump(StatementTree tree) {
        Exits.Target target = lowering.exits.find(targetOf(tree));
        Block destination = tree.getKind() == Tree.Kind.BREAK ? target.exit() : target.repeat();
        lowering.exits.leave(target, () -> code.jump(destination));
    }

    private void lowerYield(YieldTree tree) {
        Exits.Target target = lowering.exits.find(targetOf(tree));
        Value value = lowering.values.snapshot(lowering.expressions.lowerAs(tree.getValue(), typeOf(target.tree())));
        lowering.exits.leave(target, () -> {
            target.result().write(code, value);
            code.jump(target.exit());
        });
    }

    private void lowerReturn(ReturnTree tree) {
        TypeMirror type = lowering.function.result();
        Value value = Value.NONE;
        if (tree.getExpression() != null && type == null) {
            lowerUntypedResult(tree.getExpression());
        } else if (tree.getExpression() != null) {
            value = lowering.expressions.lowerAs(tree.getExpression(), type);
        }
        lowering.at(tree);
        if (lowering.exits.hasCleanup()) {
            value = lowering.values.snapshot(value);
        } else {
            lowering.markSite(lowering.sites.returns, tree);
        }
        Operand result = value.operand();
        lowering.exits.leave(null, () -> code.leave(result));
    }

    /** No fact is about what a lambda gives, but a comparison's run is told. Most of these may be statements. */
    void lowerUntypedResult(ExpressionTree tree) {
        if (tree instanceof UnaryTree && tree.getKind().name().endsWith("CREMENT") || tree instanceof AssignmentTree) {
            lowering.expressions.discard(tree);
            return;
        }
        Operand result = lowering.expressions.lower(tree).operand();
        if (result != null
                && !(tree instanceof MethodInvocationTree
                        && tree == lowering.function.body()
                        && Types.isReference(typeOf(tree)))) {
            code.link(() -> code.note("\\returns", List.of(result)));
        }
    }

    private void lowerThrow(ThrowTree tree) {
        if (Survey.withoutParentheses(tree.getExpression()) instanceof NewClassTree made) {
            String name = elementOf(made).getEnclosingElement().getSimpleName().toString();
            code.link(() -> code.emit("call", null, "\\throws", List.of(), false, "approx", true, name));
        }
        lowering.isThrowing = true;
        lowering.expressions.discard(tree.getExpression());
        lowering.isThrowing = false;
        code.stop();
    }

    private void lowerTry(TryTree tree) {
        Runnable body = () -> lowerResourcesAndBlock(tree);
        Runnable withCatches =
                tree.getCatches().isEmpty() ? body : () -> lowering.exits.lowerCatches(body, tree.getCatches());
        BlockTree finalizer = tree.getFinallyBlock();
        if (finalizer == null) {
            withCatches.run();
        } else {
            lowering.exits.lowerFinally(withCatches, () -> lower(finalizer), hasJump(finalizer));
        }
    }

    private static boolean hasJump(BlockTree block) {
        Boolean found = new TreeScanner<Boolean, Void>() {
            @Override
            public Boolean scan(Tree tree, Void unused) {
                Tree.Kind kind = tree == null ? Tree.Kind.OTHER : tree.getKind();
                return switch (kind) {
                    case RETURN, BREAK, CONTINUE, YIELD -> Boolean.TRUE;
                    default -> super.scan(tree, null);
                };
            }

            @Override
            public Boolean reduce(Boolean first, Boolean second) {
                return first == null ? second : first;
            }
        }.scan(block, null);
        return found != null;
    }

    private void lowerResourcesAndBlock(TryTree tree) {
        if (tree.getResources().isEmpty()) {
            lower(tree.getBlock());
            return;
        }
        int scope = lowering.locals.openScope();
        for (Tree resource : tree.getResources()) {
            if (resource instanceof VariableTree declaration) {
                lower(declaration);
            } else {
                lowering.expressions.discard((ExpressionTree) resource);
            }
        }
        lowering.calls.runUnknownCode();
        lowering.resourceDepth++;
        lowerBeforeOtherCode(tree.getBlock());
        lowering.exits.closeResources();
        lowering.resourceDepth--;
        lowering.locals.closeScope(scope);
    }

    private void lowerSynchronized(SynchronizedTree tree) {
        lowering.failures.requireNonNull(lowering.expressions.lower(tree.getExpression()));
        code.barrier();
        lowerBeforeOtherCode(tree.getBlock());
    }

    /** However the block is left, a close method or another thread runs next. Neither can change a local. */
    private void lowerBeforeOtherCode(BlockTree block) {
        if (lowering.policy.unsharedHeap()) {
            lowering.exits.lowerFinally(() -> lower(block), code::barrier, false);
        } else {
            lower(block);
        }
    }

    private void lowerAssert(AssertTree tree) {
        Block holds = new Block();
        Block fails = new Block();
        Block done = new Block();
        if (assertsRun != null) {
            // Asserts run until their class is initialised, and may stop running then, so this only ever falls.
            Block runs = new Block();
            Variable stillRun = code.compute("any", IrType.U1, "input");
            stillRun.hide();
            code.assign("select", assertsRun, assertsRun, stillRun, Constant.ZERO);
            code.branch(assertsRun, runs, done);
            code.start(runs);
        }
        lowering.failures.setInAssert(true);
        lowering.conditions.branch(tree.getCondition(), holds, fails);
        lowering.failures.setInAssert(false);
        code.start(fails);
        boolean canFail = code.openBlock() != null;
        lowering.at(tree);
        lowering.failures.describe(() -> Spelling.of(tree.getCondition()));
        code.emit("check", "assert", Constant.ZERO);
        if (tree.getDetail() != null) {
            lowering.expressions.discard(tree.getDetail());
        }
        code.stop();
        code.start(holds);
        if (!canFail) {
            lowering.at(tree);
            lowering.failures.describe(() -> Spelling.of(tree.getCondition()));
            code.emit("check", "assert", Constant.ONE);
        }
        if (assertsRun != null) {
            code.start(done);
        }
    }
}

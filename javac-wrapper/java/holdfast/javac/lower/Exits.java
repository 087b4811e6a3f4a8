package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.CatchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnionTypeTree;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.type.TypeMirror;

/**
 * Abrupt completion: jumps, exceptions and finally. Almost anything can throw, a stack overflow for one, so a handler
 * is given every state that the locals pass through: the one at the start of its try, and one after each assignment.
 * A finally block is lowered once, so that a loop in it has one head, and a selector says where to go after it.
 */
final class Exits {
    private sealed interface Frame {}

    /** A statement that jumps can leave. A switch expression has a result. */
    record Target(Tree tree, Block exit, Block repeat, Slot result) implements Frame {}

    private record Handler(Block entry, boolean catchesFailures, List<TypeMirror> types) implements Frame {}

    private record Cleanup(Block entry, Variable selector, List<Runnable> continuations) implements Frame {}

    private final Lowering lowering;
    private final Code code;
    private final Deque<Frame> frames = new ArrayDeque<>();

    Exits(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void push(Target target) {
        frames.push(target);
    }

    void pop() {
        frames.pop();
    }

    Target find(Tree statement) {
        for (Frame frame : frames) {
            if (frame instanceof Target target && target.tree() == statement) {
                return target;
            }
        }
        throw new Unsupported("the target of a jump was not found");
    }

    /** Runs the finally blocks on the way to a target, which is null for a return, and then the last step. */
    void leave(Target target, Runnable lastStep) {
        closeResources();
        Cleanup cleanup = cleanupBefore(target);
        if (cleanup == null) {
            lastStep.run();
        } else {
            enter(cleanup, () -> leave(target, lastStep));
        }
    }

    /** A close method has no block, so every way out of the resources' try may run one. */
    void closeResources() {
        if (lowering.resourceDepth > 0) {
            code.barrier();
        }
    }

    boolean isInLoop() {
        for (Frame frame : frames) {
            if (frame instanceof Target target && target.repeat() != null) {
                return true;
            }
        }
        return false;
    }

    boolean hasCleanup() {
        return cleanupBefore(null) != null;
    }

    private Cleanup cleanupBefore(Target target) {
        for (Frame frame : frames) {
            if (frame == target) {
                break;
            }
            if (frame instanceof Cleanup cleanup) {
                return cleanup;
            }
        }
        return null;
    }

    private void enter(Cleanup cleanup, Runnable continuation) {
        if (code.openBlock() != null) {
            code.assign(
                    "copy",
                    cleanup.selector(),
                    new Constant(cleanup.continuations().size()));
            cleanup.continuations().add(continuation);
            code.jump(cleanup.entry());
        }
    }

    /** Offers the present state to the innermost handler. */
    void mayThrow() {
        for (Frame frame : frames) {
            if (frame instanceof Handler handler) {
                Block next = new Block();
                code.branch(isThrown(), handler.entry(), next);
                code.start(next);
                return;
            }
        }
    }

    /** A proof must allow for both answers. A baseline's run goes on as if nothing were thrown. */
    private Variable isThrown() {
        Variable thrown = code.temporary(IrType.U1);
        code.assign("call", thrown, "\\zero", List.of(), false, "approx", true);
        return thrown;
    }

    /** Whether the function may go on after a null, index or division failure here. */
    boolean mayCatchFailure() {
        for (Frame frame : frames) {
            if (frame instanceof Handler handler && handler.catchesFailures()) {
                return true;
            }
        }
        return false;
    }

    /** Whether a catch clause around here is meant for exceptions of this class. */
    boolean catches(String exception) {
        for (Frame frame : frames) {
            if (frame instanceof Handler handler
                    && handler.types().stream().anyMatch(type -> lowering.unit.symbols.areRelated(type, exception))) {
                return true;
            }
        }
        return false;
    }

    void lowerCatches(Runnable body, List<? extends CatchTree> catches) {
        List<TypeMirror> types = new ArrayList<>();
        for (CatchTree clause : catches) {
            Tree type = clause.getParameter().getType();
            List<? extends Tree> alternatives =
                    type instanceof UnionTypeTree union ? union.getTypeAlternatives() : List.of(type);
            alternatives.forEach(alternative -> types.add(typeOf(alternative)));
        }
        Block done = new Block();
        guard(body, done, true, types);
        for (CatchTree clause : catches) {
            Block caught = new Block();
            Block passed = new Block();
            code.branch(code.approximate(IrType.U1), caught, passed);
            code.start(caught);
            int scope = lowering.locals.openScope();
            lowering.locals.declare(elementOf(clause.getParameter()));
            lowering.locals.write(elementOf(clause.getParameter()), lowering.values.object(null));
            lowering.statements.lower(clause.getBlock());
            lowering.locals.closeScope(scope);
            code.jump(done);
            code.start(passed);
        }
        code.stop();
        code.start(done);
    }

    /** A finally block that can itself jump may swallow a failure, as a catch does. */
    void lowerFinally(Runnable body, Runnable finalizer, boolean maySwallow) {
        Cleanup cleanup = new Cleanup(new Block(), code.temporary(IrType.I32), new ArrayList<>());
        Block completed = new Block();
        Block done = new Block();
        frames.push(cleanup);
        guard(body, completed, maySwallow, List.of());
        frames.pop();
        enter(cleanup, code::stop);
        code.start(completed);
        enter(cleanup, () -> code.jump(done));

        code.start(cleanup.entry());
        mayThrow();
        finalizer.run();
        resume(cleanup);
        code.start(done);
    }

    /** Lowers the body of a try, which goes on to a block, and leaves open the block that its exceptions reach. */
    private void guard(Runnable body, Block completed, boolean catchesFailures, List<TypeMirror> types) {
        Block handler = new Block();
        frames.push(new Handler(handler, catchesFailures, types));
        mayThrow();
        body.run();
        frames.pop();
        code.jump(completed);
        code.start(handler);
        lowering.views.forgetAll();
        mayThrow();
    }

    private void resume(Cleanup cleanup) {
        Map<Long, Block> cases = new TreeMap<>();
        for (long i = 0; i < cleanup.continuations().size(); i++) {
            cases.put(i, new Block());
        }
        if (cases.isEmpty()) {
            return;
        }
        code.select(cleanup.selector(), cases, cases.get(0L));
        for (Map.Entry<Long, Block> entry : cases.entrySet()) {
            code.start(entry.getValue());
            cleanup.continuations().get(entry.getKey().intValue()).run();
        }
    }
}

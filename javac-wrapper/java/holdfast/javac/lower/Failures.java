package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import javax.lang.model.element.Element;

/**
 * The tests that the JVM makes before it dereferences, indexes or divides. A failure ends the run: the paths to
 * handlers are added apart, by {@link Exits}.
 */
final class Failures {
    /** What is thrown when an obligation of each kind fails. */
    static final Map<String, String> EXCEPTIONS = Map.of(
            "index", "java.lang.IndexOutOfBoundsException",
            "divisor", "java.lang.ArithmeticException",
            "length", "java.util.NoSuchElementException",
            "null", "java.lang.NullPointerException",
            "cast", "java.lang.ClassCastException",
            "size", "java.lang.NegativeArraySizeException");

    private final Lowering lowering;
    private final Code code;
    private final Set<Operand> presumedNonNull = new HashSet<>();
    private final Map<Operand, ExpressionTree> sources = new HashMap<>();
    private boolean isInAssert;

    Failures(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void setInAssert(boolean isInside) {
        isInAssert = isInside;
    }

    /** The reference is null only while its class is initialised, which is no reason to withhold a refutation. */
    void presumeNonNull(Variable reference) {
        presumedNonNull.add(reference);
    }

    boolean isPresumedNonNull(Operand reference) {
        return presumedNonNull.contains(reference);
    }

    /** Notes which expression gave a reference, for a report that it may be null. */
    void noteSource(Value value, ExpressionTree tree) {
        if (code.takesLinks() && Types.isReference(typeOf(tree))) {
            sources.put(value.operand(), tree);
        }
    }

    /** Tells a project what the declaration of a parameter, a field or a method says of a value that it gave. */
    void declare(Element declared, Value value) {
        String marker = code.takesLinks() && value.operand() != null ? lowering.unit.nullness.markerOf(declared) : null;
        if (marker != null) {
            code.link(() -> code.note(marker, List.of(value.operand())));
        }
    }

    /** Inside a link: an obligation that only a project has. The subject may be null. A failure ends the run. */
    void oblige(String kind, Operand condition, Tree subject) {
        check(kind, condition, subject);
        code.stopUnless(condition);
    }

    private void check(String kind, Operand condition, Tree subject) {
        if (!lowering.exits.catches(EXCEPTIONS.get(kind))) {
            code.describe(Spelling.ofAccess(lowering.tree), subject == null ? null : Spelling.of(subject));
            code.emit("check", kind, condition);
        }
    }

    /** Names the check that is emitted next. */
    void describe(Supplier<String> text) {
        if (code.takesLinks()) {
            code.describe(text.get(), null);
        }
    }

    /** For the size of a new array. */
    void requireSize(Operand size) {
        Code.Mark start = code.mark();
        require("le", Constant.ZERO, size);
        if (!(size instanceof Constant constant && constant.value() >= 0)) {
            code.link(start, () -> {
                code.note("\\size", List.of(size));
                oblige("size", code.compute("le", IrType.U1, Constant.ZERO, size), null);
            });
        }
    }

    /** A box is opened where it stands, and not where its number is used. */
    void requireBox(Value box) {
        Tree user = lowering.tree;
        Code.Mark start = code.mark();
        boolean isKnown = code.isNonNull(box.operand());
        requireNonNull(box);
        if (!isKnown && sources.containsKey(box.operand()) && !isPresumedNonNull(box.operand())) {
            lowering.at(sources.get(box.operand()));
            code.link(start, () -> oblige("null", box.operand(), lowering.tree));
            lowering.at(user);
        }
    }

    /** A switch on a reference throws for null, unless that is one of its cases. */
    void requireSelector(Operand selector, ExpressionTree tree) {
        if (code.takesLinks() && !code.isNonNull(selector)) {
            lowering.at(Survey.withoutParentheses(tree));
            code.link(() -> oblige("null", selector, tree));
        }
    }

    void requireNonNull(Value reference) {
        Operand operand = reference.operand();
        if (isInAssert && lowering.policy.purpose() == Policy.Purpose.ANNOTATE) {
            // annotate must show that an assert of its own does not read the length of null.
            code.emit("check", "length", operand);
        }
        if (code.isNonNull(operand)) {
            return;
        }
        boolean isPresumed = isPresumedNonNull(operand);
        if ((lowering.policy.contracts() || lowering.policy.necessary()) && isObligation("null") && !isPresumed) {
            code.emit("check", "null", operand);
        }
        Code.Mark start = code.mark();
        stopUnless(operand, isPresumed || !endsRun());
        code.link(start, () -> {
            check("null", operand, sources.get(operand));
            stopUnless(operand, isPresumed);
        });
        if (operand instanceof Variable variable) {
            code.markNonNull(variable);
        }
    }

    void requireIndex(Operand index, Operand length) {
        if (isObligation("index")) {
            describe(() -> Spelling.ofAccess(lowering.tree));
            code.emit("check", "index", index, length);
        }
        stopUnlessInside(index, length, !endsRun());
    }

    /** An index that only a baseline takes to be tested. */
    void presumeIndex(Operand index, Operand length) {
        if (isObligation("index")) {
            describe(() -> Spelling.ofAccess(lowering.tree));
            code.emit("check", "index", index, length, true);
        }
        stopUnlessInside(index, length, true);
    }

    private void stopUnlessInside(Operand index, Operand length, boolean isPresumed) {
        stopUnless(code.compute("le", IrType.U1, Constant.ZERO, index), isPresumed);
        stopUnless(code.compute("lt", IrType.U1, index, length), isPresumed);
    }

    private void stopUnless(Operand condition, boolean isPresumed) {
        if (isPresumed) {
            code.emit("assume", condition, true);
        } else {
            code.stopUnless(condition);
        }
    }

    /** Requires {@code 0 <= position <= limit}, as for the ends of a substring. */
    void requirePosition(Operand position, Operand limit) {
        if (isObligation("index")) {
            Operand count = code.compute("add", IrType.U32, limit, Constant.ONE);
            describe(() -> Spelling.ofAccess(lowering.tree));
            code.emit("check", "index", position, count);
        }
        require("le", Constant.ZERO, position);
        require("le", position, limit);
    }

    void requireDivisor(Operand divisor) {
        if (divisor instanceof Constant constant && constant.value() != 0) {
            return;
        }
        if (isObligation("divisor")) {
            describe(() -> Spelling.of(lowering.tree));
            code.emit("check", "divisor", divisor);
        }
        stopUnless(code.compute("ne", IrType.U1, divisor, Constant.ZERO), !endsRun());
    }

    /** Stops unless a comparison holds. */
    void require(String comparison, Operand left, Operand right) {
        code.stopUnless(code.compute(comparison, IrType.U1, left, right));
    }

    /**
     * The engine calls a loop doomed only if nothing can end it sooner. Letting a failed run go on shows it that, and
     * only adds runs, so proofs stay sound.
     */
    private boolean endsRun() {
        return !lowering.policy.necessary() || !lowering.exits.isInLoop() || lowering.exits.mayCatchFailure();
    }

    private boolean isObligation(String kind) {
        if (!lowering.policy.readsHandlers()) {
            return !lowering.exits.mayCatchFailure();
        }
        return !lowering.exits.catches(EXCEPTIONS.get(kind));
    }
}

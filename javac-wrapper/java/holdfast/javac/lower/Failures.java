package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * The tests that the JVM makes before it dereferences, indexes or divides. A failure ends the run: the paths to
 * handlers are added apart, by {@link Exits}.
 */
final class Failures {
    /** What is thrown when an obligation of each kind fails. */
    static final Map<String, String> EXCEPTIONS = Map.of(
            "index", "java.lang.IndexOutOfBoundsException",
            "divisor", "java.lang.ArithmeticException",
            "length", "java.util.NoSuchElementException");

    private final Lowering lowering;
    private final Code code;
    private final Set<Operand> presumedNonNull = new HashSet<>();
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
        stopUnless(operand, isPresumed || !endsRun());
        if (operand instanceof Variable variable) {
            code.markNonNull(variable);
        }
    }

    void requireIndex(Operand index, Operand length) {
        if (isObligation("index")) {
            code.emit("check", "index", index, length);
        }
        stopUnlessInside(index, length, !endsRun());
    }

    /** An index that only a baseline takes to be tested. */
    void presumeIndex(Operand index, Operand length) {
        if (isObligation("index")) {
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
            code.emit("check", "index", position, code.compute("add", IrType.U32, limit, Constant.ONE));
        }
        require("le", Constant.ZERO, position);
        require("le", position, limit);
    }

    void requireDivisor(Operand divisor) {
        if (divisor instanceof Constant constant && constant.value() != 0) {
            return;
        }
        if (isObligation("divisor")) {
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
        return !lowering.exits.catches(EXCEPTIONS.getOrDefault(kind, "java.lang.NullPointerException"));
    }
}

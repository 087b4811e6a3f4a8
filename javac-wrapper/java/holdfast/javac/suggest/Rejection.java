package holdfast.javac.suggest;

import holdfast.javac.internal.Trial;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Why a suggestion is not kept. Its message goes back to the model, so it says what to do differently. */
final class Rejection extends RuntimeException {
    /** The causes that docs/ir.md lists. */
    enum Cause {
        SYNTAX,
        NAME,
        TYPE,
        UNREACHABLE,
        UNINITIALISED,
        EFFECT,
        UNSAFE,
        OTHER
    }

    private static final long serialVersionUID = 1;
    private static final int LONGEST_REASON = 300;

    /** Parts of the keys of javac's errors about a name that does not exist, or cannot be used there. */
    private static final List<String> NAME_ERRORS = List.of(
            "cant.resolve", "doesnt.exist", "not.def.", "report.access", "non-static.", "not.encl.", "not.visible");

    private final Cause cause;

    Rejection(Cause cause, String reason) {
        super(reason.length() > LONGEST_REASON ? reason.substring(0, LONGEST_REASON) : reason, null, false, false);
        this.cause = cause;
    }

    /** For what javac's type checker or flow analysis said. */
    static Rejection of(Trial.Complaint complaint) {
        String code = complaint.code();
        Cause cause = Cause.TYPE;
        if (!code.startsWith("compiler.err.")) {
            cause = Cause.OTHER;
        } else if (NAME_ERRORS.stream().anyMatch(code::contains)) {
            cause = Cause.NAME;
        } else if (code.contains("initialized")) {
            cause = Cause.UNINITIALISED;
        } else if (code.contains("unreachable")) {
            cause = Cause.UNREACHABLE;
        } else if (code.contains("unreported.exception")) {
            cause = Cause.UNSAFE;
        }
        return new Rejection(cause, complaint.text());
    }

    static void unless(boolean condition, Cause cause, String reason) {
        if (!condition) {
            throw new Rejection(cause, reason);
        }
    }

    Map<String, Object> toVerdict() {
        Map<String, Object> verdict = new LinkedHashMap<>();
        verdict.put("valid", false);
        verdict.put("cause", cause.name().toLowerCase(Locale.ROOT));
        verdict.put("reason", getMessage());
        return verdict;
    }
}

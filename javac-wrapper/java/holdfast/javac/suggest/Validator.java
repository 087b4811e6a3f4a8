package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import holdfast.javac.internal.Trial;
import holdfast.javac.lower.Function;
import holdfast.javac.suggest.Rejection.Cause;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;

/** Takes one suggestion through every test but flow analysis, which is run for many at once. */
final class Validator {
    private final JavacTask task;
    private final Trial trial;
    private final Purity purity;
    private final Set<String> unreadSources;

    Validator(JavacTask task, Trial trial, Purity purity) {
        this.task = task;
        this.trial = trial;
        this.purity = purity;
        unreadSources = trial.unreadSources();
    }

    /** Returns the typed tree, or throws a {@link Rejection}. */
    ExpressionTree validate(String text, Function function, Slot slot) {
        MethodTree method = (MethodTree) function.declaration();
        ExpressionTree condition = Shape.parse(trial, text);
        checkNames(condition, method, slot);

        List<Trial.Complaint> complaints = trial.attribute(condition, text, method, slot.locals());
        if (!complaints.isEmpty()) {
            throw Rejection.of(complaints.stream()
                    .filter(complaint -> complaint.code().startsWith("compiler.err."))
                    .findFirst()
                    .orElse(complaints.get(0)));
        }
        boolean isTyped = Syntax.partsOf(condition).stream().noneMatch(Validator::hasErrorType);
        Rejection.unless(isTyped, Cause.NAME, "it needs a class that is not on the class path");
        Rejection.unless(constantOf(condition) == null, Cause.OTHER, "it is a constant, so it checks nothing");

        Effects.forbid(condition, function.owner(), purity);
        checkReentry(condition, function.method());
        new Traces(task, trial, function).scan(condition, null);
        return condition;
    }

    private static boolean hasErrorType(Tree tree) {
        return typeOf(tree) != null && typeOf(tree).getKind() == TypeKind.ERROR;
    }

    /** Pattern variables and local classes are not in the scope that a trial has, though in the source they may be. */
    private void checkNames(ExpressionTree condition, MethodTree method, Slot slot) {
        Set<String> unknown = new HashSet<>();
        for (Tree part : Syntax.partsOf(method.getBody())) {
            if (part instanceof VariableTree variable
                    && elementOf(variable).getKind() == ElementKind.BINDING_VARIABLE) {
                unknown.add(variable.getName().toString());
            } else if (part instanceof ClassTree local) {
                unknown.add(local.getSimpleName().toString());
            }
        }
        slot.locals().forEach(local -> unknown.remove(local.getName().toString()));
        for (Tree part : Syntax.partsOf(condition)) {
            String name = part instanceof MemberSelectTree select
                    ? select.getIdentifier().toString()
                    : "";
            if (part instanceof IdentifierTree identifier) {
                name = identifier.getName().toString();
                Rejection.unless(!unknown.contains(name), Cause.NAME, name + " is a pattern variable or a local class");
            }
            Rejection.unless(!name.startsWith("holdfast$"), Cause.NAME, "cannot find symbol " + name);
            Rejection.unless(!unreadSources.contains(name), Cause.NAME, "this code does not use the class " + name);
        }
    }

    /**
     * Assertions may call a pure method, so its own must not call back, or the two could recurse without end. A
     * getter's may call only the JDK, and any other's getters too.
     */
    private void checkReentry(ExpressionTree condition, ExecutableElement method) {
        if (!purity.isPure(method) && Queries.riskOf(method) == null) {
            return;
        }
        for (Tree part : Syntax.partsOf(condition)) {
            if (part instanceof MethodInvocationTree call && elementOf(call) instanceof ExecutableElement callee) {
                boolean isSimpler = purity.isGetter(callee)
                        && !purity.isGetter(method)
                        && !callee.getSimpleName().equals(method.getSimpleName());
                Rejection.unless(
                        isSimpler || staysInJdk(call, callee) && !mayCompareBack(callee, method),
                        Cause.UNSAFE,
                        "calling " + callee.getSimpleName() + " here could recurse; use fields and variables instead");
            }
        }
    }

    private boolean staysInJdk(MethodInvocationTree call, ExecutableElement callee) {
        return purity.definitionOf(callee) == null
                && Members.nameOf(Members.ownerOf(callee)).startsWith("java.")
                && (Members.isStatic(callee) || !Members.isOnThis(call));
    }

    /** In equals, for one, {@code other.equals(this)} comes straight back. */
    private static boolean mayCompareBack(ExecutableElement callee, ExecutableElement method) {
        return Queries.riskOf(method) != null && Queries.comparesArguments(callee);
    }
}

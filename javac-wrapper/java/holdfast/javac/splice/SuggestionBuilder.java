package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.internal.JavacInternals;
import holdfast.javac.json.Json;
import holdfast.javac.lower.Survey;
import holdfast.javac.lower.Types;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/** Turns a model's condition, once validated, into a check that shows the variables and lengths that it names. */
final class SuggestionBuilder extends TreeScanner<Void, Void> {
    private final JavacInternals javac;
    private final Failure failure;
    private final Set<String> shown = new HashSet<>();

    private SuggestionBuilder(JavacInternals javac, Failure failure) {
        this.javac = javac;
        this.failure = failure;
    }

    static StatementTree build(
            JavacInternals javac, Json check, String onFail, ExpressionTree condition, Element method) {
        Failure failure = new Failure(check, onFail);
        new SuggestionBuilder(javac, failure).scan(condition, null);
        StatementTree test =
                javac.checks().testUnlessThrown(condition, failure.description(), failure.values(), method);
        return javac.checks().ifSupported(List.of(javac.checks().whenEnabled(test)), method);
    }

    @Override
    public Void visitIdentifier(IdentifierTree tree, Void unused) {
        showVariable(tree);
        return null;
    }

    /** Values are read outside the handler, so only a local's length is safe: another thread can clear a field. */
    @Override
    public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        Element owner = tree.getExpression() instanceof IdentifierTree name ? elementOf(name) : null;
        if (Survey.isLocal(owner)
                && Types.hasLength(owner.asType())
                && tree.getIdentifier().contentEquals("length")) {
            showLength(owner, tree.getExpression());
        } else if (owner != null && owner.getSimpleName().contentEquals("this")) {
            showVariable(tree);
        } else {
            super.visitMemberSelect(tree, null);
        }
        return null;
    }

    private void showLength(Element local, Tree name) {
        String label = Types.lengthName(name.toString(), local.asType());
        if (constantOf(name) == null && shown.add(label)) {
            failure.show('n', label, javac.cast(TypeKind.LONG, javac.checks().length(local)));
        }
    }

    private void showVariable(Tree tree) {
        String name = tree.toString();
        boolean isKeyword = name.equals("this") || name.equals("super");
        if (!(elementOf(tree) instanceof VariableElement variable)
                || isKeyword
                || variable.getConstantValue() != null
                || variable.getKind() == ElementKind.ENUM_CONSTANT
                || !shown.add(name)) {
            return;
        }
        if (variable.asType().getKind() == TypeKind.BOOLEAN) {
            failure.show('b', name, javac.cast(TypeKind.LONG, javac.checks().number(javac.read(variable))));
        } else if (Types.isIntegral(variable.asType())) {
            failure.show('n', name, javac.cast(TypeKind.LONG, javac.read(variable)));
        } else if (Types.isReference(variable.asType())) {
            failure.show('r', name, javac.checks().presence(variable));
        }
    }
}

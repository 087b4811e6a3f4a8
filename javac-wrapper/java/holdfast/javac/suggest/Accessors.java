package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import holdfast.javac.internal.Trial;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * Tells where javac reaches a member through a synthetic method, such as {@code access$000}. It numbers these in the
 * order of their first use, and reflection and a default serialVersionUID show them.
 */
public final class Accessors {
    private final Elements elements;
    private final boolean hasNestmates;

    public Accessors(JavacTask task) {
        elements = task.getElements();
        hasNestmates = new Trial(task).hasNestmates();
    }

    /** Whether some name in the code needs one. The user is the class that the code stands in. */
    public boolean areUsedBy(Tree code, TypeElement user) {
        return Syntax.partsOf(code).stream()
                .anyMatch(part -> (part instanceof IdentifierTree || part instanceof MemberSelectTree)
                        && elementOf(part) != null
                        && isNeededFor(part, user));
    }

    boolean isNeededFor(Tree name, TypeElement user) {
        Element element = elementOf(name);
        if (element.getSimpleName().contentEquals("super")) {
            return name instanceof MemberSelectTree;
        }
        if (!Members.isFieldOrMethod(element) || constantOf(name) != null || Members.ownerOf(element) == user) {
            return false;
        }
        if (element.getModifiers().contains(Modifier.PRIVATE)) {
            return !hasNestmates;
        }
        return element.getModifiers().contains(Modifier.PROTECTED)
                && user.getNestingKind() != NestingKind.TOP_LEVEL
                && elements.getPackageOf(element) != elements.getPackageOf(user)
                && !(name instanceof IdentifierTree && Members.inherits(user, Members.ownerOf(element)));
    }
}

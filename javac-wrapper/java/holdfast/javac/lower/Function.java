package holdfast.javac.lower;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import holdfast.javac.internal.JavacInternals;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * A piece of source that runs in a frame of its own: a method, a constructor, a lambda or an initialiser.
 *
 * @param name what messages call it
 * @param declaration the tree that gives its line
 * @param body a block, or an expression
 * @param method null unless it is a method or a constructor
 * @param ownerTree the innermost class around it
 * @param result the declared result type; null when the result is of no interest
 */
public record Function(
        String name,
        Tree declaration,
        Tree body,
        List<? extends VariableTree> parameters,
        ExecutableElement method,
        ClassTree ownerTree,
        TypeMirror result) {
    public TypeElement owner() {
        return (TypeElement) JavacInternals.elementOf(ownerTree);
    }

    /** Of a method: whether nothing can override it. */
    boolean isFinal() {
        return isFinal(method);
    }

    static boolean isFinal(ExecutableElement method) {
        Set<Modifier> modifiers = method.getModifiers();
        return modifiers.contains(Modifier.PRIVATE)
                || modifiers.contains(Modifier.STATIC)
                || modifiers.contains(Modifier.FINAL)
                || method.getEnclosingElement().getModifiers().contains(Modifier.FINAL);
    }

    /** Whether it is a field's initialiser, or a block, that constructors run. */
    boolean isInstanceInitialiser() {
        return method == null && name.equals("<init>");
    }
}

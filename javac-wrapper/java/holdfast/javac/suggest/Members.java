package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;

/** Small questions about classes and their members. */
final class Members {
    private Members() {}

    static boolean isStatic(Element member) {
        return member.getModifiers().contains(Modifier.STATIC);
    }

    /** javac makes fields of {@code this}, {@code super} and {@code class}. */
    static boolean isKeyword(Element element) {
        return List.of("this", "super", "class")
                .contains(element.getSimpleName().toString());
    }

    static TypeElement ownerOf(Element member) {
        return (TypeElement) member.getEnclosingElement();
    }

    static String nameOf(TypeElement type) {
        return type.getQualifiedName().toString();
    }

    /** The class around a member class, or null. */
    static TypeElement outerOf(TypeElement type) {
        return type.getNestingKind() == NestingKind.MEMBER ? ownerOf(type) : null;
    }

    static TypeElement topLevelOf(TypeElement type) {
        return outerOf(type) == null ? type : topLevelOf(outerOf(type));
    }

    static boolean isOverridable(Element method) {
        return !isStatic(method)
                && !method.getModifiers().contains(Modifier.PRIVATE)
                && !method.getModifiers().contains(Modifier.FINAL)
                && !ownerOf(method).getModifiers().contains(Modifier.FINAL);
    }

    /** Null for a type that is no class or interface. */
    static TypeElement classOf(TypeMirror type) {
        return type instanceof DeclaredType declared ? (TypeElement) declared.asElement() : null;
    }

    /** The class of a type, or of a type variable's first bound. Null for an array or a primitive. */
    static TypeElement boundOf(TypeMirror type) {
        if (type instanceof TypeVariable variable) {
            return boundOf(variable.getUpperBound());
        }
        return type instanceof IntersectionType several
                ? boundOf(several.getBounds().get(0))
                : classOf(type);
    }

    /** The class itself and all that it extends or implements, perhaps more than once. */
    static List<TypeElement> ancestorsOf(TypeElement type) {
        List<TypeElement> ancestors = new ArrayList<>(List.of(type));
        List<TypeMirror> parents = new ArrayList<>(type.getInterfaces());
        parents.add(type.getSuperclass());
        for (TypeMirror parent : parents) {
            if (classOf(parent) != null) {
                ancestors.addAll(ancestorsOf(classOf(parent)));
            }
        }
        return ancestors;
    }

    static boolean inherits(TypeElement type, TypeElement ancestor) {
        return nameOf(ancestor).equals("java.lang.Object") || ancestorsOf(type).contains(ancestor);
    }

    static boolean isField(Element element) {
        return element != null
                && (element.getKind() == ElementKind.FIELD || element.getKind() == ElementKind.ENUM_CONSTANT)
                && !isKeyword(element);
    }

    static boolean isFieldOrMethod(Element element) {
        return isField(element) || element != null && element.getKind() == ElementKind.METHOD;
    }

    /** What stands before the dot of a call, or null. */
    static ExpressionTree receiverOf(MethodInvocationTree call) {
        return call.getMethodSelect() instanceof MemberSelectTree select ? select.getExpression() : null;
    }

    /** Whether a call goes to the object whose method is running, or to one around it. */
    static boolean isOnThis(MethodInvocationTree call) {
        return receiverOf(call) == null || receiverOf(call).toString().matches("[\\w.(]*\\b(this|super)\\)*");
    }

    /** The most that is known of the class of a call's receiver. */
    static TypeElement receiverClassOf(MethodInvocationTree call, Element method) {
        TypeElement known = receiverOf(call) == null ? null : boundOf(typeOf(receiverOf(call)));
        return known == null ? ownerOf(method) : known;
    }
}

package holdfast.javac.lower;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** The names by which a project finds a method's body, or its row in a table of contracts. */
final class Symbols {
    /** Rows have this name for an iterator that a collection gave. Another, such as a stream's, may run any code. */
    static final String COLLECTION_ITERATOR = "java.util.Collection$Iterator";

    private final Elements elements;
    private final javax.lang.model.util.Types types;

    Symbols(Elements elements, javax.lang.model.util.Types types) {
        this.elements = elements;
        this.types = types;
    }

    static boolean isOfJdk(Element type) {
        return ((TypeElement) type).getQualifiedName().toString().startsWith("java.");
    }

    /** Null when overloads that differ only in the bounds of a type variable have this name too. */
    String ofBody(ExecutableElement method) {
        for (Element other : method.getEnclosingElement().getEnclosedElements()) {
            boolean isOverload = other != method && other.getSimpleName().equals(method.getSimpleName());
            if (isOverload && other.toString().equals(method.toString())) {
                return null;
            }
        }
        return binaryNameOf(method.getEnclosingElement()) + "." + method;
    }

    /** Such as {@code add(int,Object)}. */
    String signatureOf(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> simpleNameOf(types.erasure(parameter.asType())))
                .collect(Collectors.joining(",", method.getSimpleName() + "(", ")"));
    }

    private static String simpleNameOf(TypeMirror erased) {
        if (erased instanceof ArrayType array) {
            return simpleNameOf(array.getComponentType()) + "[]";
        }
        return erased instanceof DeclaredType declared
                ? declared.asElement().getSimpleName().toString()
                : Types.keyOf(erased);
    }

    String ofRow(Element type, String signature) {
        return binaryNameOf(type) + "." + signature;
    }

    /** The class of that type's values; null for an array. */
    TypeElement classOf(TypeMirror type) {
        return types.erasure(type) instanceof DeclaredType declared ? (TypeElement) declared.asElement() : null;
    }

    /** The class and then its supertypes, the nearest first. */
    List<TypeElement> ancestryOf(TypeElement type) {
        List<TypeElement> found = new ArrayList<>(List.of(type));
        for (int i = 0; i < found.size(); i++) {
            for (TypeMirror parent : types.directSupertypes(found.get(i).asType())) {
                TypeElement element = classOf(parent);
                if (element != null && !found.contains(element)) {
                    found.add(element);
                }
            }
        }
        return found;
    }

    boolean isSubclass(TypeMirror type, String ancestor) {
        TypeElement element = classOf(type);
        return element != null && ancestryOf(element).stream().anyMatch(each -> Types.isNamed(each, ancestor));
    }

    /** Whether one of the two classes extends the other. */
    boolean areRelated(TypeMirror type, String other) {
        TypeElement element = classOf(type);
        TypeElement known = elements.getTypeElement(other);
        return isSubclass(type, other) || known != null && ancestryOf(known).contains(element);
    }

    /** Both names of each method that this one overrides. */
    List<String> overriddenBy(ExecutableElement method) {
        Set<String> found = new LinkedHashSet<>();
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        for (TypeElement ancestor :
                method.getKind() == ElementKind.METHOD ? ancestryOf(owner) : List.<TypeElement>of()) {
            for (ExecutableElement other : ElementFilter.methodsIn(ancestor.getEnclosedElements())) {
                if (!elements.overrides(method, other, owner)) {
                    continue;
                }
                found.add(ofRow(ancestor, signatureOf(other)));
                found.add(binaryNameOf(ancestor) + "." + other);
                if (Types.isNamed(ancestor, "java.util.Iterator")) {
                    found.add(COLLECTION_ITERATOR + "." + signatureOf(other));
                }
            }
        }
        return List.copyOf(found);
    }

    /** The primitive type of a box's value; the type itself for any other. */
    TypeMirror unboxed(TypeMirror type) {
        return Types.isBoxedInteger(type) || Types.isOfClass(type, "java.lang.Boolean")
                ? types.unboxedType(type)
                : type;
    }

    String boxOf(TypeMirror primitive) {
        return binaryNameOf(types.boxedClass(types.getPrimitiveType(primitive.getKind())));
    }

    private String binaryNameOf(Element type) {
        return elements.getBinaryName((TypeElement) type).toString();
    }
}

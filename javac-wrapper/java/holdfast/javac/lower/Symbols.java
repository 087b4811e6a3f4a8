package holdfast.javac.lower;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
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

    /** The same with whole names, which tells apart any two methods of a class. */
    String descriptorOf(ExecutableElement method) {
        return method.getParameters().stream()
                .map(parameter -> nameOf(parameter.asType()))
                .collect(Collectors.joining(",", method.getSimpleName() + "(", ")"));
    }

    /** The type that a box holds, floats included; null for any other type. */
    TypeMirror primitiveIn(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        boolean isFloat = Types.isOfClass(erased, "java.lang.Float") || Types.isOfClass(erased, "java.lang.Double");
        return isFloat || unboxed(erased) != erased ? types.unboxedType(erased) : null;
    }

    TypeMirror primitive(TypeKind kind) {
        return types.getPrimitiveType(kind);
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

    /** Of the erasure. A local class shares its name with others, so this has the name of its class file. */
    String nameOf(TypeMirror type) {
        TypeMirror erased = types.erasure(type);
        if (erased instanceof ArrayType array) {
            return nameOf(array.getComponentType()) + "[]";
        }
        return erased instanceof DeclaredType declared
                ? binaryNameOf(declared.asElement())
                : erased.getKind().name();
    }

    /** As the JVM sees it, which is of the erasures. */
    boolean isSubtype(TypeMirror type, TypeMirror other) {
        return types.isSubtype(types.erasure(type), types.erasure(other));
    }

    /** The types that a cast of a reference tests for, and that it is not known to have. */
    List<TypeMirror> classesTestedFor(TypeMirror from, TypeMirror to) {
        List<TypeMirror> tested = new ArrayList<>(
                to instanceof IntersectionType all && to.getKind() == TypeKind.INTERSECTION
                        ? all.getBounds()
                        : List.of(to));
        if (to.getKind().isPrimitive()) {
            boolean isBox = Types.isBoxedInteger(from)
                    || Stream.of("Boolean", "Float", "Double")
                            .anyMatch(name -> Types.isOfClass(from, "java.lang." + name));
            return isBox
                            || from.getKind() == TypeKind.TYPEVAR
                                    && !unboxed(types.erasure(from)).equals(types.erasure(from))
                    ? List.of()
                    : List.of(boxed(to));
        }
        tested.removeIf(type -> isSubtype(from, type));
        return tested;
    }

    /** Whether a user can make an object of that type which is of none of its subtypes. */
    boolean usersCanMake(TypeMirror type) {
        TypeElement element = classOf(type);
        if (element == null || element.getModifiers().contains(Modifier.SEALED)) {
            return element == null;
        }
        return element.getKind().isInterface()
                || !unboxed(type).equals(type)
                || ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
                        .anyMatch(constructor -> !constructor.getModifiers().contains(Modifier.PRIVATE));
    }

    /** The erased type of what a for-each over an array or an Iterable gives. */
    TypeMirror elementTypeOf(TypeMirror source) {
        if (source instanceof ArrayType array) {
            return array.getComponentType();
        }
        List<TypeMirror> found = new ArrayList<>(List.of(source));
        for (int i = 0; i < found.size(); i++) {
            if (Types.isOfClass(found.get(i), "java.lang.Iterable")) {
                List<? extends TypeMirror> arguments = ((DeclaredType) found.get(i)).getTypeArguments();
                return types.erasure(arguments.isEmpty() ? objectType() : arguments.get(0));
            }
            found.addAll(
                    found.get(i) instanceof TypeVariable variable
                            ? List.of(variable.getUpperBound())
                            : types.directSupertypes(found.get(i)));
        }
        return objectType();
    }

    private TypeMirror objectType() {
        return elements.getTypeElement("java.lang.Object").asType();
    }

    TypeMirror boxed(TypeMirror primitive) {
        return types.boxedClass(types.getPrimitiveType(primitive.getKind())).asType();
    }

    String boxOf(TypeMirror primitive) {
        return nameOf(boxed(primitive));
    }

    private String binaryNameOf(Element type) {
        return elements.getBinaryName((TypeElement) type).toString();
    }
}

package holdfast.javac.lower;

import holdfast.javac.ir.IrType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** How Java's types map to the IR's. Floats have no IR type: they are not modelled. */
public final class Types {
    private static final Set<String> BOXED_INTEGERS =
            Set.of("java.lang.Byte", "java.lang.Short", "java.lang.Character", "java.lang.Integer", "java.lang.Long");

    private Types() {}

    /** Null for float, double and void. */
    static IrType of(TypeMirror type) {
        return switch (type.getKind()) {
            case BOOLEAN -> IrType.U1;
            case BYTE -> IrType.I8;
            case SHORT -> IrType.I16;
            case CHAR -> IrType.U16;
            case INT -> IrType.I32;
            case LONG -> IrType.I64;
            case FLOAT, DOUBLE, VOID -> null;
            default -> IrType.PTR;
        };
    }

    /** Whether it is a boolean, a character or an integer, and not boxed. */
    public static boolean isIntegral(TypeMirror type) {
        IrType mapped = of(type);
        return mapped != null && mapped != IrType.PTR;
    }

    public static boolean isReference(TypeMirror type) {
        return of(type) == IrType.PTR;
    }

    static boolean isArray(TypeMirror type) {
        return type.getKind() == TypeKind.ARRAY;
    }

    public static boolean isString(TypeMirror type) {
        return isOfClass(type, "java.lang.String");
    }

    static boolean isBoxedInteger(TypeMirror type) {
        return type instanceof DeclaredType declared
                && declared.asElement() instanceof TypeElement element
                && BOXED_INTEGERS.contains(element.getQualifiedName().toString());
    }

    /** Whether two expressions of this type can give one object without either having been handed the other. */
    static boolean mayBeInterned(TypeMirror type) {
        return isString(type)
                || isBoxedInteger(type)
                || isOfClass(type, "java.lang.Boolean")
                || isOfClass(type, "java.lang.Class");
    }

    static boolean isSerializable(TypeElement type) {
        List<TypeMirror> parents = new ArrayList<>(type.getInterfaces());
        parents.add(type.getSuperclass());
        for (TypeMirror parent : parents) {
            if (parent instanceof DeclaredType declared && isSerializable((TypeElement) declared.asElement())) {
                return true;
            }
        }
        return isNamed(type, "java.io.Serializable");
    }

    static boolean isOfClass(TypeMirror type, String qualifiedName) {
        return type.getKind() == TypeKind.DECLARED && isNamed(((DeclaredType) type).asElement(), qualifiedName);
    }

    /** The type as far as views tell types apart: every class but two is Object. */
    static String keyOf(TypeMirror type) {
        if (isArray(type)) {
            return keyOf(((ArrayType) type).getComponentType()) + "[]";
        }
        if (type.getKind().isPrimitive()) {
            return type.getKind().name().toLowerCase(Locale.ROOT);
        }
        if (isOfClass(type, "java.lang.CharSequence")) {
            return "CharSequence";
        }
        return isString(type) ? "String" : "Object";
    }

    static boolean isNamed(Element element, String qualifiedName) {
        return element instanceof TypeElement type && type.getQualifiedName().contentEquals(qualifiedName);
    }

    /** Arrays and Strings have a length that never changes. */
    public static boolean hasLength(TypeMirror type) {
        return isArray(type) || isString(type);
    }

    public static String lengthName(String reference, TypeMirror type) {
        return reference + (isArray(type) ? ".length" : ".length()");
    }

    /** Whether every value of one type is a value of the other. */
    static boolean fits(IrType from, IrType to) {
        return from == to
                || switch (to) {
                    case I64 -> from != IrType.U64;
                    case I32 -> from != IrType.I64 && from != IrType.U32 && from != IrType.U64;
                    case I16 -> from == IrType.I8;
                    default -> false;
                };
    }
}

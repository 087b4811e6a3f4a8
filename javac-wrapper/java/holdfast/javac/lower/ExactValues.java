package holdfast.javac.lower;

import com.sun.source.tree.Tree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The constants, conversions and operators of an exact body. */
final class ExactValues {
    private static final List<TypeKind> WIDEST_FIRST = List.of(TypeKind.DOUBLE, TypeKind.FLOAT, TypeKind.LONG);

    private final ExactBody body;

    /** A value with its Java type. */
    record Typed(Operand value, TypeMirror type) {}

    ExactValues(ExactBody body) {
        this.body = body;
    }

    /** The letter by which the engine knows the type when it carries out an operation on floats. */
    static String kindOf(TypeMirror type) {
        return switch (type.getKind()) {
            case DOUBLE -> "d";
            case FLOAT -> "f";
            default -> type.getKind().isPrimitive() ? "i" : "-";
        };
    }

    /** Of the result, and of each parameter of the exact body. */
    static String kindsOf(Function function) {
        ExecutableElement method = function.method();
        if (method == null) {
            return "-";
        }
        StringBuilder kinds = new StringBuilder(kindOf(method.getReturnType()));
        kinds.append(Lowering.hasSelf(method) ? "s" : "");
        method.getParameters().forEach(parameter -> kinds.append(kindOf(parameter.asType())));
        return kinds.toString();
    }

    static String floatOperation(String name, TypeMirror operand, TypeMirror result) {
        return "\\float " + name + " " + kindOf(operand) + kindOf(result);
    }

    Operand constant(Object constant, TypeMirror type) {
        if (ExactBody.isFloat(type) && Double.isFinite(((Number) constant).doubleValue())) {
            String digits = Double.toHexString(((Number) constant).doubleValue());
            return body.compute(floatOperation("constant", type, type) + " " + digits, IrType.U64, List.of());
        }
        if (Types.isIntegral(type)) {
            return new Constant(((Number) constant).longValue());
        }
        Digest digest = new Digest(body.symbols);
        digest.add(type.getKind());
        digest.add(constant);
        Variable value = body.compute("\\constant " + digest.text(), ExactBody.irTypeOf(type), List.of());
        if (constant instanceof String) {
            body.code.markNonNull(value);
        }
        return value;
    }

    /** The type itself, or what it is the box of. */
    TypeMirror primitiveOf(TypeMirror type) {
        TypeMirror primitive = Types.isReference(type) ? body.symbols.primitiveIn(type) : type;
        if (primitive == null) {
            throw new Unsupported("it takes a number from an object that is no box");
        }
        return primitive;
    }

    /** Any of the language's conversions, but for the test of a reference cast. */
    Operand convert(Operand value, TypeMirror from, TypeMirror to) {
        if (Types.isReference(to)) {
            return Types.isReference(from) ? value : box(value, from, to);
        }
        if (Types.isReference(from)) {
            TypeMirror held = primitiveOf(from);
            body.requireNonNull(value);
            return convert(
                    body.compute("\\unbox " + held.getKind(), ExactBody.irTypeOf(held), List.of(value)), held, to);
        }
        if (from.getKind() == to.getKind()) {
            return value;
        }
        if (ExactBody.isFloat(from) || ExactBody.isFloat(to)) {
            return body.compute(floatOperation("convert", from, to), ExactBody.irTypeOf(to), List.of(value));
        }
        return body.code.compute("copy", Types.of(to), value);
    }

    /** Two boxes of one number may be two objects, so this is no pure operation. */
    private Operand box(Operand value, TypeMirror from, TypeMirror to) {
        TypeMirror held = body.symbols.primitiveIn(to) == null ? from : body.symbols.primitiveIn(to);
        return body.create("\\box " + held.getKind(), List.of(convert(value, from, held)));
    }

    private TypeMirror promoted(TypeMirror first, TypeMirror second) {
        List<TypeKind> kinds =
                List.of(primitiveOf(first).getKind(), primitiveOf(second).getKind());
        TypeKind narrowest = kinds.contains(TypeKind.BOOLEAN) ? TypeKind.BOOLEAN : TypeKind.INT;
        return body.symbols.primitive(
                WIDEST_FIRST.stream().filter(kinds::contains).findFirst().orElse(narrowest));
    }

    /** A binary operator or its compound assignment, but no concatenation. */
    Typed apply(Tree.Kind operator, Typed left, Typed right) {
        String operation = Operators.nameOf(operator);
        boolean compares = List.of("eq", "ne", "lt", "le", "gt", "ge").contains(operation);
        TypeMirror truth = body.symbols.primitive(TypeKind.BOOLEAN);
        boolean isOfIdentity = operation.equals("eq") || operation.equals("ne");
        if (isOfIdentity && Types.isReference(left.type()) && Types.isReference(right.type())) {
            return new Typed(body.code.compute(operation, IrType.U1, left.value(), right.value()), truth);
        }
        boolean shifts = operation.contains("sh");
        TypeMirror type = promoted(left.type(), shifts ? left.type() : right.type());
        Operand first = convert(left.value(), left.type(), type);
        Operand second = convert(right.value(), right.type(), shifts ? primitiveOf(right.type()) : type);
        TypeMirror result = compares ? truth : type;
        if (ExactBody.isFloat(type)) {
            return new Typed(applyToFloats(operation, type, result, first, second), result);
        }
        if (operation.equals("div") || operation.equals("rem")) {
            body.require(second, "ArithmeticException");
        }
        Operand value = shifts
                ? shift(operation, Types.of(type), first, second)
                : body.code.compute(operation, Types.of(result), first, second);
        return new Typed(value, result);
    }

    private Operand applyToFloats(String operation, TypeMirror type, TypeMirror result, Operand first, Operand second) {
        if (operation.equals("gt") || operation.equals("ge")) {
            return applyToFloats(operation.replace('g', 'l'), type, result, second, first);
        }
        String name = floatOperation(operation, type, result);
        return body.compute(name, ExactBody.irTypeOf(result), List.of(first, second));
    }

    private Operand shift(String operation, IrType type, Operand bits, Operand count) {
        Code code = body.code;
        Constant mask = new Constant(type.bytes() * Byte.SIZE - 1);
        Operand masked = code.compute("and", IrType.I64, count, mask);
        if (!operation.equals("unsigned-shr")) {
            return code.compute(operation, type, bits, masked);
        }
        IrType unsigned = type == IrType.I64 ? IrType.U64 : IrType.U32;
        return code.compute("copy", type, code.compute("shr", unsigned, code.compute("copy", unsigned, bits), masked));
    }

    /** Some compilers turn each part into text before they evaluate the next, which may change the object. */
    Typed partOfText(Typed part) {
        if (Types.isReference(part.type())
                && !Types.isString(part.type())
                && body.symbols.primitiveIn(part.type()) == null) {
            body.act("\\text of", null, List.of(part.value()));
        }
        return part;
    }

    /** A whole chain at once, since javac may evaluate every part before it turns any into text. */
    Operand concatenate(List<Typed> parts) {
        StringBuilder name = new StringBuilder("\\concatenate");
        parts.forEach(part -> name.append(' ')
                .append(Types.isReference(part.type()) ? "OBJECT" : part.type().getKind()));
        return body.create(name.toString(), parts.stream().map(Typed::value).toList());
    }

    Operand isInstance(Operand reference, TypeMirror type) {
        Operand matches = body.compute("\\instance " + body.symbols.nameOf(type), IrType.U1, List.of(reference));
        return body.code.compute("select", IrType.U1, reference, matches, Constant.ZERO);
    }

    Operand cast(Operand value, TypeMirror from, TypeMirror to) {
        if (!Types.isReference(from)) {
            return convert(value, from, to);
        }
        TypeMirror known = from;
        for (TypeMirror tested : body.symbols.classesTestedFor(from, to)) {
            Operand passes = body.code.compute("select", IrType.U1, value, isInstance(value, tested), Constant.ONE);
            body.require(passes, "ClassCastException");
            known = tested;
        }
        return convert(value, known, to);
    }
}

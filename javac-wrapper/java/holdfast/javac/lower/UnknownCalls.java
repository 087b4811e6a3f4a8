package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.typeOf;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;

/**
 * The calls that are neither followed nor modelled. Each keeps its name and arguments, for facts
 * about them. A method that a program can supply returns an input; one that the JDK fixes returns an approximation.
 */
final class UnknownCalls {
    /** A run knows these for Latin-1, on which all versions of Unicode agree. */
    private static final Map<String, IntUnaryOperator> CHARACTER_TABLES = Map.of(
            "isDigit", letter -> Character.isDigit(letter) ? 1 : 0,
            "isLetter", letter -> Character.isLetter(letter) ? 1 : 0,
            "isLetterOrDigit", letter -> Character.isLetterOrDigit(letter) ? 1 : 0,
            "isWhitespace", letter -> Character.isWhitespace(letter) ? 1 : 0,
            "isUpperCase", letter -> Character.isUpperCase(letter) ? 1 : 0,
            "isLowerCase", letter -> Character.isLowerCase(letter) ? 1 : 0,
            "isHighSurrogate", letter -> 0,
            "isLowSurrogate", letter -> 0,
            "toUpperCase", Character::toUpperCase,
            "toLowerCase", Character::toLowerCase);

    private static final int LATIN_1 = 256;
    private static final Set<String> TEXT_CLASSES =
            Set.of("java.lang.String", "java.lang.StringBuilder", "java.lang.StringBuffer");

    private final Lowering lowering;
    private final Code code;
    private final Views views;
    private final Map<String, Variable> tables = new HashMap<>();
    private final Map<String, Variable> tableAddresses = new HashMap<>();

    UnknownCalls(Lowering lowering) {
        this.lowering = lowering;
        views = lowering.views;
        code = lowering.code;
    }

    /** The result of a method that only reads what a view has. Null for any other. */
    Value lookUp(Library.Call call) {
        return switch (call.method().getEnclosingElement().toString()) {
            case "java.lang.Character" -> lookUpCharacter(call);
            case "java.lang.CharSequence" -> readSequence(call);
            case "java.lang.reflect.Array" -> call.name().equals("getLength")
                    ? readLength(call.arguments().get(0))
                    : null;
            default -> null;
        };
    }

    /** Anyone can implement a CharSequence, so only a baseline presumes that it behaves like a String. */
    private Value readSequence(Library.Call call) {
        if (!call.name().equals("charAt") && !call.name().equals("length")) {
            return null;
        }
        code.unseen(true, false);
        Operand length = views.sequenceLength(call.receiver());
        if (call.name().equals("length")) {
            return new Value(length);
        }
        lowering.failures.presumeIndex(call.operand(0), length);
        return new Value(views.sequenceCharacter(call.receiver(), call.operand(0)));
    }

    private Value readLength(Value array) {
        lowering.failures.requireNonNull(array);
        // It throws for an object that is no array.
        code.unseen(false, false);
        return new Value(array.length() == null ? views.lengthOf(array.operand(), "Object") : array.length());
    }

    /** A test or mapping of one character is an element of a constant table of that name. */
    private Value lookUpCharacter(Library.Call call) {
        IntUnaryOperator meaning = CHARACTER_TABLES.get(call.name());
        if (meaning == null) {
            return null;
        }
        IrType result = Types.of(call.method().getReturnType());
        IrType stored = result == IrType.U1 ? IrType.U1 : IrType.I32;
        if (!tables.containsKey(call.name())) {
            long size = (long) stored.bytes() * (Character.MAX_CODE_POINT + 1);
            Variable address =
                    code.object(call.name(), "java.lang.Character." + call.name(), size, contents(meaning, stored));
            tableAddresses.put(call.name(), address);
            tables.put(
                    call.name(),
                    code.view(
                            stored,
                            View.ofObject(address, true, "table;")
                                    .with(View.Trait.CONSTANT)
                                    .with(View.Trait.COMPUTED),
                            null));
        }
        Operand element =
                code.compute("load", stored, tables.get(call.name()), tableAddresses.get(call.name()), call.operand(0));
        return new Value(lowering.values.narrow(element, result));
    }

    private static String contents(IntUnaryOperator meaning, IrType type) {
        byte[] bytes = new byte[LATIN_1 * type.bytes()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) (meaning.applyAsInt(i / type.bytes()) >> Byte.SIZE * (i % type.bytes()));
        }
        return HexFormat.of().formatHex(bytes);
    }

    Value call(Library.Call call) {
        ExecutableElement method = call.method();
        TypeMirror type = typeOf(call.tree());
        List<Operand> operands = new ArrayList<>();
        if (call.receiver().operand() != null) {
            operands.add(call.receiver().operand());
        }
        call.arguments().forEach(argument -> operands.add(argument.operand()));
        if (!isFixedByJdk(method)) {
            return callUnknown(call.name(), operands, type);
        }

        String owner =
                ((TypeElement) method.getEnclosingElement()).getQualifiedName().toString();
        boolean isOnText = TEXT_CLASSES.contains(owner);
        Variable result = Types.isIntegral(type) ? code.temporary(Types.of(type)) : null;
        code.call(result, call.name(), operands, "approx", isHarmlessAppend(call, owner));
        noteWrites(call, isOnText);
        if (isOnText && !owner.equals("java.lang.String")) {
            views.forgetSequences(call.receiver());
        }
        if (result != null) {
            return new Value(result);
        }
        if (!isOnText || !Types.isReference(type)) {
            return lowering.values.unknown(type);
        }
        boolean returnsReceiver = !owner.equals("java.lang.String") && Types.isOfClass(type, owner);
        return returnsReceiver ? call.receiver() : lowering.values.object(null);
    }

    /** Appending a number or a String runs none of the program's code, and does not throw. */
    private static boolean isHarmlessAppend(Library.Call call, String owner) {
        return owner.equals("java.lang.StringBuilder")
                && call.name().equals("append")
                && call.arguments().size() == 1
                && (!Types.isReference(call.parameter(0)) || Types.isString(call.parameter(0)));
    }

    /** A constructor goes by the name of its class. An anonymous class has none. */
    void construct(String className, List<Value> arguments, boolean isHarmless) {
        if (!className.isEmpty()) {
            code.call(null, className, arguments.stream().map(Value::operand).toList(), "input", isHarmless);
        }
    }

    /** A run lets it write nothing, which is among the things that it may do. */
    Value callUnknown(String name, List<Operand> operands, TypeMirror type) {
        Variable result = Types.of(type) == null ? null : code.temporary(Types.of(type));
        code.call(result, name, operands, "input", false);
        code.barrier();
        return result == null ? Value.NONE : views.withLength(result, type);
    }

    private static boolean isFixedByJdk(ExecutableElement method) {
        TypeElement owner = (TypeElement) method.getEnclosingElement();
        return owner.getQualifiedName().toString().startsWith("java.")
                && (method.getModifiers().contains(Modifier.STATIC)
                        || method.getModifiers().contains(Modifier.FINAL)
                        || owner.getModifiers().contains(Modifier.FINAL));
    }

    /** The JDK may write to an array that it is given, and may call back through any object but a text. */
    private void noteWrites(Library.Call call, boolean isOnText) {
        boolean onlyReads = isOnText && !call.name().startsWith("get");
        boolean mayWrite = call.receiver().operand() != null && !isOnText;
        for (int i = 0; i < call.arguments().size(); i++) {
            TypeMirror type = typeOf(call.tree().getArguments().get(i));
            boolean isSource = onlyReads || call.name().equals("arraycopy") && i == 0;
            if (isObject(call.arguments().get(i)) && Types.isReference(type) && !Types.isString(type)) {
                mayWrite |= !onlyReads || !Types.isArray(type);
                if (!isSource) {
                    views.create(call.arguments().get(i));
                }
            }
        }
        if (mayWrite) {
            code.barrier();
        }
    }

    /** False for null, and for a boxed number that the call has unboxed. */
    private static boolean isObject(Value argument) {
        return argument.operand() instanceof Variable variable && variable.type() == IrType.PTR;
    }
}

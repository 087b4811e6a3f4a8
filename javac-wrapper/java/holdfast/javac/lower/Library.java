package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;

/**
 * Models of the JDK methods that index arithmetic leans on. Only static methods and those of final classes have one:
 * a CharSequence's length or a List's size can be anything.
 */
final class Library {
    /** A call whose receiver is not null. */
    record Call(MethodInvocationTree tree, ExecutableElement method, Value receiver, List<Value> arguments) {
        String name() {
            return method.getSimpleName().toString();
        }

        Operand operand(int index) {
            return arguments.get(index).operand();
        }

        TypeMirror parameter(int index) {
            return ((ExecutableType) method.asType()).getParameterTypes().get(index);
        }

        /** Whether the result and all parameters are integers. */
        boolean isIntegral() {
            for (int i = 0; i < arguments.size(); i++) {
                if (method.isVarArgs() || !Types.isIntegral(parameter(i))) {
                    return false;
                }
            }
            return Types.isIntegral(method.getReturnType());
        }
    }

    private final Lowering lowering;
    private final Code code;
    private final LibraryNumbers numbers;
    private final LibraryStrings strings;

    Library(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        numbers = new LibraryNumbers(lowering);
        strings = new LibraryStrings(lowering);
    }

    /** The result, or null when the method has no model; nothing has then been emitted. */
    Value call(Call call) {
        if (isArrayClone(call)) {
            return lowering.arrays.copyOf(call.receiver(), typeOf(call.tree()));
        }
        return switch (((TypeElement) call.method().getEnclosingElement())
                .getQualifiedName()
                .toString()) {
            case "java.lang.String" -> strings.call(call);
            case "java.lang.Math", "java.lang.StrictMath", "java.lang.Integer", "java.lang.Long" -> numbers.call(call);
            case "java.lang.Character" -> numbers.callCharacter(call);
            case "java.util.Objects" -> callObjects(call);
            case "java.util.Arrays" -> callArrays(call);
            case "java.io.PrintStream" -> print(call);
            default -> null;
        };
    }

    static boolean isHarmlessCreation(NewClassTree tree) {
        Element type = elementOf(tree).getEnclosingElement();
        return tree.getArguments().isEmpty()
                && (Types.isNamed(type, "java.lang.StringBuilder") || Types.isNamed(type, "java.lang.Object"));
    }

    private static boolean isArrayClone(Call call) {
        return call.tree().getMethodSelect() instanceof MemberSelectTree select
                && Types.isArray(typeOf(select.getExpression()))
                && call.name().equals("clone");
    }

    private Value callObjects(Call call) {
        if (call.name().equals("requireNonNull")) {
            // A null argument is rejected on purpose here, so it is no obligation.
            code.stopUnless(call.operand(0));
            return call.arguments().get(0);
        }
        if (call.name().equals("checkIndex")) {
            lowering.failures.require("le", Constant.ZERO, call.operand(0));
            lowering.failures.require("lt", call.operand(0), call.operand(1));
            return call.arguments().get(0);
        }
        return null;
    }

    private Value callArrays(Call call) {
        if (call.name().equals("copyOf") && call.arguments().size() == 2) {
            lowering.failures.requireNonNull(call.arguments().get(0));
            return lowering.arrays.withLength(call.operand(1));
        }
        if (call.name().equals("copyOfRange") && call.arguments().size() == 3) {
            lowering.failures.requireNonNull(call.arguments().get(0));
            lowering.failures.requirePosition(
                    call.operand(1), lowering.values.lengthOf(call.arguments().get(0)));
            lowering.failures.require("le", call.operand(1), call.operand(2));
            return lowering.values.object(code.compute("sub", IrType.U31, call.operand(2), call.operand(1)));
        }
        return null;
    }

    /** Printing returns, so it does not hide a refutation; a subclass may still write to the heap. */
    private Value print(Call call) {
        if (!call.name().equals("print") && !call.name().equals("println")) {
            return null;
        }
        code.barrier();
        return Value.NONE;
    }

    /** An int that is only known to lie between two bounds. */
    static Value between(Code code, Operand low, Operand high) {
        Variable result = code.approximate(IrType.I32);
        code.emit("assume", code.compute("le", IrType.U1, low, result));
        code.emit("assume", code.compute("le", IrType.U1, result, high));
        return new Value(result);
    }
}

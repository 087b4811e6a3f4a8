package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Lowers arithmetic, shifts, comparisons and concatenation. Integers wrap, and shift counts are masked. */
final class Operators {
    private final Lowering lowering;
    private final Code code;

    Operators(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    Value lower(UnaryTree tree) {
        TypeMirror type = typeOf(tree);
        Value value = lowering.expressions.lowerAs(tree.getExpression(), type);
        if (!Types.isIntegral(type) || tree.getKind() == Tree.Kind.UNARY_PLUS) {
            return value;
        }
        String operation = tree.getKind() == Tree.Kind.UNARY_MINUS ? "neg" : "not";
        return new Value(code.compute(operation, Types.of(type), value.operand()));
    }

    Value lower(BinaryTree tree) {
        List<ExpressionTree> operands = List.of(tree.getLeftOperand(), tree.getRightOperand());
        if (tree.getKind() == Tree.Kind.UNSIGNED_RIGHT_SHIFT && isSumOfInts(operands.get(0))) {
            return lowerShiftedSum(tree);
        }
        List<Value> values = lowering.expressions.lowerAll(operands);
        lowering.at(tree);
        Code.Mark start = code.mark();
        Value result = apply(
                tree.getKind(),
                new Typed(values.get(0), typeOf(operands.get(0))),
                new Typed(values.get(1), typeOf(operands.get(1))),
                typeOf(tree));
        boolean isEquality = tree.getKind() == Tree.Kind.EQUAL_TO || tree.getKind() == Tree.Kind.NOT_EQUAL_TO;
        if (isEquality && result.operand() instanceof Variable truth) {
            lowering.casts.compare(start, tree, truth);
        }
        return result;
    }

    /** A value with its Java type. */
    record Typed(Value value, TypeMirror type) {}

    /** Applies a binary operator or its compound assignment, and converts the result to a type. */
    Value apply(Tree.Kind operator, Typed left, Typed right, TypeMirror result) {
        String operation = nameOf(operator);
        boolean bothReferences = Types.isReference(left.type()) && Types.isReference(right.type());
        if (bothReferences && (operation.equals("eq") || operation.equals("ne"))) {
            return compareReferences(operation, left, right);
        }
        if (operation.equals("add") && (Types.isString(result) || Types.isString(right.type()))) {
            return concatenate(left, right);
        }
        if (!Types.isIntegral(left.type()) || !Types.isIntegral(right.type())) {
            return applyToUnknown(operation, left, right, result);
        }
        IrType type = typeOfOperation(operation, left.type(), right.type());
        Operand value =
                compute(operation, type, left.value().operand(), right.value().operand());
        return new Value(lowering.values.narrow(value, Types.of(result)));
    }

    private Operand compute(String operation, IrType type, Operand left, Operand right) {
        switch (operation) {
            case "div", "rem" -> lowering.failures.requireDivisor(right);
            case "shl", "shr" -> {
                return code.compute(operation, type, left, maskedCount(right, type));
            }
            case "unsigned-shr" -> {
                IrType unsigned = type == IrType.I64 ? IrType.U64 : IrType.U32;
                return shiftUnsigned(code.compute("copy", unsigned, left), right, type);
            }
            default -> {}
        }
        if (lowering.policy.purpose() == Policy.Purpose.PROVE && type != IrType.U1 && !code.isLinking()) {
            lowering.failures.describe(() -> Spelling.of(lowering.tree));
        }
        return code.compute(operation, type, left, right);
    }

    private Operand shiftUnsigned(Operand bits, Operand count, IrType type) {
        IrType unsigned = type == IrType.I64 ? IrType.U64 : IrType.U32;
        return code.compute("copy", type, code.compute("shr", unsigned, bits, maskedCount(count, type)));
    }

    private Operand maskedCount(Operand count, IrType type) {
        long mask = type == IrType.I64 ? Long.SIZE - 1 : Integer.SIZE - 1;
        if (count instanceof Constant constant) {
            return new Constant(constant.value() & mask);
        }
        return code.compute("and", IrType.I32, lowering.values.narrow(count, IrType.I32), new Constant(mask));
    }

    private static boolean isSumOfInts(ExpressionTree tree) {
        return Survey.withoutParentheses(tree) instanceof BinaryTree sum
                && sum.getKind() == Tree.Kind.PLUS
                && typeOf(sum.getLeftOperand()).getKind() == TypeKind.INT
                && typeOf(sum.getRightOperand()).getKind() == TypeKind.INT;
    }

    /** The sum in {@code (low + high) >>> 1} is meant to be unsigned, so it is no overflow. */
    private Value lowerShiftedSum(BinaryTree shift) {
        BinaryTree sum = (BinaryTree) Survey.withoutParentheses(shift.getLeftOperand());
        List<Value> terms = lowering.expressions.lowerAll(List.of(sum.getLeftOperand(), sum.getRightOperand()));
        Operand bits = code.compute(
                "add", IrType.U32, terms.get(0).operand(), terms.get(1).operand());
        Value count = lowering.expressions.lowerAs(shift.getRightOperand(), typeOf(shift));
        return new Value(shiftUnsigned(bits, count.operand(), IrType.I32));
    }

    /** Which objects are the same is not modelled: new ones never are, and equal literals always are. */
    private Value compareReferences(String operation, Typed left, Typed right) {
        Operand first = left.value().operand();
        Operand second = right.value().operand();
        if (first instanceof Variable && second instanceof Variable) {
            if (!Types.mayBeInterned(left.type()) && !Types.mayBeInterned(right.type())) {
                code.doubtIf(code.compute("eq", IrType.U1, first, second));
                code.unseen(false, false);
            } else {
                code.doubt();
            }
        }
        return new Value(code.compute(operation, IrType.U1, first, second));
    }

    private Value concatenate(Typed left, Typed right) {
        if (callsToString(left.type()) || callsToString(right.type())) {
            lowering.calls.runUnknownCode();
        }
        Value joined = lowering.values.object(null);
        if (!lowering.isThrowing && isText(left) && isText(right)) {
            code.link(() -> join(joined.operand(), left, right));
        }
        return joined;
    }

    private static boolean isText(Typed operand) {
        return operand.type().getKind() == TypeKind.CHAR
                || Types.isString(operand.type()) && operand.value().operand() instanceof Variable;
    }

    /** Inside a link. */
    private void join(Operand joined, Typed left, Typed right) {
        Operand sum = code.compute("add", IrType.U32, lengthAsText(left), lengthAsText(right));
        code.note("\\fact", List.of(code.compute("le", IrType.U1, sum, new Constant(Integer.MAX_VALUE))));
        lowering.views.stateLength(new Value(joined, code.compute("copy", IrType.U31, sum)));
        if (Types.isString(left.type()) && Types.isString(right.type())) {
            code.note(
                    "\\concatenate",
                    List.of(joined, left.value().operand(), right.value().operand()));
        }
    }

    private Operand lengthAsText(Typed operand) {
        if (!Types.isString(operand.type())) {
            return Constant.ONE;
        }
        Operand length = lowering.values.lengthOf(operand.value());
        return code.compute("select", IrType.U31, operand.value().operand(), length, new Constant("null".length()));
    }

    private static boolean callsToString(TypeMirror type) {
        return Types.isReference(type) && !Types.isString(type);
    }

    /** An operand is a float or is boxed. */
    private Value applyToUnknown(String operation, Typed left, Typed right, TypeMirror result) {
        for (Typed operand : List.of(left, right)) {
            if (Types.isReference(operand.type())) {
                lowering.failures.requireBox(operand.value());
            }
        }
        boolean divides = operation.equals("div") || operation.equals("rem");
        if (divides && Types.isBoxedInteger(left.type()) && Types.isIntegral(right.type())) {
            lowering.failures.requireDivisor(right.value().operand());
        } else if (divides && Types.isBoxedInteger(right.type()) && Types.of(left.type()) != null) {
            lowering.failures.requireDivisor(code.approximate(IrType.I64));
        }
        Code.Mark start = code.mark();
        Value value = Types.isReference(result) ? lowering.values.object(null) : lowering.values.unknown(result);
        if (!divides) {
            linkBoxes(start, operation, left, right, new Typed(value, result));
        }
        return value;
    }

    private void linkBoxes(Code.Mark start, String operation, Typed left, Typed right, Typed result) {
        Symbols symbols = lowering.unit.symbols;
        if (Stream.of(left, right, result).allMatch(each -> Types.isIntegral(symbols.unboxed(each.type())))) {
            code.link(start, () -> applyToBoxes(operation, left, right, result));
        }
    }

    private void applyToBoxes(String operation, Typed left, Typed right, Typed result) {
        Values values = lowering.values;
        TypeMirror leftType = lowering.unit.symbols.unboxed(left.type());
        TypeMirror rightType = lowering.unit.symbols.unboxed(right.type());
        TypeMirror resultType = lowering.unit.symbols.unboxed(result.type());
        Operand number = compute(
                operation,
                typeOfOperation(operation, leftType, rightType),
                values.convert(left.value(), left.type(), leftType).operand(),
                values.convert(right.value(), right.type(), rightType).operand());
        Operand narrowed = values.narrow(number, Types.of(resultType));
        if (Types.isReference(result.type())) {
            values.boxInto(result.value(), narrowed, resultType);
        } else {
            code.assign("copy", (Variable) result.value().operand(), narrowed);
        }
    }

    private static IrType typeOfOperation(String operation, TypeMirror left, TypeMirror right) {
        boolean isLeftLong = left.getKind() == TypeKind.LONG;
        return switch (operation) {
            case "eq", "ne", "lt", "le", "gt", "ge" -> IrType.U1;
            case "shl", "shr", "unsigned-shr" -> isLeftLong ? IrType.I64 : IrType.I32;
            default -> {
                if (left.getKind() == TypeKind.BOOLEAN) {
                    yield IrType.U1;
                }
                yield isLeftLong || right.getKind() == TypeKind.LONG ? IrType.I64 : IrType.I32;
            }
        };
    }

    static String nameOf(Tree.Kind operator) {
        return switch (operator) {
            case PLUS, PLUS_ASSIGNMENT -> "add";
            case MINUS, MINUS_ASSIGNMENT -> "sub";
            case MULTIPLY, MULTIPLY_ASSIGNMENT -> "mul";
            case DIVIDE, DIVIDE_ASSIGNMENT -> "div";
            case REMAINDER, REMAINDER_ASSIGNMENT -> "rem";
            case AND, AND_ASSIGNMENT -> "and";
            case OR, OR_ASSIGNMENT -> "or";
            case XOR, XOR_ASSIGNMENT -> "xor";
            case LEFT_SHIFT, LEFT_SHIFT_ASSIGNMENT -> "shl";
            case RIGHT_SHIFT, RIGHT_SHIFT_ASSIGNMENT -> "shr";
            case UNSIGNED_RIGHT_SHIFT, UNSIGNED_RIGHT_SHIFT_ASSIGNMENT -> "unsigned-shr";
            case EQUAL_TO -> "eq";
            case NOT_EQUAL_TO -> "ne";
            case LESS_THAN -> "lt";
            case LESS_THAN_EQUAL -> "le";
            case GREATER_THAN -> "gt";
            case GREATER_THAN_EQUAL -> "ge";
            default -> throw new Unsupported("it has an operator of kind " + operator);
        };
    }
}

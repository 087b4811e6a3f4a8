package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The locals, fields and elements of an exact body. */
final class ExactPlaces {
    /** A variable whose subexpressions have been evaluated. Its test fails for a null receiver or a bad index. */
    record Place(Runnable test, Supplier<Operand> reader, Consumer<Operand> writer) {
        void validate() {
            test.run();
        }

        Operand read() {
            return reader.get();
        }

        void write(Operand value) {
            writer.accept(value);
        }
    }

    private final ExactBody body;

    ExactPlaces(ExactBody body) {
        this.body = body;
    }

    static boolean isSelf(Name name) {
        return name.contentEquals("this") || name.contentEquals("super");
    }

    Operand lengthOf(Operand array) {
        body.requireNonNull(array);
        return body.compute("\\length", IrType.U31, List.of(array));
    }

    Place locate(ExpressionTree tree) {
        if (tree instanceof ArrayAccessTree access) {
            Operand array = body.expressions.lower(access.getExpression());
            Operand index = body.expressions.lowerAs(access.getIndex(), body.symbols.primitive(TypeKind.INT));
            return element(array, index, typeOf(access));
        }
        if (tree instanceof MemberSelectTree select
                && (isSelf(select.getIdentifier()) || select.getIdentifier().contentEquals("class"))) {
            String name = "\\" + select.getIdentifier() + " " + body.symbols.nameOf(typeOf(select.getExpression()));
            Operand self = isSelf(select.getIdentifier()) ? body.self() : Constant.ZERO;
            return new Place(() -> {}, () -> body.compute(name, IrType.PTR, List.of(self)), null);
        }
        Element element = elementOf(tree);
        if (Survey.isLocal(element)) {
            return new Place(
                    () -> {}, () -> body.local(element), value -> body.code.assign("copy", body.local(element), value));
        }
        return field(body.calls.receiverOf(tree, element), element);
    }

    private Place field(Operand receiver, Element field) {
        String key = body.symbols.nameOf(field.getEnclosingElement().asType()) + "." + field.getSimpleName();
        IrType type = ExactBody.irTypeOf(field.asType());
        boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
        // The first use of another class runs its initialiser, and other threads may run at a volatile access.
        boolean runsCode = field.getModifiers().contains(Modifier.VOLATILE)
                || isStatic && !field.getEnclosingElement().equals(body.function.owner());
        Runnable test = () -> {
            if (!isStatic) {
                body.requireNonNull(receiver);
            }
        };
        if (runsCode) {
            return new Place(
                    test,
                    () -> body.act("\\get " + key, type, List.of(receiver)),
                    value -> body.act("\\put " + key, null, List.of(receiver, value)));
        }
        return inMemory(test, type, List.of(Constant.ONE, receiver, Constant.ZERO), key.replace('.', '/') + ";");
    }

    /** A store of a reference tests the array's class, and so may throw. */
    Place element(Operand array, Operand index, TypeMirror type) {
        Runnable test = () -> body.requireIndex(index, lengthOf(array), "ArrayIndexOutOfBoundsException");
        String kind = (Types.isReference(type) ? "OBJECT" : type.getKind()) + "[];";
        Place plain = inMemory(test, ExactBody.irTypeOf(type), List.of(Constant.ONE, array, index), kind);
        return Types.isReference(type)
                ? new Place(test, plain.reader(), value -> body.act("\\put", null, List.of(array, index, value)))
                : plain;
    }

    private Place inMemory(Runnable test, IrType type, List<Operand> place, String kind) {
        return new Place(
                test, () -> body.code.compute("call", type, "\\load", place, false, "approx", true, kind), value -> {
                    List<Operand> operands = List.of(place.get(0), place.get(1), place.get(2), value);
                    body.code.emit("call", null, "\\store", operands, true, "approx", false, kind);
                });
    }
}

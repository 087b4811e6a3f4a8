package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.Group;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/**
 * The detailed body's memory, as one thread sees it. Each field, and the elements of each type of array, are one IR
 * array indexed by reference, which a run backs with real bytes. An object's first word holds its length, and the rest
 * follows.
 */
final class Views implements Memory {
    private static final int WORD = Long.BYTES;
    private static final String SEQUENCE = "CharSequence";

    /** Beyond any character that a run reads, since an object with fields may be a CharSequence too. */
    private static final int FIRST_FIELD = 1 << 30;

    private final Lowering lowering;
    private final Code code;
    private final Map<Object, Variable> views = new HashMap<>();
    private final Map<Element, Variable> statics = new HashMap<>();
    private final Group mutable;
    private final Group sequences;

    /** Arrays are covariant, so a store through one of these views may show through another. */
    private final Group ofReferences;

    Views(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        mutable = code.group(true);
        sequences = code.group(true);
        ofReferences = code.group(true);
    }

    @Override
    public Variable elementsOfLocal(Variable reference, Element local) {
        return null;
    }

    @Override
    public void forgetElements(Variable elements) {
        throw new IllegalStateException("no local has elements of its own");
    }

    @Override
    public void forgetReachable() {
        code.emit("forget", mutable, "barrier");
    }

    @Override
    public void forgetAll() {
        forgetReachable();
    }

    @Override
    public void call(Variable result, String callee, List<Operand> arguments) {
        code.emit("call", result, callee, arguments, mutable, "approx", false);
    }

    @Override
    public Value load(Value array, Operand index, TypeMirror elementType) {
        IrType type = Types.of(elementType);
        return type == null
                ? Value.NONE
                : withLength(code.compute("load", type, elementsOf(elementType), array.operand(), index), elementType);
    }

    @Override
    public Operand loadCharacter(Value string, Operand index) {
        Variable letters =
                views.computeIfAbsent("String", key -> code.view(IrType.U16, View.ofElements("String", WORD)));
        return code.compute("load", IrType.U16, letters, string.operand(), index);
    }

    @Override
    public void store(Value array, Operand index, Value element, TypeMirror elementType) {
        if (Types.of(elementType) == null) {
            return;
        }
        Variable view = elementsOf(elementType);
        if (Types.isReference(elementType)) {
            code.emit("forget", code.groupWithout(ofReferences, view), "alias");
        }
        code.emit("forget", sequences, "alias");
        code.emit("store", view, element.operand(), array.operand(), index);
    }

    private Variable elementsOf(TypeMirror elementType) {
        return views.computeIfAbsent(Types.keyOf(elementType) + "[]", key -> {
            Variable view = code.view(Types.of(elementType), View.ofElements((String) key, WORD));
            mutable.add(view);
            if (Types.isReference(elementType)) {
                view.setPointee(Types.keyOf(elementType));
                ofReferences.add(view);
            }
            return view;
        });
    }

    @Override
    public Value readField(Variable receiver, Element field) {
        Variable object = isStatic(field) ? addressOf(field) : receiver;
        IrType type = Types.of(field.asType());
        if (object == null || type == null) {
            return lowering.values.unknown(field.asType());
        }
        if (field.getModifiers().contains(Modifier.VOLATILE)) {
            forgetReachable();
        }
        Variable value = code.compute("load", type, viewOf(field), object);
        Integer tableLength = lowering.unit.tableLength(field);
        return tableLength == null ? withLength(value, field.asType()) : new Value(value, new Constant(tableLength));
    }

    @Override
    public void writeField(Variable receiver, Element field, Value value) {
        Variable object = isStatic(field) ? addressOf(field) : receiver;
        if (Types.of(field.asType()) == null) {
            return;
        }
        if (object == null) {
            forgetReachable();
            effect("\\clobber", List.of());
        } else {
            code.emit("forget", sequences, "alias");
            code.emit("store", viewOf(field), value.operand(), object);
        }
    }

    private Variable addressOf(Element field) {
        return statics.computeIfAbsent(field, unused -> {
            String key = lowering.unit.binaryNameOf(field.getEnclosingElement()) + "." + field.getSimpleName();
            return code.object(field.getSimpleName().toString(), key, WORD, null);
        });
    }

    private Variable viewOf(Element field) {
        return views.computeIfAbsent(field, unused -> {
            View shape = isStatic(field)
                    ? View.ofObject(addressOf(field), false)
                    : View.ofField("." + field.getSimpleName(), FIRST_FIELD + WORD * lowering.unit.numberOf(field));
            Variable view = code.view(Types.of(field.asType()), shape);
            view.setPointee(Types.keyOf(field.asType()));
            Element method = lowering.function.method();
            boolean mayBeSetNow = method == null || method.getKind() == ElementKind.CONSTRUCTOR;
            if (mayBeSetNow || !field.getModifiers().contains(Modifier.FINAL)) {
                mutable.add(view);
            }
            return view;
        });
    }

    private static boolean isStatic(Element field) {
        return field.getModifiers().contains(Modifier.STATIC);
    }

    @Override
    public Value withLength(Variable value, TypeMirror type) {
        return Types.hasLength(type) ? new Value(value, lengthOf(value, Types.keyOf(type))) : new Value(value);
    }

    /** Of an array or a String, held in a variable of the type that has this key. */
    Operand lengthOf(Operand reference, String type) {
        Variable lengths = views.computeIfAbsent(type + ".length", key -> code.view(IrType.U31, View.ofLength(type)));
        return code.compute("load", IrType.U31, lengths, reference);
    }

    /** A CharSequence is laid out like a String, but may change with any store, and whenever other code runs. */
    Operand sequenceLength(Value sequence) {
        return code.compute("load", IrType.U31, sequenceView(IrType.U31, View.ofLength(SEQUENCE)), sequence.operand());
    }

    Operand sequenceCharacter(Value sequence, Operand index) {
        Variable letters = sequenceView(IrType.U16, View.ofElements(SEQUENCE, WORD));
        return code.compute("load", IrType.U16, letters, sequence.operand(), index);
    }

    /** A StringBuilder or StringBuffer may have changed, and any CharSequence may be that one. */
    void forgetSequences(Value builder) {
        code.emit("forget", sequences, "alias");
        create(builder);
    }

    private Variable sequenceView(IrType type, View shape) {
        return views.computeIfAbsent(shape, unused -> {
            Variable view = code.view(type, shape);
            mutable.add(view);
            sequences.add(view);
            return view;
        });
    }

    @Override
    public void noteLength(Value value) {
        if (value.length() != null) {
            effect("\\length", List.of(value.operand(), value.length()));
        }
    }

    @Override
    public void create(Value object) {
        effect("\\clobber", List.of(object.operand()));
        noteLength(object);
    }

    @Override
    public void fill(Value array, TypeMirror elementType, List<Value> elements) {
        if (Types.of(elementType) == null) {
            return;
        }
        effect("\\fill", List.of(contentsOf(array), Constant.ZERO, sizeOf(array, Types.of(elementType))));
        for (int i = 0; i < elements.size(); i++) {
            store(array, new Constant(i), elements.get(i), elementType);
        }
    }

    @Override
    public void copy(Value array, Value source, TypeMirror sourceType) {
        IrType type = sourceType instanceof ArrayType of ? Types.of(of.getComponentType()) : IrType.U16;
        if (type != null && array.length() != null) {
            effect("\\copy", List.of(contentsOf(array), contentsOf(source), sizeOf(array, type)));
        }
    }

    private Operand sizeOf(Value array, IrType elementType) {
        return code.compute("mul", IrType.I64, array.length(), new Constant(elementType.bytes()));
    }

    private Operand contentsOf(Value array) {
        return code.compute("add", IrType.PTR, array.operand(), new Constant(WORD));
    }

    /** Only a run carries it out. To a proof, a new object's memory has held those very values all along. */
    private void effect(String name, List<Operand> operands) {
        code.emit("call", null, name, operands, null, "approx", true);
    }
}

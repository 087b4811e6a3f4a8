package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.ir.View;
import holdfast.javac.ir.View.Trait;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;

/**
 * Fields and array elements, as one thread sees them; the engine allows for the others. Each field, and the elements of
 * each type of array, are one IR array indexed by reference, which a run backs with real bytes. An object's first word
 * holds its length, and the rest follows.
 */
final class Views {
    /** The kinds of all arrays' elements. */
    static final String ELEMENT_KINDS = "boolean[]; byte[]; char[]; short[]; int[]; long[]; Object[];";

    /** The kind of the field {@code chars} in jdk.contracts. */
    private static final String CHARS = "chars;";

    private static final int WORD = Long.BYTES;
    private static final String SEQUENCE = "CharSequence";

    /** Beyond any character that a run reads, since an object with fields may be a CharSequence too. */
    private static final int FIRST_FIELD = 1 << 30;

    private static final int FIELD_PLACES = (Integer.MAX_VALUE - FIRST_FIELD) / WORD;

    private final Lowering lowering;
    private final Code code;
    private final Map<Object, Variable> views = new HashMap<>();
    private final Map<Element, Variable> statics = new HashMap<>();
    private final List<Variable> privateArrays = new ArrayList<>();
    private final List<Variable> owners = new ArrayList<>();

    Views(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    /** The local holds a new array that no other variable, method or thread can reach. */
    void addPrivateArray(Variable local) {
        local.markUnshared();
        privateArrays.add(local);
    }

    /** The same for a list or a builder, of which only links know anything. */
    void addOwner(Variable local) {
        local.markUnshared();
        owners.add(local);
    }

    void forgetOwned() {
        for (Variable owner : owners) {
            code.link(() -> code.forget(owner, ""));
        }
    }

    /** The function's own code may have stored anywhere: before an exception, or in a guard that is not lowered. */
    void forgetAll() {
        code.barrier();
        for (Variable array : privateArrays) {
            code.forget(array, "");
        }
        forgetOwned();
    }

    Value load(Value array, Operand index, TypeMirror elementType) {
        IrType type = Types.of(elementType);
        return type == null
                ? Value.NONE
                : withLength(code.compute("load", type, elementsOf(elementType), array.operand(), index), elementType);
    }

    Operand loadCharacter(Value string, Operand index) {
        View letters = View.ofElements("String", WORD, "String;").with(Trait.CONSTANT);
        return code.compute("load", IrType.U16, variableFor(IrType.U16, letters), string.operand(), index);
    }

    void store(Value array, Operand index, Value element, TypeMirror elementType) {
        if (Types.of(elementType) != null) {
            code.emit("store", elementsOf(elementType), element.operand(), array.operand(), index);
        }
    }

    /** Arrays are covariant, so all arrays of references are of one kind. */
    private Variable elementsOf(TypeMirror elementType) {
        String arrayType = Types.keyOf(elementType) + "[]";
        String kind = Types.isReference(elementType) ? "Object[];" : arrayType + ";";
        Variable view = variableFor(Types.of(elementType), View.ofElements(arrayType, WORD, kind));
        view.setPointee(Types.keyOf(elementType));
        return view;
    }

    private Variable variableFor(IrType type, View view) {
        return views.computeIfAbsent(view, unused -> code.view(type, view, view.spelling()));
    }

    /** For links: something that follows from what objects hold. The name has {@code @} for the reference. */
    Variable derived(IrType type, View view, String name) {
        return views.computeIfAbsent(view, unused -> code.view(type, view.with(Trait.DERIVED), name));
    }

    /** The receiver is null for a static field, and for an enclosing instance. */
    Value readField(Variable receiver, Element field) {
        initialiseClassOf(field);
        Variable object = isStatic(field) ? addressOf(field) : receiver;
        IrType type = Types.of(field.asType());
        if (object == null || type == null) {
            letOthersRunIfVolatile(field);
            return lowering.values.unknown(field.asType());
        }
        if (field.getModifiers().contains(Modifier.VOLATILE)) {
            code.barrier();
        }
        Variable value = code.compute("load", type, viewOf(field), object);
        if (Types.isNamed(field.getEnclosingElement(), "java.lang.System")) {
            // A run needs only some stream to print to.
            code.link(() -> code.call(
                    value,
                    "\\either",
                    List.of(value, lowering.values.object(null).operand()),
                    "approx",
                    true));
        }
        return lowering.arrays.ofField(field, value);
    }

    void writeField(Variable receiver, Element field, Value value) {
        initialiseClassOf(field);
        Variable object = isStatic(field) ? addressOf(field) : receiver;
        boolean isModelled = Types.of(field.asType()) != null;
        if (isModelled && object == null) {
            code.barrier();
            code.note("\\clobber", List.of());
        } else if (isModelled) {
            code.emit("store", viewOf(field), value.operand(), object);
            if (value.length() != null) {
                code.note("\\sized", List.of(value.length()));
                code.link(() -> stateLength(
                        new Value(code.compute("load", IrType.PTR, viewOf(field), object), value.length()),
                        Types.keyOf(field.asType())));
            }
            lowering.matrices.noteAssignment(value, () -> code.compute("load", IrType.PTR, viewOf(field), object));
        }
        letOthersRunIfVolatile(field);
    }

    /** The first use of another class's static field runs that class's initialiser. */
    private void initialiseClassOf(Element field) {
        if (isStatic(field) && !lowering.function.owner().equals(field.getEnclosingElement())) {
            code.unseen(true, true);
        }
    }

    private void letOthersRunIfVolatile(Element field) {
        if (field.getModifiers().contains(Modifier.VOLATILE)) {
            code.unseen(true, true);
        }
    }

    private String keyOf(Element field) {
        return lowering.unit.binaryNameOf(field.getEnclosingElement()) + "." + field.getSimpleName();
    }

    private Variable addressOf(Element field) {
        return statics.computeIfAbsent(
                field, unused -> code.object(field.getSimpleName().toString(), keyOf(field), WORD, null));
    }

    private Variable viewOf(Element field) {
        return views.computeIfAbsent(field, unused -> {
            Variable view = code.view(Types.of(field.asType()), describe(field), null);
            view.setPointee(lowering.unit.pointeeOf(field.asType()));
            return view;
        });
    }

    private View describe(Element field) {
        // A dot in a kind would stand between a type and a field.
        String kind = keyOf(field).replace('.', '/') + ";";
        View view = isStatic(field)
                ? View.ofObject(addressOf(field), false, kind)
                : View.ofField("." + field.getSimpleName(), offsetOf(field), kind);
        boolean isFinal = field.getModifiers().contains(Modifier.FINAL);
        if (isFinal || !field.getModifiers().contains(Modifier.PUBLIC)) {
            view = view.with(Trait.GUARDED);
        }
        return isFinal && !mayBeSetNow(field) ? view.with(Trait.CONSTANT) : view;
    }

    /** A final field changes only while a constructor or initialiser runs, but System.setOut and its like set one. */
    private boolean mayBeSetNow(Element field) {
        Element method = lowering.function.method();
        return method == null
                || method.getKind() == ElementKind.CONSTRUCTOR
                || Types.isNamed(field.getEnclosingElement(), "java.lang.System");
    }

    /** Units are lowered apart and must agree on it, so it depends on the field's name alone. */
    private int offsetOf(Element field) {
        CRC32 hash = new CRC32();
        hash.update(keyOf(field).getBytes(StandardCharsets.UTF_8));
        return FIRST_FIELD + WORD * (int) (hash.getValue() % FIELD_PLACES);
    }

    private static boolean isStatic(Element field) {
        return field.getModifiers().contains(Modifier.STATIC);
    }

    /** The value of a reference or a number of that type, with its length if it has one. */
    Value withLength(Variable value, TypeMirror type) {
        return Types.hasLength(type) ? new Value(value, lengthOf(value, Types.keyOf(type))) : new Value(value);
    }

    /** Of an array or a String, held in a variable of the type that has this key. */
    Operand lengthOf(Operand reference, String type) {
        return code.compute("load", IrType.U31, lengthsOf(type), reference);
    }

    private Variable lengthsOf(String type) {
        return variableFor(IrType.U31, View.ofLength(type, "length;").with(Trait.CONSTANT));
    }

    /** In a link: reads the value's length from its object. */
    void reloadLength(Value value) {
        if (value.operand() instanceof Variable && value.length() instanceof Variable length) {
            code.assign("load", length, lengthsOf("Object"), value.operand());
        }
    }

    /** In a link: the reverse. */
    void stateLength(Value value) {
        stateLength(value, "Object");
    }

    private void stateLength(Value value, String type) {
        if (value.length() != null) {
            state(lengthsOf(type), value.operand(), value.length());
        }
    }

    /** In a link: a String has the same length as a CharSequence. */
    void stateSequenceLength(Value string) {
        View chars = View.ofField(".chars", 0, CHARS);
        state(variableFor(IrType.U31, chars), string.operand(), lowering.values.lengthOf(string));
    }

    /** In a link: the field of a new object. */
    void stateZero(Variable object, Element field) {
        if (Types.of(field.asType()) != null) {
            state(viewOf(field), object, Constant.ZERO);
        }
    }

    /** A store that tells what the place holds, and so changes no other. */
    private void state(Variable view, Operand object, Operand value) {
        if (object instanceof Variable) {
            code.emit("store", view, value, object, true);
        }
    }

    Operand ordinalOf(Value constant) {
        View ordinals = View.ofField(".ordinal()", 0, "ordinal;").with(Trait.CONSTANT);
        return code.compute("load", IrType.U31, variableFor(IrType.U31, ordinals), constant.operand());
    }

    /** In a link: a load through this view is what lets the variable for a sequence's length take any int. */
    void widenSequenceLength(Value length, Value sequence) {
        if (length.operand() instanceof Variable variable && variable.type() == IrType.U31) {
            code.assign("load", variable, sequenceLengths(), sequence.operand());
        }
    }

    /** A CharSequence is laid out like a String, but may change with any store, and whenever other code runs. */
    Operand sequenceLength(Value sequence) {
        return code.compute("load", IrType.U31, sequenceLengths(), sequence.operand());
    }

    private Variable sequenceLengths() {
        return variableFor(IrType.U31, View.ofLength(SEQUENCE, "").with(Trait.COMPUTED));
    }

    Operand sequenceCharacter(Value sequence, Operand index) {
        View letters = View.ofElements(SEQUENCE, WORD, "").with(Trait.COMPUTED);
        return code.compute("load", IrType.U16, variableFor(IrType.U16, letters), sequence.operand(), index);
    }

    /** A StringBuilder or StringBuffer may have changed, and any CharSequence may be that one. */
    void forgetSequences(Value builder) {
        code.forget(null, CHARS);
        create(builder);
    }

    /** The value is a parameter's or a new object's, whose length is not read from memory. */
    void noteLength(Value value) {
        if (value.length() != null) {
            code.note("\\length", List.of(value.operand(), value.length()));
        }
    }

    /** What the object holds is not known, as when it is new. */
    void create(Value object) {
        code.note("\\clobber", List.of(object.operand()));
        noteLength(object);
    }

    /** The new array holds zeros, but for these first elements. */
    void fill(Value array, TypeMirror elementType, List<Value> elements) {
        if (Types.of(elementType) == null) {
            return;
        }
        code.note("\\fill", List.of(contentsOf(array), Constant.ZERO, sizeOf(array, Types.of(elementType))));
        for (int i = 0; i < elements.size(); i++) {
            store(array, new Constant(i), elements.get(i), elementType);
        }
    }

    /** The new array has the elements of another, or the characters of a String. */
    void copy(Value array, Value source, TypeMirror sourceType) {
        IrType type = sourceType instanceof ArrayType of ? Types.of(of.getComponentType()) : IrType.U16;
        if (type != null && array.length() != null) {
            code.note("\\copy", List.of(contentsOf(array), contentsOf(source), sizeOf(array, type)));
        }
    }

    private Operand sizeOf(Value array, IrType elementType) {
        return code.compute("mul", IrType.I64, array.length(), new Constant(elementType.bytes()));
    }

    private Operand contentsOf(Value array) {
        return code.compute("add", IrType.PTR, array.operand(), new Constant(WORD));
    }
}

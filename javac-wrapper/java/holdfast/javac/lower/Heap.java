package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.Group;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;

/**
 * Fields and array elements. Another thread may write them at any time, so each read gives an arbitrary value, but for
 * the characters of a String and the elements of a private array. The rest is modelled only when the policy assumes an
 * unshared heap. No check reads any of it.
 */
final class Heap implements Memory {
    private final Lowering lowering;
    private final Code code;
    private final Policy policy;
    private final Map<List<Object>, Slot> fields = new HashMap<>();

    /** What one store may change, by its field or by its element type. */
    private final Map<Object, Group> aliases = new HashMap<>();

    private final Map<Variable, Group> singletons = new HashMap<>();
    private final Map<Variable, Boolean> isPrivate = new HashMap<>();
    private Group reachable;
    private Group mutable;

    /** Counts the writes so far, to tell whether a field may have changed since it was read. */
    private int version;

    Heap(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        policy = lowering.policy;
        if (policy.modelsElements()) {
            reachable = code.group(true);
            mutable = code.group(true);
        }
    }

    @Override
    public Variable elementsOfLocal(Variable reference, Element local) {
        boolean unreachable = lowering.survey.isPrivateArray(local);
        boolean cannotRace = unreachable || Types.isString(local.asType()) || policy.unsharedHeap();
        return policy.modelsElements() && cannotRace ? newElements(reference, local.asType(), unreachable) : null;
    }

    private Variable newElements(Variable reference, TypeMirror type, boolean unreachable) {
        IrType elementType = Types.elementsOf(type);
        if (elementType == null) {
            return null;
        }
        Variable elements = code.variable(elementType, "array", reference.name());
        elements.setBase(reference, "elements");
        elements.hide();
        isPrivate.put(elements, unreachable);
        if (Types.isArray(type)) {
            mutable.add(elements);
            if (!unreachable) {
                reachable.add(elements);
                aliasesOf(elementType).add(elements);
            }
        }
        return elements;
    }

    @Override
    public void forgetElements(Variable elements) {
        Group group = singletons.get(elements);
        if (group == null) {
            group = code.group(false);
            group.add(elements);
            singletons.put(elements, group);
        }
        code.emit("forget", group, "alias");
    }

    @Override
    public void forgetReachable() {
        if (policy.unsharedHeap()) {
            forget(reachable, "barrier");
        }
    }

    @Override
    public void call(Variable result, String callee, List<Operand> arguments) {
        code.emit("call", result, callee, arguments, policy.unsharedHeap() ? reachable : null, "approx", false);
        version++;
    }

    @Override
    public void forgetAll() {
        if (policy.modelsElements()) {
            forget(mutable, "barrier");
        }
    }

    @Override
    public Value load(Value array, Operand index, TypeMirror elementType) {
        if (!Types.isIntegral(elementType)) {
            return lowering.values.unknown(elementType);
        }
        return new Value(load(array, index, Types.of(elementType)));
    }

    @Override
    public Operand loadCharacter(Value string, Operand index) {
        return load(string, index, IrType.U16);
    }

    private Operand load(Value array, Operand index, IrType type) {
        if (isCurrent(array)) {
            return code.compute("load", type, array.elements(), index);
        }
        return code.compute("any", type, "element");
    }

    @Override
    public void store(Value array, Operand index, Value element, TypeMirror elementType) {
        if (!Types.isIntegral(elementType) || !policy.modelsElements()) {
            return;
        }
        if (!isCurrent(array)) {
            code.emit("forget", aliasesOf(Types.of(elementType)), "alias");
            return;
        }
        if (!isPrivate.get(array.elements())) {
            code.emit("forget", othersThan(array.elements()), "alias");
        }
        code.emit("store", array.elements(), element.operand(), index);
    }

    private boolean isCurrent(Value array) {
        return array.elements() != null && (array.heapVersion() == Value.STABLE || array.heapVersion() == version);
    }

    /** The arrays that a store to this one may change too, with those that are declared later. */
    private Group othersThan(Variable elements) {
        Group others = aliases.get(elements);
        if (others == null) {
            others = code.groupWithout(aliasesOf(elements.type()), elements);
            aliases.put(elements, others);
        }
        return others;
    }

    @Override
    public Value readField(Variable receiver, Element field) {
        Slot slot = slotOf(receiver, field);
        Integer tableLength = lowering.unit.tableLength(field);
        Value value = slot == null ? lowering.values.unknown(field.asType()) : readSlot(slot, field);
        if (tableLength == null) {
            return value;
        }
        // It is null only while its class is initialised, which is no reason to withhold a refutation.
        code.markNonNull((Variable) value.operand());
        return new Value(value.operand(), new Constant(tableLength), value.elements(), value.heapVersion());
    }

    private Value readSlot(Slot slot, Element field) {
        // The class may keep a field that it controls from ever holding the value that a refutation needs.
        if (!field.getModifiers().contains(Modifier.PUBLIC)
                || field.getModifiers().contains(Modifier.FINAL)) {
            code.doubt();
        }
        int readVersion = isFixed(field) ? Value.STABLE : version;
        return lowering.values.snapshot(new Value(slot.value(), slot.length(), slot.elements(), readVersion));
    }

    @Override
    public void writeField(Variable receiver, Element field, Value value) {
        if (!policy.unsharedHeap() || isVolatile(field)) {
            forgetReachable();
            return;
        }
        Slot slot = slotOf(receiver, field);
        forget(aliasesOf(field), "alias");
        if (slot != null) {
            slot.write(code, value);
            if (slot.elements() != null) {
                forgetElements(slot.elements());
            }
        }
    }

    private Slot slotOf(Variable receiver, Element field) {
        if (!policy.unsharedHeap()) {
            return null;
        }
        boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
        if (isVolatile(field) || isStatic && !lowering.function.owner().equals(field.getEnclosingElement())) {
            // Either may run other code: another thread's, or a class's initialiser.
            forgetReachable();
            return null;
        }
        if (Types.of(field.asType()) == null || !isStatic && receiver == null) {
            return null;
        }
        List<Object> key = isStatic ? List.of(field) : List.of(receiver, field);
        Slot slot = fields.get(key);
        if (slot == null) {
            slot = newSlot(isStatic ? null : receiver, field);
            fields.put(key, slot);
        }
        return slot;
    }

    private Slot newSlot(Variable receiver, Element field) {
        TypeMirror type = field.asType();
        String name = field.getSimpleName().toString();
        Variable value = newMemory(Types.of(type), receiver, field, name);
        if (!Types.hasLength(type)) {
            return new Slot(value, null, null);
        }
        Variable length = newMemory(IrType.U31, receiver, field, Types.lengthName(name, type));
        Variable elements = newElements(value, type, false);
        if (elements != null && !isFixed(field)) {
            aliasesOf(field).add(elements);
            reachable.add(elements);
            mutable.add(elements);
        }
        return new Slot(value, length, elements);
    }

    private Variable newMemory(IrType type, Variable receiver, Element field, String name) {
        Variable variable = code.variable(type, "memory", receiver == null ? name : receiver.name() + "." + name);
        String key = lowering.unit.binaryNameOf(field.getEnclosingElement()) + "." + name;
        if (receiver == null) {
            variable.setGlobal(key);
        } else {
            variable.setBase(receiver, key);
        }
        variable.hide();
        aliasesOf(field).add(variable);
        if (!isFixed(field)) {
            reachable.add(variable);
            mutable.add(variable);
        }
        return variable;
    }

    /** A final field changes only while a constructor or initialiser runs, never during a method that it calls. */
    private boolean isFixed(Element field) {
        Element method = lowering.function.method();
        return field.getModifiers().contains(Modifier.FINAL)
                && method != null
                && method.getKind() == ElementKind.METHOD;
    }

    private static boolean isVolatile(Element field) {
        return field.getModifiers().contains(Modifier.VOLATILE);
    }

    private Group aliasesOf(Object fieldOrType) {
        Group group = aliases.get(fieldOrType);
        if (group == null) {
            group = code.group(true);
            aliases.put(fieldOrType, group);
        }
        return group;
    }

    private void forget(Group group, String cause) {
        code.emit("forget", group, cause);
        version++;
    }
}

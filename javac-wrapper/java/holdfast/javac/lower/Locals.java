package holdfast.javac.lower;

import holdfast.javac.ir.Code;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.TypeMirror;

/** A function's parameters and local variables, and their scopes. Nothing but the function itself can change them. */
final class Locals {
    private record Visible(Variable variable, int firstScope) {}

    private final Lowering lowering;
    private final Code code;
    private final Map<Element, Slot> slots = new HashMap<>();
    private final List<Visible> visible = new ArrayList<>();
    private final List<Variable> reassignedReferences = new ArrayList<>();

    Locals(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void declareParameter(Element parameter) {
        Slot slot = declare(parameter, "parameter", 0);
        if (slot.value() != null) {
            code.markAssigned(slot.value());
        }
        if (slot.length() != null) {
            code.markAssigned(slot.length());
            lowering.views.noteLength(slot.read());
        }
        if (Types.isArray(parameter.asType()) && code.takesLinks()) {
            slot.length().setLengthOf(slot.value());
        }
    }

    /** Declares a variable that has no value yet. */
    void declare(Element local) {
        if (!slots.containsKey(local)) {
            declare(local, "local", code.nextScope());
        }
    }

    /** Declares a variable whose value comes from somewhere that the IR does not follow. */
    void declareUnknown(Element local) {
        declare(local);
        write(local, lowering.values.unknown(local.asType()));
    }

    private Slot declare(Element local, String kind, int scope) {
        TypeMirror type = local.asType();
        String name = local.getSimpleName().toString();
        Variable value = null;
        Variable length = null;
        if (Types.of(type) != null) {
            value = code.variable(Types.of(type), kind, name);
            show(value, local, false, scope);
            value.setPointee(lowering.unit.pointeeOf(type));
        }
        if (Types.hasLength(type)) {
            length = code.variable(IrType.U31, kind, Types.lengthName(name, type));
            show(length, local, true, scope);
        }
        if (lowering.survey.isPrivateArray(local)) {
            lowering.views.addPrivateArray(value);
        } else if (lowering.owners().classOwnedBy(local) != null) {
            lowering.views.addOwner(value);
        }
        if (Types.isReference(type) && isReassigned(local)) {
            reassignedReferences.add(value);
        }
        Slot slot = new Slot(value, length);
        slots.put(local, slot);
        return slot;
    }

    private void show(Variable variable, Element local, boolean isLength, int scope) {
        // A binding's scope follows the flow of conditions, and the others have no name that a reader would know.
        boolean isUnnamed =
                local.getSimpleName().length() == 0 || variable.name().contains("$");
        if (local.getKind() == ElementKind.BINDING_VARIABLE || isUnnamed) {
            variable.hide();
            return;
        }
        visible.add(new Visible(variable, scope));
        lowering.sites.locals.put(variable.number(), new Sites.Local(local, isLength, isReassigned(local)));
    }

    boolean isReassigned(Element local) {
        return lowering.survey.reassigned.contains(local);
    }

    Value read(Element local) {
        return slotOf(local).read();
    }

    void write(Element local, Value value) {
        Slot slot = slotOf(local);
        slot.write(code, value);
        if (value.length() == null && slot.length() != null) {
            code.link(() -> lowering.views.reloadLength(new Value(value.operand(), slot.length())));
        }
        lowering.matrices.noteAssignment(value, slot::value);
        if (!isReassigned(local) && lowering.failures.isPresumedNonNull(value.operand())) {
            lowering.failures.presumeNonNull(slot.value());
        }
        if (slot.value() != null) {
            lowering.exits.mayThrow();
        }
    }

    Slot slotOf(Element local) {
        Slot slot = slots.get(local);
        if (slot == null) {
            throw new Unsupported("the declaration of " + local.getSimpleName() + " was not found");
        }
        return slot;
    }

    /** Returns a mark for {@link #closeScope}. */
    int openScope() {
        return visible.size();
    }

    void closeScope(int mark) {
        if (mark == visible.size()) {
            return;
        }
        int last = code.nextScope() - 1;
        List<Visible> ended = visible.subList(mark, visible.size());
        for (Visible entry : ended) {
            entry.variable().setScope(entry.firstScope(), last);
        }
        ended.clear();
    }

    /** A later pass through the loop may have assigned these references again. */
    void enterLoop() {
        for (Variable reference : reassignedReferences) {
            code.unmarkNonNull(reference);
        }
    }

    /** The variables that Java code at this point could read. */
    BitSet readable() {
        BitSet readable = new BitSet();
        for (Visible entry : visible) {
            readable.set(entry.variable().number());
        }
        readable.and(code.assigned());
        return readable;
    }
}

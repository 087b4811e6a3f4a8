package holdfast.javac.lower;

import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeMirror;

/** A model of fields and array elements: {@link Heap} for proofs and checks, or {@link Views} for a baseline. */
interface Memory {
    /** The array for the elements of a local that is assigned once, or null when they are not modelled that way. */
    Variable elementsOfLocal(Variable reference, Element local);

    void forgetElements(Variable elements);

    /** Code that is not lowered has run, or another thread has been waited for. */
    void forgetReachable();

    /** The function's own code may have stored anywhere: before an exception, or in a guard that is not lowered. */
    void forgetAll();

    /** A call that the engine follows, so that it knows what the call changes. */
    void call(Variable result, String callee, List<Operand> arguments);

    Value load(Value array, Operand index, TypeMirror elementType);

    Operand loadCharacter(Value string, Operand index);

    void store(Value array, Operand index, Value element, TypeMirror elementType);

    /** The receiver is null for a static field, and for an object that the model cannot name. */
    Value readField(Variable receiver, Element field);

    void writeField(Variable receiver, Element field, Value value);

    /** The value of a reference or a number of that type, with its length where the model knows one. */
    default Value withLength(Variable value, TypeMirror type) {
        return new Value(value);
    }

    /** The value is a parameter's, whose length is a variable of its own. */
    default void noteLength(Value value) {}

    /** What the object holds is not known, as when it is new. */
    default void create(Value object) {}

    /** The new array holds zeros, but for these first elements. */
    default void fill(Value array, TypeMirror elementType, List<Value> elements) {}

    /** The new array has the elements of another, or the characters of a String. */
    default void copy(Value array, Value source, TypeMirror sourceType) {}
}

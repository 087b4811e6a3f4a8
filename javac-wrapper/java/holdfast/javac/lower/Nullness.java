package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;

/** What a top-level class declares about null, and which of its fields a constructor may leave null. */
final class Nullness {
    private static final Set<String> NULLABLE = Set.of("Nullable", "CheckForNull");
    private static final Set<String> NON_NULL = Set.of("NonNull", "NotNull", "Nonnull");

    private final List<Function> functions;
    private Map<Element, Tree> bodies;
    private final Map<Element, Boolean> unsetFields = new HashMap<>();
    private final Map<Tree, Set<Element>> assigned = new IdentityHashMap<>();

    Nullness(List<Function> functions) {
        this.functions = functions;
    }

    /** The pseudo-call that tells the engine of a parameter, a field or a method's result; or null. */
    String markerOf(Element declared) {
        TypeMirror type = declared instanceof ExecutableElement method ? method.getReturnType() : declared.asType();
        if (!Types.isReference(type)) {
            return null;
        }
        if (isAnnotated(declared, type, NULLABLE) || isOperandOfEquals(declared)) {
            return "\\nullable";
        }
        if (declared.getKind() == ElementKind.PARAMETER) {
            return isAnnotated(declared, type, NON_NULL) ? "\\nonnull" : null;
        }
        boolean isUnset =
                declared.getKind() == ElementKind.FIELD && unsetFields.computeIfAbsent(declared, this::isUnset);
        return isUnset ? "\\unset" : null;
    }

    /** Many libraries have these annotations, under the same simple names. */
    private static boolean isAnnotated(Element declared, TypeMirror type, Set<String> names) {
        for (List<? extends AnnotationMirror> annotations :
                List.of(declared.getAnnotationMirrors(), type.getAnnotationMirrors())) {
            for (AnnotationMirror annotation : annotations) {
                if (names.contains(annotation
                        .getAnnotationType()
                        .asElement()
                        .getSimpleName()
                        .toString())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** The contract of {@code Object.equals} allows null. */
    private static boolean isOperandOfEquals(Element declared) {
        return declared.getEnclosingElement() instanceof ExecutableElement method
                && method.getSimpleName().contentEquals("equals")
                && Lowering.hasSelf(method)
                && method.getParameters().size() == 1
                && Types.isOfClass(declared.asType(), "java.lang.Object");
    }

    /** Users set a public field, and a framework one with an annotation. */
    private boolean isUnset(Element field) {
        Set<Modifier> modifiers = field.getModifiers();
        if (modifiers.contains(Modifier.FINAL)
                || modifiers.contains(Modifier.PUBLIC)
                || !field.getAnnotationMirrors().isEmpty()) {
            return false;
        }
        boolean isMissed = false;
        for (Function function : functions) {
            if (!function.owner().equals(field.getEnclosingElement())) {
                continue;
            }
            if (isInitialiserOf(function, field)) {
                return function.body().getKind() == Tree.Kind.NULL_LITERAL;
            }
            boolean isConstructor =
                    function.method() != null && function.method().getKind() == ElementKind.CONSTRUCTOR;
            isMissed |= modifiers.contains(Modifier.STATIC)
                    || isConstructor && !assignedBy(function.body()).contains(field);
        }
        return isMissed;
    }

    private boolean isInitialiserOf(Function function, Element field) {
        return function.declaration() instanceof BlockTree block
                ? assignedBy(block).contains(field)
                : function.declaration() instanceof VariableTree own && elementOf(own) == field;
    }

    /** The variables that some statement assigns, there or in the methods of this class that it calls. */
    private Set<Element> assignedBy(Tree body) {
        if (bodies == null) {
            bodies = new HashMap<>();
            functions.forEach(function -> bodies.put(function.method(), function.body()));
            bodies.remove(null);
        }
        return assigned.computeIfAbsent(body, this::findAssigned);
    }

    private Set<Element> findAssigned(Tree body) {
        Set<Element> found = new HashSet<>();
        Set<Element> entered = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitAssignment(AssignmentTree tree, Void unused) {
                found.add(elementOf(Survey.withoutParentheses(tree.getVariable())));
                return super.visitAssignment(tree, null);
            }

            @Override
            public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
                Element callee = elementOf(call.getMethodSelect());
                if (entered.add(callee)) {
                    scan(bodies.get(callee), null);
                }
                return super.visitMethodInvocation(call, null);
            }
        }.scan(body, null);
        return found;
    }
}

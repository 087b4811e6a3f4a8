package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/**
 * Infers which calls change nothing and end. A method of the same top-level class is judged by its body; one of another
 * class must be a getter or one of the JDK's queries. Every method of this compilation that may override it must pass
 * too.
 */
final class Purity {
    private static final Set<String> CALLING_OUT = Set.of("java.net.URL", "java.util.SortedSet", "java.util.SortedMap");

    private final Map<Element, MethodTree> ownMethods;
    private final ParsedSources sources;
    private final CompiledGetters compiled = new CompiledGetters();
    private final Map<Element, Boolean> bodies = new HashMap<>();

    Purity(Map<Element, MethodTree> ownMethods, ParsedSources sources) {
        this.ownMethods = ownMethods;
        this.sources = sources;
    }

    boolean isPure(MethodInvocationTree call) {
        if (!(elementOf(call) instanceof ExecutableElement method) || !isPure(method)) {
            return false;
        }
        String name = method.getSimpleName().toString();
        TypeElement receiver = Members.receiverClassOf(call, method);
        boolean isClosed =
                !Members.isOverridable(method) || receiver.getModifiers().contains(Modifier.FINAL);
        if (!isClosed && !areOverridersPure(name, method.getParameters().size(), receiver)) {
            return false;
        }
        if (ownMethods.containsKey(method) || !Queries.comparesArguments(method)) {
            return true;
        }
        boolean hasQuietReceiver = !(call.getMethodSelect() instanceof MemberSelectTree select)
                || Members.isStatic(method)
                || holdsPureParts(typeOf(select.getExpression()));
        return hasQuietReceiver
                && call.getArguments().stream()
                        .allMatch(argument ->
                                argument.getKind() == Tree.Kind.NULL_LITERAL || comparesPurely(typeOf(argument)));
    }

    /** Whether the method's own body is pure, whatever overrides it. */
    boolean isPure(ExecutableElement method) {
        if (method.getKind() != ElementKind.METHOD || method.getModifiers().contains(Modifier.SYNCHRONIZED)) {
            return false;
        }
        if (ownMethods.containsKey(method)) {
            return hasPureBody(method);
        }
        if (isGetter(method)) {
            return true;
        }
        String name = method.getSimpleName().toString();
        return Queries.riskOf(method) != null
                && sources.reachable(name, method.getParameters().size(), Members.ownerOf(method)).stream()
                        .noneMatch(definition -> definition.method() == method && !definition.isQuiet());
    }

    boolean isGetter(ExecutableElement method) {
        return sources.isGetter(method) || isImplicitAccessor(method) || compiled.isGetter(method);
    }

    /** Null for a method of another top-level class, or without a body. */
    MethodTree definitionOf(Element method) {
        return ownMethods.get(method);
    }

    /** Whether code of one class can use a static member of another without setting off anything that shows. */
    boolean isHarmlessToInitialise(TypeElement type, TypeElement user) {
        for (TypeElement running = user;
                running != null;
                running = Members.isStatic(running) ? null : Members.outerOf(running)) {
            if (running == type || type.getKind().isClass() && Members.inherits(running, type)) {
                return true;
            }
        }
        return Members.ancestorsOf(type).stream().allMatch(this::hasQuietInitialiser)
                || Queries.isKnownClass(type)
                || type.getKind() == ElementKind.ENUM && Members.nameOf(type).startsWith("java.");
    }

    private boolean hasQuietInitialiser(TypeElement type) {
        boolean isOfJdk = Members.nameOf(type).startsWith("java.");
        return sources.isQuietlyInitialised(type)
                || Queries.isKnownClass(type)
                || isOfJdk && type.getEnclosedElements().stream().noneMatch(Members::isField);
    }

    /** A method that is being judged counts as impure, which rules out recursion. */
    private boolean hasPureBody(ExecutableElement method) {
        if (!bodies.containsKey(method)) {
            bodies.put(method, false);
            bodies.put(method, Effects.areAbsent(ownMethods.get(method).getBody(), Members.ownerOf(method), this));
        }
        return bodies.get(method);
    }

    private boolean isImplicitAccessor(ExecutableElement method) {
        TypeElement owner = Members.ownerOf(method);
        String name = method.getSimpleName().toString();
        return sources.has(owner)
                && owner.getRecordComponents().stream()
                        .map(RecordComponentElement::getAccessor)
                        .anyMatch(method::equals)
                && sources.reachable(name, 0, owner).stream().noneMatch(definition -> definition.method() == method);
    }

    private boolean areOverridersPure(String name, int arity, TypeElement receiver) {
        for (ParsedSources.Definition definition : sources.reachable(name, arity, receiver)) {
            boolean isOwn = ownMethods.containsKey(definition.method());
            if (!definition.isQuiet() && !(isOwn && isPure((ExecutableElement) definition.method()))) {
                return false;
            }
        }
        return true;
    }

    /** Comparing a container compares what is in it. A URL asks the network, and a sorted one its comparator. */
    private boolean holdsPureParts(TypeMirror type) {
        TypeElement known = Members.boundOf(type);
        boolean callsOut = known != null
                && Members.ancestorsOf(known).stream()
                        .anyMatch(ancestor -> CALLING_OUT.contains(Members.nameOf(ancestor)));
        return !callsOut
                && (!(type instanceof DeclaredType container)
                        || container.getTypeArguments().stream().allMatch(this::comparesPurely));
    }

    private boolean comparesPurely(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return comparesPurely(array.getComponentType());
        }
        if (type instanceof WildcardType wildcard && wildcard.getExtendsBound() != null) {
            return comparesPurely(wildcard.getExtendsBound());
        }
        if (type instanceof WildcardType || type.getKind().isPrimitive()) {
            return type.getKind().isPrimitive();
        }
        if (!holdsPureParts(type)) {
            return false;
        }
        TypeElement compared = Members.boundOf(type);
        boolean isClosed = Members.nameOf(compared).startsWith("java.")
                && compared.getModifiers().contains(Modifier.FINAL);
        return isClosed
                || areOverridersPure("equals", 1, compared)
                        && areOverridersPure("hashCode", 0, compared)
                        && areOverridersPure("compareTo", 1, compared);
    }
}

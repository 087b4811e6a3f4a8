package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import holdfast.javac.internal.Trial;
import holdfast.javac.lower.Function;
import holdfast.javac.suggest.Rejection.Cause;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Rejects a typed condition that would leave a trace in what javac puts out: a note on deprecated or unchecked code,
 * which {@link Trial} has to suppress, or a synthetic member, which reflection and a default serialVersionUID would
 * show.
 */
final class Traces extends TreeScanner<Void, Void> {
    private final JavacTask task;
    private final Trial trial;
    private final Accessors accessors;
    private final ClassTree userTree;
    private final TypeElement user;

    Traces(JavacTask task, Trial trial, Function function) {
        this.task = task;
        this.trial = trial;
        accessors = new Accessors(task);
        userTree = function.ownerTree();
        user = function.owner();
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
            checkName(tree, elementOf(tree));
        }
        return super.scan(tree, null);
    }

    @Override
    public Void visitTypeCast(TypeCastTree cast, Void unused) {
        Rejection.unless(
                isReifiable(typeOf(cast.getType())), Cause.OTHER, "it casts to a generic type, which is unchecked");
        return super.visitTypeCast(cast, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        ExecutableElement method = (ExecutableElement) elementOf(call);
        ExpressionTree receiver = Members.receiverOf(call);
        boolean hasRaw = receiver != null && !Members.isStatic(method) && isRaw(receiver)
                || call.getArguments().stream().anyMatch(Traces::isRaw);
        boolean isGeneric = method.getParameters().stream().anyMatch(parameter -> !isReifiable(parameter.asType()));
        Rejection.unless(!isGeneric || !hasRaw && !method.isVarArgs(), Cause.OTHER, "it makes an unchecked call");
        return super.visitMethodInvocation(call, null);
    }

    private void checkName(Tree name, Element element) {
        if (element == null || element.getKind() == ElementKind.PACKAGE) {
            return;
        }
        String spelled = element.getSimpleName().toString();
        Rejection.unless(!task.getElements().isDeprecated(element), Cause.OTHER, spelled + " is deprecated");
        Rejection.unless(
                !accessors.isNeededFor(name, user), Cause.NAME, spelled + " cannot be reached from this class");
        Rejection.unless(
                !trial.dropsUnusedOuterObjects() || !isOfOuterObject(name) || usesOuterObject(),
                Cause.NAME,
                spelled + " belongs to the outer object, which this class does not keep");
    }

    private boolean isOfOuterObject(Tree name) {
        if (name instanceof MemberSelectTree select) {
            return select.getIdentifier().contentEquals("this") && elementOf(select.getExpression()) != user;
        }
        Element element = name instanceof IdentifierTree ? elementOf(name) : null;
        return Members.isFieldOrMethod(element)
                && !Members.isStatic(element)
                && constantOf(name) == null
                && !Members.inherits(user, Members.ownerOf(element));
    }

    /** Only a use in an ordinary method makes javac keep the field. */
    private boolean usesOuterObject() {
        boolean[] isFound = new boolean[1];
        TreeScanner<Void, Void> search = new TreeScanner<>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                isFound[0] |= isOfOuterObject(tree);
                return tree instanceof ClassTree ? null : super.scan(tree, null);
            }
        };
        for (Tree member : userTree.getMembers()) {
            if (member.getKind() == Tree.Kind.METHOD && elementOf(member).getKind() == ElementKind.METHOD) {
                search.scan(member, null);
            }
        }
        return isFound[0];
    }

    private static boolean isRaw(ExpressionTree value) {
        return typeOf(value) instanceof DeclaredType type
                && type.getTypeArguments().isEmpty()
                && !Members.classOf(type).getTypeParameters().isEmpty();
    }

    private static boolean isReifiable(TypeMirror type) {
        if (type instanceof ArrayType array) {
            return isReifiable(array.getComponentType());
        }
        List<? extends TypeMirror> arguments =
                type instanceof DeclaredType declared ? declared.getTypeArguments() : List.of();
        return type.getKind() != TypeKind.TYPEVAR
                && arguments.stream().allMatch(argument -> argument.toString().equals("?"));
    }
}

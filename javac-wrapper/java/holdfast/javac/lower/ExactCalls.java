package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** The calls and creations of an exact body. */
final class ExactCalls {
    /** With an object for a receiver, these neither throw nor have an effect. */
    private static final Set<String> PURE_METHODS = Set.of(
            "java.lang.String.equals(Object)",
            "java.lang.String.equalsIgnoreCase(String)",
            "java.lang.String.hashCode()",
            "java.lang.String.indexOf(int)",
            "java.lang.String.indexOf(int,int)",
            "java.lang.String.lastIndexOf(int)");

    private final ExactBody body;

    ExactCalls(ExactBody body) {
        this.body = body;
    }

    /** The object whose member a name or a selection means; 0 for a static member. */
    Operand receiverOf(ExpressionTree tree, Element member) {
        boolean isStatic = member.getModifiers().contains(Modifier.STATIC);
        if (tree instanceof MemberSelectTree select) {
            Operand object =
                    Expressions.isValue(select.getExpression()) ? body.expressions.lower(select.getExpression()) : null;
            return isStatic ? Constant.ZERO : object;
        }
        TypeElement owner = body.function.owner();
        boolean hasNoOuter = owner.getNestingKind() == NestingKind.TOP_LEVEL
                || owner.getModifiers().contains(Modifier.STATIC);
        if (isStatic || hasNoOuter || owner.equals(member.getEnclosingElement())) {
            return isStatic ? Constant.ZERO : body.self();
        }
        // An inherited member may be this object's, or that of one around it.
        String name =
                "\\holder " + body.symbols.nameOf(member.getEnclosingElement().asType()) + " " + member.getSimpleName();
        return body.compute(name, IrType.PTR, List.of(body.self()));
    }

    /** A proof cannot follow a call that goes by another name than its body's, but must know if that has changed. */
    private void mention(ExecutableElement method, CharSequence name) {
        String symbol = Symbols.isOfJdk(method.getEnclosingElement()) ? null : body.symbols.ofBody(method);
        if (symbol != null && (method.isVarArgs() || !symbol.contentEquals(name))) {
            body.compute("\\function " + symbol, IrType.PTR, List.of());
        }
    }

    /** What a variable number of arguments becomes depends on their types, which are added to the name. */
    private List<Operand> lowerArguments(
            ExecutableElement method, List<? extends ExpressionTree> trees, StringBuilder name) {
        List<? extends VariableElement> parameters = method.getParameters();
        mention(method, name);
        int fixed = method.isVarArgs() || parameters.size() != trees.size() ? 0 : trees.size();
        List<Operand> operands = new ArrayList<>();
        for (int i = 0; i < trees.size(); i++) {
            TypeMirror type = i < fixed ? parameters.get(i).asType() : typeOf(trees.get(i));
            operands.add(body.expressions.lowerAs(trees.get(i), type));
            name.append(i < fixed ? "" : " " + body.symbols.nameOf(type));
        }
        return operands;
    }

    Operand lower(MethodInvocationTree tree) {
        ExecutableElement method = (ExecutableElement) elementOf(tree.getMethodSelect());
        if (method.getKind() == ElementKind.CONSTRUCTOR) {
            delegate(tree, method);
            return null;
        }
        Operand receiver = receiverOf(tree.getMethodSelect(), method);
        StringBuilder name = new StringBuilder(nameOf(tree, method));
        List<Operand> operands = lowerArguments(method, tree.getArguments(), name);
        if (Lowering.hasSelf(method)) {
            body.requireNonNull(receiver);
            operands.add(0, receiver);
        }
        Operand known = lowerKnown(method, operands);
        name.append(method.isVarArgs() ? " ..." : "");
        return known != null ? known : body.act(name.toString(), ExactBody.irTypeOf(typeOf(tree)), operands);
    }

    /** A call that can reach one body alone goes by that body's symbol, so that a proof can follow it. */
    private String nameOf(MethodInvocationTree tree, ExecutableElement method) {
        String descriptor = body.symbols.descriptorOf(method);
        String owner = body.symbols.nameOf(method.getEnclosingElement().asType());
        if (tree.getMethodSelect() instanceof MemberSelectTree select && isSuper(select.getExpression())) {
            return "\\super " + owner + "." + descriptor;
        }
        if (Function.isFinal(method) && body.symbols.ofBody(method) != null) {
            return body.symbols.ofBody(method);
        }
        boolean isByNameAlone =
                !Function.isFinal(method) && method.getModifiers().contains(Modifier.PUBLIC);
        return "\\virtual " + (isByNameAlone ? "" : owner + ".") + descriptor;
    }

    private static boolean isSuper(ExpressionTree tree) {
        return tree instanceof IdentifierTree name && name.getName().contentEquals("super")
                || tree instanceof MemberSelectTree select
                        && select.getIdentifier().contentEquals("super");
    }

    /** Null for a method that may do anything. */
    private Operand lowerKnown(ExecutableElement method, List<Operand> operands) {
        if (!(method.getEnclosingElement() instanceof TypeElement owner) || !Symbols.isOfJdk(owner)) {
            return null;
        }
        String row = body.symbols.ofRow(owner, body.symbols.signatureOf(method));
        IrType type = ExactBody.irTypeOf(method.getReturnType());
        return switch (row) {
            case "java.lang.String.length()" -> lengthOf(operands.get(0));
            case "java.lang.String.isEmpty()" -> body.code.compute(
                    "eq", type, lengthOf(operands.get(0)), Constant.ZERO);
            case "java.lang.String.charAt(int)" -> {
                body.requireIndex(operands.get(1), lengthOf(operands.get(0)), "StringIndexOutOfBoundsException");
                yield body.compute("\\" + row, type, operands);
            }
            case "java.lang.Math.min(int,int)", "java.lang.Math.min(long,long)" -> body.code.compute(
                    "min", type, operands.get(0), operands.get(1));
            case "java.lang.Math.max(int,int)", "java.lang.Math.max(long,long)" -> body.code.compute(
                    "max", type, operands.get(0), operands.get(1));
            case "java.lang.Math.abs(int)", "java.lang.Math.abs(long)" -> body.code.compute(
                    "abs", type, operands.get(0));
            default -> PURE_METHODS.contains(row) || row.matches("java.lang.Character.is\\w+\\((char|int)\\)")
                    ? body.compute("\\" + row, type, operands)
                    : null;
        };
    }

    private Operand lengthOf(Operand text) {
        return body.compute("\\length", IrType.U31, List.of(text));
    }

    /** {@code this(…)} or {@code super(…)}. */
    private void delegate(MethodInvocationTree tree, ExecutableElement constructor) {
        if (tree.getMethodSelect() instanceof MemberSelectTree) {
            throw new Unsupported("it gives its superclass an outer object");
        }
        StringBuilder name = new StringBuilder("\\construct " + nameOfConstructor(constructor));
        List<Operand> operands = lowerArguments(constructor, tree.getArguments(), name);
        operands.add(body.self());
        if (!constructor.getEnclosingElement().equals(body.function.owner())) {
            Digest initialisers = new Digest(body.symbols);
            initialisers.addInitialisers(body.function);
            name.append(' ').append(initialisers.text());
        }
        body.act(name.toString(), null, operands);
    }

    private String nameOfConstructor(ExecutableElement constructor) {
        TypeElement type = (TypeElement) constructor.getEnclosingElement();
        if (type.getNestingKind() == NestingKind.LOCAL) {
            throw new Unsupported("it makes an object of a local class");
        }
        return body.symbols.nameOf(type.asType()) + "." + body.symbols.descriptorOf(constructor);
    }

    Operand lower(NewClassTree tree) {
        if (tree.getClassBody() != null) {
            return body.closure(tree);
        }
        ExecutableElement constructor = (ExecutableElement) elementOf(tree);
        TypeElement type = (TypeElement) constructor.getEnclosingElement();
        boolean isInner = type.getNestingKind() == NestingKind.MEMBER
                && !type.getModifiers().contains(Modifier.STATIC);
        Operand outer = isInner ? body.self() : Constant.ZERO;
        StringBuilder name = new StringBuilder("\\new " + nameOfConstructor(constructor));
        if (tree.getEnclosingExpression() != null) {
            outer = body.expressions.lower(tree.getEnclosingExpression());
            body.requireNonNull(outer);
            name.append(" in");
        }
        List<Operand> operands = lowerArguments(constructor, tree.getArguments(), name);
        operands.add(outer);
        return body.create(name.toString(), operands);
    }

    Operand lower(NewArrayTree tree) {
        List<Operand> operands = new ArrayList<>();
        for (ExpressionTree size : tree.getDimensions()) {
            operands.add(body.expressions.lowerAs(size, body.symbols.primitive(TypeKind.INT)));
        }
        boolean hasElements = tree.getInitializers() != null;
        for (ExpressionTree element : hasElements ? tree.getInitializers() : List.<ExpressionTree>of()) {
            operands.add(body.expressions.lowerAs(element, ((ArrayType) typeOf(tree)).getComponentType()));
        }
        return body.create((hasElements ? "\\array of " : "\\array ") + body.symbols.nameOf(typeOf(tree)), operands);
    }
}

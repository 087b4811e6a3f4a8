package holdfast.javac.internal;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Scope.WriteableScope;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Names;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;

/**
 * Builds the calls of the support class that a check is made of. They have no branch, which a coverage tool would
 * count. Every byte counts too, since HotSpot inlines a method by its length, even where the checks are off.
 */
public final class CheckTrees {
    /** Checks.check takes one of these numbers of values, or an array. */
    private static final int FEW_VALUES = 4;

    private static final int MANY_VALUES = 8;

    private final JavacInternals javac;
    private final TreeMaker make;
    private final Symtab symbols;
    private final Names names;
    private final ClassSymbol support;
    private final ClassSymbol tracer;

    CheckTrees(
            JavacInternals javac,
            Context context,
            TreeMaker make,
            Symbol hostPackage,
            String supportName,
            String tracerName) {
        this.javac = javac;
        this.make = make;
        symbols = Symtab.instance(context);
        names = Names.instance(context);
        support = newClass(supportName, hostPackage);
        tracer = newClass(tracerName, hostPackage);
    }

    private ClassSymbol newClass(String name, Symbol owner) {
        ClassSymbol symbol = new ClassSymbol(Flags.FINAL, names.fromString(name), owner);
        symbol.members_field = WriteableScope.create(symbol);
        Type.ClassType type = (Type.ClassType) symbol.type;
        type.supertype_field = symbols.objectType;
        type.interfaces_field = List.nil();
        type.typarams_field = List.nil();
        return symbol;
    }

    private JCExpression longArray(java.util.List<ExpressionTree> values) {
        List<JCExpression> elements = List.convert(JCExpression.class, List.from(values));
        Type longs = new Type.ArrayType(symbols.longType, symbols.arrayClass);
        return make.NewArray(make.Type(symbols.longType), List.nil(), elements).setType(longs);
    }

    /** Builds {@code if (Tracer.isDue(holds, probe)) Tracer.note(probe, values);}. Its branch spares the array. */
    public StatementTree note(ExpressionTree holds, int probe, java.util.List<ExpressionTree> values) {
        List<JCExpression> question = List.of((JCExpression) holds, make.Literal(probe));
        List<JCExpression> arguments = List.of(make.Literal(probe), longArray(values));
        JCExpression isDue = call(tracer, "isDue", symbols.booleanType, typesOf(question), question);
        return make.If(isDue, make.Exec(call(tracer, "note", symbols.voidType, typesOf(arguments), arguments)), null);
    }

    private static List<Type> typesOf(List<JCExpression> arguments) {
        return arguments.map(value -> value.type.baseType());
    }

    /** Builds {@code Support.check(holds, description, values);}. */
    public StatementTree test(ExpressionTree holds, String description, java.util.List<ExpressionTree> values) {
        List<JCExpression> arguments = List.convert(JCExpression.class, List.from(values));
        if (values.size() > MANY_VALUES) {
            arguments = List.of(longArray(values));
        } else {
            while (arguments.size() != FEW_VALUES && arguments.size() != MANY_VALUES) {
                arguments = arguments.append(make.Literal(0L));
            }
        }
        arguments = arguments.prepend(make.Literal(description)).prepend((JCExpression) holds);
        return make.Exec(call("check", symbols.voidType, typesOf(arguments), arguments));
    }

    /** Compares two ints, two longs or two references. The relation is eq, ne, lt or le. */
    public ExpressionTree compare(String relation, ExpressionTree left, ExpressionTree right) {
        Type type = ((JCExpression) left).type;
        Type operand = type.isPrimitive() ? type.baseType() : symbols.objectType;
        List<JCExpression> arguments = List.of((JCExpression) left, (JCExpression) right);
        return call(relation, symbols.booleanType, List.of(operand, operand), arguments);
    }

    /** 1 for true, and 0 for false. */
    public ExpressionTree number(ExpressionTree condition) {
        return call("number", symbols.intType, List.of(symbols.booleanType), List.of((JCExpression) condition));
    }

    /** The length of an array or String, or -1 for null. */
    public ExpressionTree length(Element variable) {
        Type measured = symbols.stringType;
        if (((Symbol) variable).type instanceof Type.ArrayType array) {
            Type element = array.elemtype.isPrimitive() ? array.elemtype : symbols.objectType;
            measured = new Type.ArrayType(element, symbols.arrayClass);
        }
        return call("length", symbols.intType, List.of(measured), List.of(make.Ident((Symbol) variable)));
    }

    /** The long, or -1 if the variable is null. */
    public ExpressionTree unlessNull(Element variable, ExpressionTree value) {
        List<JCExpression> arguments = List.of(make.Ident((Symbol) variable), (JCExpression) value);
        return call("unlessNull", symbols.longType, List.of(symbols.objectType, symbols.longType), arguments);
    }

    /** 1 as a long, or 0 if the variable is null. */
    public ExpressionTree presence(Element variable) {
        return javac.cast(TypeKind.LONG, number(compare("ne", javac.read(variable), javac.literal(null))));
    }

    private JCExpression call(String name, Type result, List<Type> parameters, List<JCExpression> arguments) {
        return call(support, name, result, parameters, arguments);
    }

    private JCExpression call(
            ClassSymbol owner, String name, Type result, List<Type> parameters, List<JCExpression> arguments) {
        Type signature = new Type.MethodType(parameters, result, List.nil(), symbols.methodClass);
        Symbol method = new MethodSymbol(Flags.STATIC, names.fromString(name), signature, owner);
        return make.App(javac.select(make.Ident(owner), method), arguments);
    }

    /** The same for a condition that may throw, which then counts as true: the program must meet its own exception. */
    public StatementTree testUnlessThrown(
            ExpressionTree condition, String description, java.util.List<ExpressionTree> values, Element neighbour) {
        VarSymbol holds = (VarSymbol) javac.newLocal(symbols.booleanType, neighbour);
        JCStatement declaration = make.VarDef(holds, make.Literal(true));
        JCStatement evaluation =
                ignoring(caught(symbols.throwableType, neighbour), make.Assignment(holds, (JCExpression) condition));
        return make.Block(
                0, List.of(declaration, evaluation, (JCStatement) test(make.Ident(holds), description, values)));
    }

    /** Builds {@code if (Support.ON) test}, for a test that runs the program's own methods. */
    public StatementTree whenEnabled(StatementTree test) {
        Symbol enabled = new VarSymbol(Flags.STATIC, names.fromString("ON"), symbols.booleanType, support);
        return make.If(javac.select(make.Ident(support), enabled), (JCStatement) test, null);
    }

    /**
     * Builds {@code try { statements } catch (LinkageError | StackOverflowError e) {}}, which every use of the support
     * class needs. The handler lets a class run without that, and keeps a call at the end of the stack from breaking
     * off code that makes no call of its own. Values may then go unsaved, but there is no room to report a failure
     * either.
     */
    public StatementTree ifSupported(java.util.List<StatementTree> statements, Element neighbour) {
        JCTree.JCVariableDecl caught = caught(symbols.errorType, neighbour);
        caught.vartype = make.TypeUnion(List.of(named("java.lang.LinkageError"), named("java.lang.StackOverflowError")))
                .setType(symbols.errorType);
        return ignoring(caught, (JCStatement) block(statements));
    }

    private JCExpression named(String className) {
        return make.Type(symbols.enterClass(symbols.java_base, names.fromString(className)).type);
    }

    public StatementTree assign(Element local, ExpressionTree value) {
        return make.Assignment((Symbol) local, (JCExpression) value);
    }

    public StatementTree block(java.util.List<StatementTree> statements) {
        return make.Block(0, List.convert(JCStatement.class, List.from(statements)));
    }

    /** For flow analysis alone. An assert changes nothing of what is assigned after it. */
    public StatementTree probe(ExpressionTree condition) {
        return make.Assert((JCExpression) condition, null);
    }

    /** For flow analysis alone. After any other unreachable statement, javac takes the next for reachable. */
    public StatementTree emptyProbe() {
        return make.Skip();
    }

    private JCTree.JCVariableDecl caught(Type exception, Element neighbour) {
        return make.VarDef((VarSymbol) javac.newLocal(exception, neighbour), null);
    }

    private JCStatement ignoring(JCTree.JCVariableDecl caught, JCStatement statement) {
        JCTree.JCCatch ignore = make.Catch(caught, make.Block(0, List.nil()));
        JCTree.JCTry attempt = make.Try(make.Block(0, List.of(statement)), List.of(ignore), null);
        attempt.finallyCanCompleteNormally = true;
        return attempt;
    }
}

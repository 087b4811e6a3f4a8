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

/**
 * Builds the statement around a check's condition: the test for -ea, and the call that reports a failure. Every byte
 * counts, since HotSpot inlines a method by its length, even where the checks are off.
 */
public final class CheckTrees {
    /** Checks.fail takes this many without an array. */
    private static final int MOST_SEPARATE_VALUES = 4;

    private final JavacInternals javac;
    private final TreeMaker make;
    private final Symtab symbols;
    private final Names names;
    private final ClassSymbol support;

    CheckTrees(JavacInternals javac, Context context, TreeMaker make, Symbol hostPackage, String supportName) {
        this.javac = javac;
        this.make = make;
        symbols = Symtab.instance(context);
        names = Names.instance(context);
        support = new ClassSymbol(Flags.FINAL, names.fromString(supportName), hostPackage);
        support.members_field = WriteableScope.create(support);
        Type.ClassType type = (Type.ClassType) support.type;
        type.supertype_field = symbols.objectType;
        type.interfaces_field = List.nil();
        type.typarams_field = List.nil();
    }

    /** Builds {@code if (!holds) Support.fail(description, values);}. */
    public StatementTree test(ExpressionTree holds, String description, java.util.List<ExpressionTree> values) {
        List<JCExpression> arguments = List.convert(JCExpression.class, List.from(values));
        if (values.size() > MOST_SEPARATE_VALUES) {
            Type longs = new Type.ArrayType(symbols.longType, symbols.arrayClass);
            JCExpression array = make.NewArray(make.Type(symbols.longType), List.nil(), arguments);
            arguments = List.of(array.setType(longs));
        }
        List<Type> parameters = arguments.map(value -> value.type.baseType()).prepend(symbols.stringType);
        Type signature = new Type.MethodType(parameters, symbols.voidType, List.nil(), symbols.methodClass);
        Symbol fail = new MethodSymbol(Flags.STATIC, names.fromString("fail"), signature, support);
        JCExpression callee = javac.select(make.Ident(support), fail);
        JCStatement report = make.Exec(make.App(callee, arguments.prepend(make.Literal(description))));
        return make.If((JCExpression) javac.not(holds), report, null);
    }

    /** The same for a condition that may throw, which then counts as true: the program must meet its own exception. */
    public StatementTree testUnlessThrown(
            ExpressionTree condition, String description, java.util.List<ExpressionTree> values, Element neighbour) {
        VarSymbol holds = (VarSymbol) javac.newLocal(symbols.booleanType, neighbour);
        JCStatement declaration = make.VarDef(holds, make.Literal(true));
        JCStatement evaluation =
                ignoring(symbols.throwableType, make.Assignment(holds, (JCExpression) condition), neighbour);
        return make.Block(
                0, List.of(declaration, evaluation, (JCStatement) test(make.Ident(holds), description, values)));
    }

    /**
     * Builds {@code try { if (Support.ON) { tests } } catch (LinkageError e) {}}. The handler lets a class run
     * without its support class, or after a stack overflow while that was initialised.
     */
    public StatementTree whenEnabled(java.util.List<StatementTree> tests, Element neighbour) {
        Symbol enabled = new VarSymbol(Flags.STATIC, names.fromString("ON"), symbols.booleanType, support);
        JCStatement block = make.Block(0, List.convert(JCStatement.class, List.from(tests)));
        JCStatement guarded = make.If(javac.select(make.Ident(support), enabled), block, null);
        Type linkageError = symbols.enterClass(symbols.java_base, names.fromString("java.lang.LinkageError")).type;
        return ignoring(linkageError, guarded, neighbour);
    }

    public StatementTree assign(Element local, ExpressionTree value) {
        return make.Assignment((Symbol) local, (JCExpression) value);
    }

    /** Builds {@code { if (condition) test; rest }}. */
    public StatementTree testThen(ExpressionTree condition, StatementTree test, java.util.List<StatementTree> rest) {
        JCStatement first = make.If((JCExpression) condition, (JCStatement) test, null);
        return make.Block(0, List.convert(JCStatement.class, List.from(rest)).prepend(first));
    }

    /** For flow analysis alone. An assert changes nothing of what is assigned after it. */
    public StatementTree probe(ExpressionTree condition) {
        return make.Assert((JCExpression) condition, null);
    }

    /** For flow analysis alone. After any other unreachable statement, javac takes the next for reachable. */
    public StatementTree emptyProbe() {
        return make.Skip();
    }

    private JCStatement ignoring(Type exception, JCStatement statement, Element neighbour) {
        JCTree.JCVariableDecl caught = make.VarDef((VarSymbol) javac.newLocal(exception, neighbour), null);
        JCTree.JCCatch ignore = make.Catch(caught, make.Block(0, List.nil()));
        JCTree.JCTry attempt = make.Try(make.Block(0, List.of(statement)), List.of(ignore), null);
        attempt.finallyCanCompleteNormally = true;
        return attempt;
    }
}

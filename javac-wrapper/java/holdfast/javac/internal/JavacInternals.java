package holdfast.javac.internal;

import com.sun.source.tree.BreakTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LineMap;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.MethodSymbol;
import com.sun.tools.javac.code.Symbol.VarSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.main.Option;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCBinary;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Names;
import com.sun.tools.javac.util.Options;
import com.sun.tools.javac.util.Position;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.JavaFileManager;

/**
 * Only this package uses javac's internals. This class reads what attribution left on a tree, and builds attributed
 * trees to put into one. They are added after flow analysis, so they can cause no diagnostic.
 */
public final class JavacInternals {
    private final Context context;
    private final Map<Object, JCBinary> samples = new HashMap<>();
    private TreeMaker make;
    private Symtab symbols;
    private Names names;
    private ClassSymbol host;
    private CheckTrees checks;

    public JavacInternals(JavacTask task) {
        context = ((BasicJavacTask) task).getContext();
    }

    public static TypeMirror typeOf(Tree tree) {
        return ((JCTree) tree).type;
    }

    /** What a name refers to, or what a declaration declares. */
    public static Element elementOf(Tree tree) {
        return TreeInfo.symbolFor((JCTree) tree);
    }

    /** What a class or method declares, also in a tree that has no types yet. Null in a local class of such a tree. */
    public static Element declaredBy(Tree tree) {
        return tree instanceof JCTree.JCClassDecl type ? type.sym : ((JCTree.JCMethodDecl) tree).sym;
    }

    /** The value of a constant expression, or null. Booleans and characters are Integers. */
    public static Object constantOf(Tree tree) {
        Type type = ((JCTree) tree).type;
        return type == null ? null : type.constValue();
    }

    /** Whether javac writes the accessor of a record, or the assignments that end its constructor. */
    public static boolean isImplicit(Element method) {
        long flags = Flags.GENERATED_MEMBER | Flags.GENERATEDCONSTR | Flags.COMPACT_RECORD_CONSTRUCTOR;
        return (((Symbol) method).flags() & flags) != 0;
    }

    /** The offset that javac's own messages and line tables use for a tree. */
    public static int positionOf(Tree tree) {
        return ((JCTree) tree).pos;
    }

    /** javac keeps a file's lines only if its classes will have them, so not under -g:none or -g:source. */
    public static LineMap linesOf(CompilationUnitTree file) throws IOException {
        if (file.getLineMap() != null) {
            return file.getLineMap();
        }
        char[] text = file.getSourceFile().getCharContent(true).toString().toCharArray();
        return Position.makeLineMap(text, text.length, false);
    }

    /** The statement that a break, continue or yield leaves or repeats. */
    public static Tree targetOf(Tree jump) {
        if (jump instanceof JCTree.JCContinue repeat) {
            return repeat.target;
        }
        return jump instanceof BreakTree ? ((JCTree.JCBreak) jump).target : ((JCTree.JCYield) jump).target;
    }

    /** The constant in a case label, or null for a pattern or default. Later JDKs wrap it in a node of its own. */
    public static Object constantOfLabel(Tree label) {
        Tree[] constant = {label};
        if (label.getKind().name().equals("CONSTANT_CASE_LABEL")) {
            ((JCTree) label).accept(new TreeScanner() {
                @Override
                public void scan(JCTree child) {
                    constant[0] = child;
                }
            });
        }
        return constant[0] instanceof ExpressionTree ? constantOf(constant[0]) : null;
    }

    /** A case's labels, whose public accessor is a preview feature of JDK 17. */
    public static java.util.List<? extends Tree> labelsOf(Tree caseTree) {
        return ((JCTree.JCCase) caseTree).labels;
    }

    /** A case's statements, also for the arrow form, where javac has made an expression a yield. */
    public static java.util.List<? extends StatementTree> statementsOf(Tree caseTree) {
        return ((JCTree.JCCase) caseTree).stats;
    }

    public int errorCount() {
        return Log.instance(context).nerrors;
    }

    public JavaFileManager fileManager() {
        return context.get(JavaFileManager.class);
    }

    /** The value of an option such as {@code --release}, or null. */
    public String option(String name) {
        return Options.instance(context).get(name);
    }

    /** Whether a listener makes javac analyse sources that it would otherwise only read. */
    public boolean analysesExtraSources() {
        return "none".equals(Options.instance(context).get("-implicit:"));
    }

    /** Whether class files will hold the names of local variables. */
    public boolean keepsVariableNames() {
        Options options = Options.instance(context);
        return options.isSet(Option.G) || options.isSet(Option.G_CUSTOM, "vars");
    }

    /** Starts on a top-level class, whose checks will call the class of that simple name in the same package. */
    public void enterClass(TypeElement topLevel, String supportName, String tracerName) {
        make = TreeMaker.instance(context).forToplevel(null);
        symbols = Symtab.instance(context);
        names = Names.instance(context);
        host = (ClassSymbol) topLevel;
        checks = new CheckTrees(this, context, make, host.owner, supportName, tracerName);
    }

    /** For the class last entered. */
    public CheckTrees checks() {
        return checks;
    }

    public TreeEdits edits() {
        return new TreeEdits(make);
    }

    /** Gives the trees that are built next the line of another. */
    public void placeAt(Tree tree) {
        placeAt(positionOf(tree));
    }

    public void placeAt(int position) {
        make.at(position);
    }

    /** A Boolean, Integer, Long or String, or null. */
    public ExpressionTree literal(Object value) {
        return value == null ? make.Literal(TypeTag.BOT, null).setType(symbols.botType) : make.Literal(value);
    }

    public ExpressionTree read(Element variable) {
        return make.Ident((Symbol) variable);
    }

    /** The factory method that takes a symbol has another result type in later JDKs. */
    JCExpression select(JCExpression qualifier, Symbol member) {
        JCTree.JCFieldAccess access = make.Select(qualifier, member.name);
        access.sym = member;
        return access.setType(member.type);
    }

    /** An operation on two ints, longs or booleans. The name is that of one of javac's tree tags. */
    public ExpressionTree binary(String operation, ExpressionTree left, ExpressionTree right) {
        JCTree.Tag tag = JCTree.Tag.valueOf(operation);
        // Operator lookup is not accessible, so javac is asked to attribute the same operation on literals.
        Object key =
                java.util.List.of(tag, typeOf(left).getKind(), typeOf(right).getKind());
        JCBinary sample = samples.get(key);
        if (sample == null) {
            sample = make.Binary(tag, sampleOf(left), sampleOf(right));
            Attr.instance(context).attribExpr(sample, Enter.instance(context).getEnv(host));
            samples.put(key, sample);
        }
        JCBinary result = make.Binary(tag, (JCExpression) left, (JCExpression) right);
        result.operator = sample.operator;
        return result.setType(sample.type.baseType());
    }

    private JCExpression sampleOf(ExpressionTree operand) {
        Object value =
                switch (typeOf(operand).getKind()) {
                    case BOOLEAN -> Boolean.TRUE;
                    case INT -> Integer.valueOf(1);
                    case LONG -> Long.valueOf(1);
                    default -> null;
                };
        return (JCExpression) literal(value);
    }

    public ExpressionTree cast(TypeKind kind, ExpressionTree operand) {
        Type type =
                switch (kind) {
                    case BYTE -> symbols.byteType;
                    case SHORT -> symbols.shortType;
                    case INT -> symbols.intType;
                    default -> symbols.longType;
                };
        return make.TypeCast(type, (JCExpression) operand);
    }

    /** A variable that debuggers do not see, in a method, or in the lambda or initialiser that declares a local. */
    public Element newLocal(TypeMirror type, Element neighbour) {
        Symbol owner = neighbour instanceof MethodSymbol method ? method : ((Symbol) neighbour).owner;
        return new VarSymbol(Flags.SYNTHETIC, names.fromString("holdfast$"), ((Type) type).baseType(), owner);
    }

    public StatementTree declare(Element local, ExpressionTree value) {
        return make.VarDef((VarSymbol) local, (JCExpression) value);
    }

    public StatementTree returning(ExpressionTree value) {
        return make.Return((JCExpression) value);
    }
}

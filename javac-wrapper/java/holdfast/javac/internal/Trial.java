package holdfast.javac.internal;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.comp.Attr;
import com.sun.tools.javac.comp.AttrContext;
import com.sun.tools.javac.comp.Enter;
import com.sun.tools.javac.comp.Env;
import com.sun.tools.javac.comp.Flow;
import com.sun.tools.javac.comp.MemberEnter;
import com.sun.tools.javac.jvm.Target;
import com.sun.tools.javac.parser.JavacParser;
import com.sun.tools.javac.parser.ParserFactory;
import com.sun.tools.javac.parser.Tokens;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.JCDiagnostic;
import com.sun.tools.javac.util.Log;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/**
 * Runs the phases of the build's own javac on code that is not in the source: its parser, its type checker and its flow
 * analysis. What they say is returned, and never reaches the user or the count of errors.
 */
public final class Trial {
    /**
     * An error or a warning.
     *
     * @param code javac's key for it, such as {@code compiler.err.cant.resolve}
     * @param tree what it points at, or null
     */
    public record Complaint(String code, String text, Tree tree) {}

    /**
     * The result of parsing.
     *
     * @param isWhole whether nothing follows the expression
     */
    public record Parsed(ExpressionTree tree, boolean isWhole, List<Complaint> complaints) {}

    /** javac sums these warnings up in a closing note, which no handler can hold back. */
    private static final String DECLARATION = "{ @java.lang.SuppressWarnings("
            + "{\"deprecation\", \"removal\", \"unchecked\", \"preview\"}) boolean holdfast$ = true; }";

    private final Context context;

    public Trial(JavacTask task) {
        context = ((BasicJavacTask) task).getContext();
    }

    public Parsed parse(String text) {
        List<Complaint> complaints = new ArrayList<>();
        ExpressionTree[] tree = new ExpressionTree[1];
        boolean[] isWhole = new boolean[1];
        listen(fileOf(text), complaints, () -> {
            JavacParser parser = parserOf(text);
            tree[0] = parser.parseExpression();
            isWhole[0] = parser.token().kind == Tokens.TokenKind.EOF;
        });
        return new Parsed(tree[0], isWhole[0], complaints);
    }

    /** Types a parsed expression as a condition in a method of a member class, where those locals are in scope. */
    public List<Complaint> attribute(
            ExpressionTree condition, String text, MethodTree method, List<VariableTree> locals) {
        JCMethodDecl real = (JCMethodDecl) method;
        // javac offers a scope with a method's parameters, so the locals pose as parameters.
        JCMethodDecl posing = (JCMethodDecl) real.clone();
        posing.params =
                com.sun.tools.javac.util.List.convert(JCVariableDecl.class, com.sun.tools.javac.util.List.from(locals));
        Env<AttrContext> classEnv = Enter.instance(context).getEnv(real.sym.enclClass());
        Env<AttrContext> env = MemberEnter.instance(context).getMethodEnv(posing, classEnv);

        List<Complaint> complaints = new ArrayList<>();
        listen(fileOf(text), complaints, () -> {
            JCTree.JCBlock block = (JCTree.JCBlock) parserOf(DECLARATION).parseStatement();
            ((JCVariableDecl) block.stats.head).init = (JCExpression) condition;
            Attr.instance(context).attribStat(block, env);
        });
        return complaints;
    }

    /** Checks reachability, definite assignment and checked exceptions in a top-level class, as it now stands. */
    public List<Complaint> analyseFlow(ClassTree topLevel) {
        Env<AttrContext> env = Enter.instance(context).getEnv(((JCTree.JCClassDecl) topLevel).sym);
        TreeMaker make = TreeMaker.instance(context).forToplevel(env.toplevel);
        List<Complaint> complaints = new ArrayList<>();
        listen(env.toplevel.sourcefile, complaints, () -> Flow.instance(context).analyzeTree(env, make));
        return complaints;
    }

    /** Whether a class reaches the private members of its nested classes without a synthetic method. */
    public boolean hasNestmates() {
        return Target.instance(context).hasNestmateAccess();
    }

    /** Whether an inner class loses the field for its outer object when it does not use that. */
    public boolean dropsUnusedOuterObjects() {
        return Target.instance(context).compareTo(Target.JDK1_17) > 0;
    }

    /** The simple names of the classes that javac would read from source, and then compile, if something named them. */
    public Set<String> unreadSources() {
        Set<String> names = new HashSet<>();
        for (ClassSymbol type : Symtab.instance(context).getAllClasses()) {
            if (!type.isCompleted()
                    && type.classfile != null
                    && type.classfile.getKind() == JavaFileObject.Kind.SOURCE) {
                names.add(type.name.toString());
            }
        }
        return names;
    }

    /** The class file that javac read for a class, or null. */
    public static JavaFileObject classFileOf(TypeElement type) {
        JavaFileObject file = ((ClassSymbol) type).classfile;
        return file != null && file.getKind() == JavaFileObject.Kind.CLASS ? file : null;
    }

    private JavacParser parserOf(String text) {
        return ParserFactory.instance(context).newParser(text, false, false, false);
    }

    /** javac caches the types of arguments by file and offset, so each text needs a file of its own. */
    private static JavaFileObject fileOf(String text) {
        return new SimpleJavaFileObject(URI.create("holdfast:/Suggestion.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoresEncodingErrors) {
                return text;
            }
        };
    }

    private void listen(JavaFileObject file, List<Complaint> complaints, Runnable phase) {
        Log log = Log.instance(context);
        Predicate<JCDiagnostic> collector = diagnostic -> {
            if (diagnostic.getKind() != Diagnostic.Kind.NOTE) {
                complaints.add(complaintOf(diagnostic));
            }
            return true;
        };
        JavaFileObject previous = log.useSource(file);
        // The upper handler passes on what javac marks as urgent, such as a missing class file.
        Log.DiagnosticHandler lower = install(Log.DiscardDiagnosticHandler.class, log, null);
        Log.DiagnosticHandler upper = install(Log.DeferredDiagnosticHandler.class, log, collector);
        try {
            phase.run();
        } finally {
            log.popDiagnosticHandler(upper);
            log.popDiagnosticHandler(lower);
            log.useSource(previous);
        }
    }

    /** The handlers are static classes in JDK 17 and inner ones in 25, which look the same only to reflection. */
    private static Log.DiagnosticHandler install(
            Class<? extends Log.DiagnosticHandler> kind, Log log, Predicate<JCDiagnostic> filter) {
        try {
            return filter == null
                    ? kind.getConstructor(Log.class).newInstance(log)
                    : kind.getConstructor(Log.class, Predicate.class).newInstance(log, filter);
        } catch (ReflectiveOperationException changed) {
            throw new IllegalStateException("this javac's log is unknown", changed);
        }
    }

    /** The text becomes part of a cached request, so it loses the numbers of captured types, which are hash codes. */
    private static Complaint complaintOf(JCDiagnostic diagnostic) {
        String text = diagnostic.getMessage(Locale.ROOT).replaceAll("#\\d+", "").replaceAll("\\s+", " ");
        JCDiagnostic.DiagnosticPosition position = diagnostic.getDiagnosticPosition();
        return new Complaint(diagnostic.getCode(), text, position == null ? null : position.getTree());
    }
}

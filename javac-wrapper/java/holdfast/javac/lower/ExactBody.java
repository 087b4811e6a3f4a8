package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import holdfast.javac.json.JsonWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * The body that proofs of facts read leaves out whatever no fact is about: floats, texts, which exception is thrown.
 * Two versions that differ only there would pass for the same. So for {@code diff --base} a function also gets an exact
 * body, in which each such thing is an operation of unknown meaning. docs/ir.md has the form, under "Exact bodies".
 *
 * <p>This class holds what the parts of that lowering share.
 */
final class ExactBody {
    final Function function;
    final Symbols symbols;
    final Code code = new Code(false);
    final ExactValues values = new ExactValues(this);
    final ExactExpressions expressions = new ExactExpressions(this);
    final ExactCalls calls = new ExactCalls(this);
    final ExactStatements statements = new ExactStatements(this);

    private final Map<Element, Variable> locals = new HashMap<>();
    private Variable self;

    private ExactBody(Function function, Symbols symbols) {
        this.function = function;
        this.symbols = symbols;
    }

    /** Adds the function's digests, and its exact body or the reason why it has none. */
    static void describe(Function function, Symbols symbols, Map<String, Object> json) {
        try {
            json.put("signature", Digest.signatureOf(function, symbols) + " " + ExactValues.kindsOf(function));
            json.put("digest", Digest.ofFunction(function, symbols));
            json.put("exact", new ExactBody(function, symbols).lower());
        } catch (Unsupported unsupported) {
            json.put("inexact", unsupported.getMessage());
        } catch (StackOverflowError overflow) {
            json.put("inexact", "it is nested too deeply");
        }
    }

    private String lower() {
        ExecutableElement method = function.method();
        boolean isConstructor = method != null && method.getKind() == ElementKind.CONSTRUCTOR;
        if (isConstructor && function.owner().getKind() == ElementKind.RECORD) {
            throw new Unsupported("it is a record's constructor");
        }
        if (method == null || Lowering.hasSelf(method)) {
            self = code.variable(IrType.PTR, "parameter", null);
            code.markNonNull(self);
        }
        for (VariableTree parameter : function.parameters()) {
            locals.put(elementOf(parameter), variableFor(elementOf(parameter), "parameter"));
        }
        expressions.survey(function.body());
        if (function.body() instanceof StatementTree block) {
            statements.lower(block);
        } else if (function.declaration() instanceof VariableTree field) {
            Operand value =
                    expressions.lowerAs(field.getInitializer(), elementOf(field).asType());
            act("\\initialise " + field.getName(), null, List.of(value));
        } else {
            statements.leave((ExpressionTree) function.body());
        }
        Map<String, Object> json = new LinkedHashMap<>();
        code.finish(json);
        json.put("side", Map.of("names", ((Map<?, ?>) json.get("side")).get("names")));
        json.put(
                "inlines",
                method != null && !isConstructor && !method.getModifiers().contains(Modifier.SYNCHRONIZED));
        return JsonWriter.write(json);
    }

    /** A float is a number that stands for its bits. Null for void. */
    static IrType irTypeOf(TypeMirror type) {
        return isFloat(type) ? IrType.U64 : Types.of(type);
    }

    static boolean isFloat(TypeMirror type) {
        return type.getKind() == TypeKind.FLOAT || type.getKind() == TypeKind.DOUBLE;
    }

    /** In a static method, 0. */
    Operand self() {
        return self == null ? Constant.ZERO : self;
    }

    Variable declare(Element local) {
        return locals.computeIfAbsent(local, unused -> variableFor(local, "local"));
    }

    private Variable variableFor(Element local, String kind) {
        return code.variable(
                irTypeOf(local.asType()), kind, local.getSimpleName().toString());
    }

    /** One that the function does not declare is captured, and never changes. */
    Variable local(Element local) {
        Variable own = locals.get(local);
        return own != null
                ? own
                : compute("\\captured " + local.getSimpleName(), irTypeOf(local.asType()), List.of(self()));
    }

    /** An operation that has no effect, and cannot fail. */
    Variable compute(String name, IrType type, List<? extends Operand> operands) {
        return code.compute("call", type, name, operands, false, "approx", true);
    }

    /** One that may do anything. The type is null when it has no result. */
    Variable act(String name, IrType type, List<? extends Operand> operands) {
        Variable result = type == null ? null : code.temporary(type);
        code.emit("call", result, name, operands, true, "approx", false);
        return result;
    }

    /** The same for one that gives an object. */
    Variable create(String name, List<? extends Operand> operands) {
        Variable object = act(name, IrType.PTR, operands);
        code.markNonNull(object);
        return object;
    }

    /** Throws the exception unless the condition holds. */
    void require(Operand condition, String exception) {
        Block holds = new Block();
        Block fails = new Block();
        code.branch(condition, holds, fails);
        code.start(fails);
        act("\\throw " + exception, null, List.of());
        code.stop();
        code.start(holds);
    }

    void requireNonNull(Operand reference) {
        if (!code.isNonNull(reference)) {
            require(reference, "NullPointerException");
        }
    }

    void requireIndex(Operand index, Operand length, String exception) {
        Operand isNatural = code.compute("le", IrType.U1, Constant.ZERO, index);
        require(code.compute("and", IrType.U1, isNatural, code.compute("lt", IrType.U1, index, length)), exception);
    }

    /** A lambda, a method reference or an anonymous class: an object made of its code and of what that captures. */
    Operand closure(Tree tree) {
        Digest digest = new Digest(symbols);
        digest.scan(tree, null);
        if (digest.captured().stream().anyMatch(ExactExpressions.assignedIn(tree)::contains)) {
            throw new Unsupported("it assigns a local inside a method reference or the creation of an anonymous class");
        }
        List<Operand> operands = new ArrayList<>();
        operands.add(self());
        digest.captured().forEach(local -> operands.add(local(local)));
        return create("\\closure " + digest.text(), operands);
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.isImplicit;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import holdfast.javac.ir.Code;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Links what a constructor does without saying so: fields start as zero, initialisers run, and a record is filled. */
final class Construction {
    private final Lowering lowering;
    private final Code code;
    private final TypeElement owner;

    Construction(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
        owner = lowering.function.owner();
    }

    void begin() {
        Code.Mark start = code.mark();
        lowering.views.create(new Value(lowering.self));
        if (lowering.function.ownerTree().getMembers().stream().noneMatch(Construction::mayAssignEarly)) {
            code.link(start, () -> instanceFields().forEach(field -> lowering.views.stateZero(lowering.self, field)));
        }
    }

    /** Since Java 25, a constructor may assign fields before it calls another with {@code this(…)}. */
    private static boolean mayAssignEarly(Tree member) {
        BlockTree body = member instanceof MethodTree method ? method.getBody() : null;
        List<? extends StatementTree> statements = body == null ? List.of() : body.getStatements();
        return statements.stream()
                .skip(1)
                .anyMatch(statement -> statement instanceof ExpressionStatementTree expression
                        && expression.getExpression() instanceof MethodInvocationTree call
                        && call.getMethodSelect() instanceof IdentifierTree name
                        && name.getName().contentEquals("this"));
    }

    private List<? extends Element> instanceFields() {
        return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .toList();
    }

    /** Only a project has a use for the store. */
    void initialiseStatic(VariableTree tree) {
        Element field = elementOf(tree);
        Value value = lowering.expressions.lower(tree.getInitializer());
        code.link(() -> lowering.views.writeField(
                null, field, lowering.values.convert(value, typeOf(tree.getInitializer()), field.asType())));
    }

    /** After {@code super(…)}. */
    void runInitialisers() {
        for (String symbol : lowering.unit.initialisersOf(owner)) {
            code.link(() -> code.emit("call", null, symbol, List.of(lowering.self), true, "approx", false));
        }
    }

    /** Such a constructor has no return statement. */
    void end() {
        if (owner.getKind() != ElementKind.RECORD || !isImplicit(lowering.function.method())) {
            return;
        }
        List<? extends VariableTree> parameters = lowering.function.parameters();
        List<? extends Element> fields = instanceFields();
        code.link(() -> {
            for (int i = 0; i < fields.size(); i++) {
                Value value = lowering.locals.read(elementOf(parameters.get(i)));
                lowering.views.writeField(lowering.self, fields.get(i), value);
            }
        });
    }
}

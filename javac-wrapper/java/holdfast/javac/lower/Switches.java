package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.constantOfLabel;
import static holdfast.javac.internal.JavacInternals.elementOf;
import static holdfast.javac.internal.JavacInternals.labelsOf;
import static holdfast.javac.internal.JavacInternals.statementsOf;
import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.PatternTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import holdfast.javac.ir.Block;
import holdfast.javac.ir.Code;
import holdfast.javac.ir.Constant;
import holdfast.javac.ir.IrType;
import holdfast.javac.ir.Operand;
import holdfast.javac.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;

/** Lowers switch statements and expressions. Integers select exactly; for other selectors any case may be taken. */
final class Switches {
    private final Lowering lowering;
    private final Code code;

    Switches(Lowering lowering) {
        this.lowering = lowering;
        code = lowering.code;
    }

    void lower(SwitchTree tree) {
        Block done = new Block();
        lowerCases(new Exits.Target(tree, done, null, null), tree.getExpression(), tree.getCases(), done);
        code.start(done);
    }

    Value lower(SwitchExpressionTree tree) {
        Block done = new Block();
        Block unmatched = new Block();
        Slot result = lowering.values.slotFor(typeOf(tree));
        lowering.switchExpressionDepth++;
        lowerCases(new Exits.Target(tree, done, null, result), tree.getExpression(), tree.getCases(), unmatched);
        lowering.switchExpressionDepth--;
        code.start(unmatched);
        code.stop();
        code.start(done);
        return result.read();
    }

    private void lowerCases(
            Exits.Target target, ExpressionTree selector, List<? extends CaseTree> cases, Block unmatched) {
        List<Block> starts = new ArrayList<>();
        Block otherwise = unmatched;
        for (CaseTree clause : cases) {
            Block start = new Block();
            starts.add(start);
            if (labelsOf(clause).stream().anyMatch(Switches::isDefault)) {
                otherwise = start;
            }
        }
        Value selected = lowering.expressions.lower(selector);
        Operand value = selected.operand();
        Map<Long, Block> constants = Types.isIntegral(typeOf(selector)) ? constantsOf(cases, starts) : null;
        if (Types.isReference(typeOf(selector)) && cases.stream().noneMatch(Switches::takesNull)) {
            Tree place = lowering.tree;
            lowering.failures.requireSelector(value, selector);
            lowering.at(place);
        }
        if (constants == null) {
            selectAny(selected, typeOf(selector), cases, starts, otherwise);
        } else {
            code.select(value, constants, otherwise);
        }

        int scope = lowering.locals.openScope();
        lowering.exits.push(target);
        for (int i = 0; i < cases.size(); i++) {
            code.start(starts.get(i));
            for (StatementTree statement : statementsOf(cases.get(i))) {
                lowering.statements.lower(statement);
            }
            if (cases.get(i).getCaseKind() == CaseTree.CaseKind.RULE) {
                code.jump(target.exit());
            }
        }
        lowering.exits.pop();
        lowering.locals.closeScope(scope);
    }

    /** Null when some label is neither an integer nor default. */
    private static Map<Long, Block> constantsOf(List<? extends CaseTree> cases, List<Block> starts) {
        Map<Long, Block> constants = new TreeMap<>();
        for (int i = 0; i < cases.size(); i++) {
            for (Tree label : labelsOf(cases.get(i))) {
                if (constantOfLabel(label) instanceof Number number) {
                    constants.put(number.longValue(), starts.get(i));
                } else if (!isDefault(label)) {
                    return null;
                }
            }
        }
        return constants;
    }

    /** A guard may not assign the locals around it, so it only adds bindings, calls and stores. */
    private void selectAny(
            Value selected, TypeMirror type, List<? extends CaseTree> cases, List<Block> starts, Block otherwise) {
        Map<Long, Block> choices = new TreeMap<>();
        Code.Mark start = code.mark();
        lowering.calls.runUnknownCode();
        for (int i = 0; i < cases.size(); i++) {
            if (labelsOf(cases.get(i)).stream().anyMatch(PatternTree.class::isInstance)) {
                // Only the preview in JDK 17 and 18 has a bare pattern for a label, and 17's scanners pass over it.
                throw new Unsupported("it has a preview's pattern in a case");
            }
            lowering.conditions.bindUnknown(cases.get(i));
            choices.put((long) i, starts.get(i));
        }
        Variable choice = code.approximate(IrType.I32);
        if (code.takesLinks() && hasOnlyConstants(type, cases)) {
            code.link(start, () -> choose(choice, selected, cases));
        }
        code.select(choice, choices, otherwise);
    }

    /** Of a String or an enum. */
    private static boolean hasOnlyConstants(TypeMirror type, List<? extends CaseTree> cases) {
        for (CaseTree clause : cases) {
            long labels =
                    labelsOf(clause).stream().filter(label -> !isDefault(label)).count();
            if (labels != clause.getExpressions().size() || takesNull(clause)) {
                return false;
            }
        }
        return Types.isString(type)
                || type instanceof DeclaredType declared && declared.asElement().getKind() == ElementKind.ENUM;
    }

    /** Inside a link: the number of the case that is taken, or -1. */
    private void choose(Variable choice, Value selected, List<? extends CaseTree> cases) {
        Operand chosen = new Constant(-1);
        for (int i = 0; i < cases.size(); i++) {
            for (ExpressionTree label : cases.get(i).getExpressions()) {
                chosen = code.compute("select", IrType.I32, matches(selected, label), new Constant(i), chosen);
            }
        }
        code.assign("copy", choice, chosen);
    }

    private Operand matches(Value selected, ExpressionTree label) {
        if (constantOf(label) instanceof String text) {
            Operand literal = lowering.values.constant(text, typeOf(label)).operand();
            lowering.casts.classify(literal, typeOf(label));
            Variable isEqual = code.temporary(IrType.U1);
            code.call(isEqual, "\\equals", List.of(literal, selected.operand()), "approx", true);
            return isEqual;
        }
        Element constant = elementOf(label);
        int ordinal = Links.constantsOf(constant.getEnclosingElement()).indexOf(constant);
        return code.compute(
                "eq",
                IrType.U1,
                lowering.links.ordinalOf(selected, constant.getEnclosingElement()),
                new Constant(ordinal));
    }

    static boolean takesNull(CaseTree clause) {
        return clause.getExpressions().stream().anyMatch(label -> label.getKind() == Tree.Kind.NULL_LITERAL);
    }

    static boolean isDefault(Tree label) {
        // The constant is a preview feature of JDK 17.
        return label.getKind().name().equals("DEFAULT_CASE_LABEL");
    }
}

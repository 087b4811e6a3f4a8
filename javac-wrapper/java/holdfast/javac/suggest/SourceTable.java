package holdfast.javac.suggest;

import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.lower.Sites;
import holdfast.javac.lower.Types;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Writes what a model reads of one method, its {@code side.source}: text, names, slots and callees. */
final class SourceTable extends TreeScanner<Void, Void> {
    /** Fields that the method does not mention are listed up to this many, to keep prompts short. */
    private static final int MOST_FIELDS = 16;

    private final SourceText source;
    private final MethodTree tree;
    private final ExecutableElement method;
    private final Sites sites;
    private final Set<VariableElement> fields = new LinkedHashSet<>();
    private final Set<Element> callees = new LinkedHashSet<>();
    private final Map<Element, Integer> indexes = new LinkedHashMap<>();
    private final List<Object> names = new ArrayList<>();

    /** The sites are null for a method that has no IR. */
    SourceTable(SourceText source, MethodTree tree, Sites sites) {
        this.source = source;
        this.tree = tree;
        this.sites = sites;
        method = (ExecutableElement) elementOf(tree);
    }

    Map<String, Object> toJson(List<Slot> slots, Map<Element, MethodTree> methodsOfClass) {
        scan(tree.getBody(), null);
        nameLocals(slots);
        nameFields();
        int start = source.startOf(tree);
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("text", source.of(tree));
        json.put("line", source.lineAt(start));
        json.put("signature", signature());
        if (method.getKind() == ElementKind.METHOD) {
            json.put("returns", spelling(method.getReturnType()));
        }
        json.put("names", names);
        json.put("slots", slots.stream().map(slot -> describe(slot, start)).toList());
        json.put("callees", describeCallees(methodsOfClass));
        return json;
    }

    /** Inside a local or anonymous class, a name may mean another field than it does in the slots. */
    @Override
    public Void visitClass(ClassTree local, Void unused) {
        return null;
    }

    @Override
    public Void visitIdentifier(IdentifierTree name, Void unused) {
        noteField(elementOf(name));
        return null;
    }

    @Override
    public Void visitMemberSelect(MemberSelectTree select, Void unused) {
        if (select.getExpression() instanceof IdentifierTree owner
                && owner.getName().contentEquals("this")) {
            noteField(elementOf(select));
        }
        return super.visitMemberSelect(select, null);
    }

    @Override
    public Void visitMethodInvocation(MethodInvocationTree call, Void unused) {
        callees.add(elementOf(call));
        return super.visitMethodInvocation(call, null);
    }

    private void noteField(Element element) {
        if (element instanceof VariableElement field
                && field.getKind() == ElementKind.FIELD
                && !Members.isKeyword(field)) {
            fields.add(field);
        }
    }

    private void nameLocals(List<Slot> slots) {
        for (Slot slot : slots) {
            for (VariableTree local : slot.locals()) {
                VariableElement element = (VariableElement) elementOf(local);
                if (!indexes.containsKey(element)) {
                    String kind = element.getKind() == ElementKind.PARAMETER ? "parameter" : "local";
                    addName(element, local.getName().toString(), kind);
                }
            }
        }
    }

    private void nameFields() {
        for (VariableElement field :
                ElementFilter.fieldsIn(method.getEnclosingElement().getEnclosedElements())) {
            if (fields.size() < MOST_FIELDS && !Members.isStatic(field) && !Members.isStatic(method)) {
                fields.add(field);
            }
        }
        Set<String> localNames = new LinkedHashSet<>();
        indexes.keySet().forEach(local -> localNames.add(local.getSimpleName().toString()));
        for (VariableElement field : fields) {
            String name = field.getSimpleName().toString();
            if (!localNames.contains(name)) {
                addName(field, name, "field");
            } else if (!Members.isStatic(field)) {
                addName(field, "this." + name, "field");
            }
        }
    }

    private void addName(VariableElement variable, String spelling, String kind) {
        Object constant = variable.getConstantValue();
        Map<String, Object> name = new LinkedHashMap<>();
        name.put("name", spelling);
        name.put("type", spelling(variable.asType()));
        name.put("kind", constant == null ? kind : "constant");
        if (constant instanceof Character letter) {
            name.put("value", Integer.toString(letter));
        } else if (constant instanceof Number && Types.isIntegral(variable.asType())) {
            name.put("value", constant.toString());
        }
        if (sites != null && sites.numberOf(variable, false) != null) {
            name.put("variable", sites.numberOf(variable, false));
        }
        if (sites != null && sites.numberOf(variable, true) != null) {
            name.put("length", sites.numberOf(variable, true));
        }
        indexes.put(variable, names.size());
        names.add(name);
    }

    private Map<String, Object> describe(Slot slot, int methodStart) {
        List<Element> visible = new ArrayList<>();
        slot.locals().forEach(local -> visible.add(elementOf(local)));
        fields.stream().filter(indexes::containsKey).forEach(visible::add);
        visible.removeAll(slot.unassigned());

        Map<String, Object> json = new LinkedHashMap<>();
        json.put("offset", source.between(methodStart, slot.position()).getBytes(StandardCharsets.UTF_8).length);
        json.put("line", source.lineAt(slot.position()));
        json.put("names", visible.stream().map(indexes::get).toList());
        if (sites != null && sites.pointAt(slot.container(), slot.next()) != null) {
            json.put("point", sites.pointAt(slot.container(), slot.next()));
        }
        return json;
    }

    private List<Object> describeCallees(Map<Element, MethodTree> methodsOfClass) {
        List<Object> described = new ArrayList<>();
        for (Element callee : callees) {
            MethodTree definition = methodsOfClass.get(callee);
            if (definition != null && definition != tree) {
                Map<String, Object> json = new LinkedHashMap<>();
                json.put("name", nameOf(callee));
                json.put("text", source.of(definition));
                described.add(json);
            }
        }
        return described;
    }

    /** Made from the symbols, since the text of a head may hold comments. */
    private String signature() {
        StringBuilder head = new StringBuilder();
        for (Modifier modifier : method.getModifiers()) {
            head.append(modifier).append(' ');
        }
        if (method.getKind() == ElementKind.METHOD) {
            head.append(spelling(method.getReturnType())).append(' ');
        }
        List<String> parameters = method.getParameters().stream()
                .map(parameter -> spelling(parameter.asType()) + " " + parameter.getSimpleName())
                .toList();
        return head + nameOf(method) + "(" + String.join(", ", parameters) + ")";
    }

    private static String nameOf(Element method) {
        Element named = method.getKind() == ElementKind.CONSTRUCTOR ? method.getEnclosingElement() : method;
        return named.getSimpleName().toString();
    }

    /** Without packages, and without the numbers of captured types, which differ from run to run. */
    private static String spelling(TypeMirror type) {
        return type.toString().replaceAll("\\b(?:[a-z]\\w*\\.)+(?=\\w)|capture#\\d+ of ", "");
    }
}

package holdfast.javac.lower;

import static holdfast.javac.internal.JavacInternals.constantOf;
import static holdfast.javac.internal.JavacInternals.elementOf;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;

/** Lists the functions of a top-level class, nested ones too, and what they all need to know about the class. */
final class FunctionFinder extends TreeScanner<Void, Void> {
    final List<Function> functions = new ArrayList<>();

    /** The methods that a method reference names, or that code which is not lowered calls. */
    final Set<Element> referenced = new HashSet<>();

    /** The lengths of final arrays. Not even reflection can put another array in one that is static. */
    final Map<Element, Integer> tableLengths = new HashMap<>();

    /** The bodies that have a loop or an assert of their own. Most have neither, and need no second look. */
    final Set<Tree> withWork = new HashSet<>();

    private Tree body;
    private ClassTree owner;
    private String enclosingName;

    @Override
    public Void visitClass(ClassTree tree, Void unused) {
        ClassTree outerOwner = owner;
        String outerName = enclosingName;
        Tree outerBody = body;
        owner = tree;
        for (Tree member : tree.getMembers()) {
            if (member instanceof MethodTree method) {
                addMethod(method);
            } else if (member instanceof BlockTree block) {
                addInitialiser(block, block, block.isStatic());
            } else if (member instanceof VariableTree field && field.getInitializer() != null) {
                addField(field);
            }
            scan(member, null);
        }
        owner = outerOwner;
        enclosingName = outerName;
        body = outerBody;
        return null;
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree tree, Void unused) {
        String name = enclosingName + ".lambda";
        functions.add(new Function(name, tree, tree.getBody(), tree.getParameters(), null, owner, null));
        Tree outerBody = body;
        body = tree.getBody();
        scan(body, null);
        body = outerBody;
        return null;
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        switch (tree.getKind()) {
            case FOR_LOOP, ENHANCED_FOR_LOOP, WHILE_LOOP, DO_WHILE_LOOP, ASSERT -> withWork.add(body);
            case IDENTIFIER, MODIFIERS, PARAMETERIZED_TYPE -> {
                return null;
            }
            default -> {}
        }
        return tree.accept(this, null);
    }

    @Override
    public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        referenced.add(elementOf(tree));
        return super.visitMemberReference(tree, null);
    }

    private void addMethod(MethodTree tree) {
        ExecutableElement method = (ExecutableElement) elementOf(tree);
        boolean isNamedConstructor = method.getKind() == ElementKind.CONSTRUCTOR
                && owner.getSimpleName().length() > 0;
        enclosingName = (isNamedConstructor ? owner.getSimpleName() : method.getSimpleName()).toString();
        body = tree.getBody();
        if (body != null) {
            functions.add(new Function(
                    enclosingName, tree, tree.getBody(), tree.getParameters(), method, owner, method.getReturnType()));
        }
    }

    private void addField(VariableTree tree) {
        Element field = elementOf(tree);
        boolean isStatic = field.getModifiers().contains(Modifier.STATIC);
        addInitialiser(tree, tree.getInitializer(), isStatic);
        if (!field.getModifiers().contains(Modifier.FINAL)) {
            return;
        }
        if (tree.getInitializer() instanceof NewArrayTree array) {
            if (array.getInitializers() != null) {
                tableLengths.put(field, array.getInitializers().size());
            } else if (constantOf(array.getDimensions().get(0)) instanceof Integer length && length >= 0) {
                tableLengths.put(field, length);
            }
        }
    }

    private void addInitialiser(Tree declaration, Tree code, boolean isStatic) {
        body = code;
        enclosingName = isStatic ? "<clinit>" : "<init>";
        functions.add(new Function(enclosingName, declaration, body, List.of(), null, owner, null));
    }
}

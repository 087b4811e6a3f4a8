package holdfast.javac.suggest;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.lower.Survey;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;

/** What can be told of a method or a class from its parse tree, before any name in it is resolved. */
final class Syntax {
    private Syntax() {}

    /** A tree and all that is in it. */
    static List<Tree> partsOf(Tree root) {
        List<Tree> parts = new ArrayList<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(Tree tree, Void unused) {
                if (tree != null) {
                    parts.add(tree);
                }
                return super.scan(tree, null);
            }
        }.scan(root, null);
        return parts;
    }

    /** What an assignment or an increment writes to; null for any other tree. */
    static ExpressionTree targetOf(Tree tree) {
        ExpressionTree target =
                switch (tree.getKind()) {
                    case ASSIGNMENT -> ((AssignmentTree) tree).getVariable();
                    case PREFIX_INCREMENT, PREFIX_DECREMENT, POSTFIX_INCREMENT, POSTFIX_DECREMENT -> ((UnaryTree) tree)
                            .getExpression();
                    default -> tree instanceof CompoundAssignmentTree compound ? compound.getVariable() : null;
                };
        return Survey.withoutParentheses(target);
    }

    /** What a method returns when that is all that it does, or else null. */
    static ExpressionTree onlyResultOf(MethodTree method) {
        List<? extends StatementTree> statements = method.getBody().getStatements();
        return statements.size() == 1 && statements.get(0) instanceof ReturnTree exit ? exit.getExpression() : null;
    }

    /** Whether it only returns an instance field that its own class declares, of the same type. */
    static boolean isGetter(MethodTree method, ClassTree owner) {
        ExpressionTree result = onlyResultOf(method);
        boolean isName = result instanceof IdentifierTree || result instanceof MemberSelectTree;
        if (!isName || !method.getParameters().isEmpty() || isSynchronized(method)) {
            return false;
        }
        String name = result.toString().replaceFirst("^this\\.", "");
        return owner.getMembers().stream()
                .anyMatch(member -> member instanceof VariableTree field
                        && field.getName().contentEquals(name)
                        && !field.getModifiers().getFlags().contains(Modifier.STATIC)
                        && field.getType().toString().equals(String.valueOf(method.getReturnType())));
    }

    /**
     * Whether it assigns only to its own locals, takes no lock, and calls only what is named like a query or like
     * itself.
     */
    static boolean isQuiet(MethodTree method) {
        Noise noise = new Noise(method.getName().toString());
        noise.scan(method.getParameters(), null);
        noise.scan(method.getBody(), null);
        return !noise.isFound && !isSynchronized(method);
    }

    /** Whether initialising the class only stores literals, and makes the constants of a plain enum. */
    static boolean initialisesQuietly(ClassTree type) {
        return type.getMembers().stream().allMatch(member -> initialisesQuietly(member, type));
    }

    private static boolean initialisesQuietly(Tree member, ClassTree type) {
        boolean isEnum = type.getKind() == Tree.Kind.ENUM;
        if (member instanceof BlockTree block) {
            return !isEnum && !block.isStatic();
        }
        if (member instanceof VariableTree field) {
            boolean runs = type.getKind() != Tree.Kind.CLASS
                    || field.getModifiers().getFlags().contains(Modifier.STATIC);
            return !runs || isLiteral(field.getInitializer()) || isEnum && makesConstant(field, type);
        }
        if (isEnum && member instanceof MethodTree method && method.getReturnType() == null) {
            return method.getBody().getStatements().stream().allMatch(step -> onlyStores(step, method));
        }
        return true;
    }

    private static boolean isSynchronized(MethodTree method) {
        return method.getModifiers().getFlags().contains(Modifier.SYNCHRONIZED);
    }

    private static boolean isLiteral(Tree tree) {
        if (tree instanceof NewArrayTree array) {
            return areLiterals(array.getDimensions()) && areLiterals(array.getInitializers());
        }
        if (tree instanceof BinaryTree binary) {
            boolean divides = tree.getKind() == Tree.Kind.DIVIDE || tree.getKind() == Tree.Kind.REMAINDER;
            return !divides && isLiteral(binary.getLeftOperand()) && isLiteral(binary.getRightOperand());
        }
        return tree == null
                || tree instanceof LiteralTree
                || tree instanceof UnaryTree sign && isLiteral(sign.getExpression());
    }

    private static boolean areLiterals(List<? extends Tree> trees) {
        return trees == null || trees.stream().allMatch(Syntax::isLiteral);
    }

    private static boolean makesConstant(VariableTree field, ClassTree type) {
        return field.getInitializer() instanceof NewClassTree creation
                && creation.getIdentifier().toString().contentEquals(type.getSimpleName())
                && creation.getClassBody() == null
                && areLiterals(creation.getArguments());
    }

    private static boolean onlyStores(StatementTree step, MethodTree constructor) {
        if (!(step instanceof ExpressionStatementTree statement)) {
            return false;
        }
        if (statement.getExpression() instanceof AssignmentTree store) {
            String value = store.getExpression().toString();
            boolean isParameter = constructor.getParameters().stream()
                    .anyMatch(each -> each.getName().contentEquals(value));
            return store.getVariable().toString().startsWith("this.")
                    && (isParameter || isLiteral(store.getExpression()));
        }
        return statement.getExpression().toString().equals("super()");
    }

    /** Looks for what {@link #isQuiet} forbids. */
    private static final class Noise extends TreeScanner<Void, Void> {
        private final String ownName;
        private Set<String> locals = new HashSet<>();
        private boolean isFound;

        Noise(String ownName) {
            this.ownName = ownName;
        }

        @Override
        public Void scan(Tree tree, Void unused) {
            if (tree == null || isFound) {
                return null;
            }
            ExpressionTree target = targetOf(tree);
            isFound = target != null && !(target instanceof IdentifierTree && locals.contains(target.toString()));
            Set<String> outer = locals;
            switch (tree.getKind()) {
                case VARIABLE -> locals.add(((VariableTree) tree).getName().toString());
                case BLOCK, FOR_LOOP, ENHANCED_FOR_LOOP, SWITCH, CATCH -> locals = new HashSet<>(outer);
                case METHOD_INVOCATION -> isFound = !isQuery((MethodInvocationTree) tree);
                case NEW_CLASS -> isFound =
                        !((NewClassTree) tree).getIdentifier().toString().endsWith("Exception");
                case SYNCHRONIZED, LAMBDA_EXPRESSION, MEMBER_REFERENCE, TRY -> isFound = true;
                default -> {}
            }
            super.scan(tree, null);
            locals = outer;
            return null;
        }

        private boolean isQuery(MethodInvocationTree call) {
            String name = call.getMethodSelect() instanceof MemberSelectTree select
                    ? select.getIdentifier().toString()
                    : call.getMethodSelect().toString();
            int arity = call.getArguments().size();
            boolean delegates = name.equals(ownName) && (arity > 0 || !name.equals("get"));
            return delegates || name.equals("hashCode") || Queries.isQueryOnAnyType(name, arity);
        }
    }
}

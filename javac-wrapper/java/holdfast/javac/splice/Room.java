package holdfast.javac.splice;

import static holdfast.javac.internal.JavacInternals.typeOf;

import com.sun.source.tree.MethodTree;
import com.sun.source.tree.SwitchExpressionTree;
import com.sun.source.tree.SwitchTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import holdfast.javac.lower.Function;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ElementKind;

/** Looks at code for the reasons why adding to it could show: its size, and what javac numbers by position. */
final class Room extends TreeScanner<Void, Void> {
    /**
     * A tree node becomes two or three bytes of code, and hardly ever twenty. So this stays below the 8,000 bytes that
     * HotSpot compiles, and far below the 65,535 that a class file allows.
     */
    private static final long MOST_NODES = 2500;

    private final List<Tree> finallyBlocks = new ArrayList<>();
    private long nodes;
    private long jumps;
    private boolean hasNumberedParts;
    private boolean hasNamedReferences;
    private boolean hasUnnamedReferences;

    private Room() {}

    static Room of(Tree tree) {
        Room room = new Room();
        room.scan(tree, null);
        return room;
    }

    /** How many more nodes a function can take. Initialisers are compiled into one method with a constructor. */
    static long nodesLeftIn(Function function) {
        if (standsAlone(function)) {
            return MOST_NODES - of(function.body()).nodes;
        }
        long initialisers = 0;
        long longestConstructor = 0;
        for (Tree member : function.ownerTree().getMembers()) {
            if (isInitialiser(member)) {
                initialisers += of(member).nodes;
            } else if (isConstructor(member)) {
                longestConstructor = Math.max(longestConstructor, of(member).nodes);
            }
        }
        return MOST_NODES - initialisers - longestConstructor;
    }

    /** After an exception, a finally block's locals lie above all slots used so far, and every check uses one. */
    static boolean finallyShowsSlots(Function function, boolean keepsVariableNames) {
        Room room = of(function.body());
        if (!standsAlone(function)) {
            for (Tree member : function.ownerTree().getMembers()) {
                if (isInitialiser(member) || isConstructor(member)) {
                    room.scan(member, null);
                }
            }
        }
        return room.finallyBlocks.stream().anyMatch(block -> of(block).showsSlots(keepsVariableNames));
    }

    private static boolean standsAlone(Function function) {
        return function.declaration().getKind() == Tree.Kind.LAMBDA_EXPRESSION
                || function.method() != null && function.method().getKind() == ElementKind.METHOD;
    }

    private static boolean isInitialiser(Tree member) {
        return member.getKind() == Tree.Kind.VARIABLE || member.getKind() == Tree.Kind.BLOCK;
    }

    private static boolean isConstructor(Tree member) {
        return member instanceof MethodTree method && method.getName().contentEquals("<init>");
    }

    long nodes() {
        return nodes;
    }

    /** Whether it has a lambda, a class or a pattern, which must keep their order and their scope. */
    boolean hasNumberedParts() {
        return hasNumberedParts;
    }

    /** A NullPointerException names a variable without debug information by its slot, which a new local would move. */
    boolean showsSlots(boolean keepsVariableNames) {
        return hasUnnamedReferences || hasNamedReferences && !keepsVariableNames;
    }

    @Override
    public Void scan(Tree tree, Void unused) {
        if (tree == null) {
            return null;
        }
        nodes++;
        switch (tree.getKind()) {
            case RETURN, BREAK, CONTINUE, YIELD -> jumps++;
            case LAMBDA_EXPRESSION, MEMBER_REFERENCE, CLASS, BINDING_PATTERN -> hasNumberedParts = true;
            case VARIABLE -> hasNamedReferences |= isReference(((VariableTree) tree).getType());
            case ENHANCED_FOR_LOOP, SYNCHRONIZED -> hasUnnamedReferences = true;
            case SWITCH -> hasUnnamedReferences |= isReference(((SwitchTree) tree).getExpression());
            case SWITCH_EXPRESSION -> {
                hasNumberedParts = true;
                hasUnnamedReferences |= isReference(((SwitchExpressionTree) tree).getExpression());
            }
            default -> {}
        }
        return super.scan(tree, null);
    }

    /** A finally block is copied for every way out of its try. */
    @Override
    public Void visitTry(TryTree tree, Void unused) {
        long jumpsBefore = jumps;
        scan(tree.getResources(), null);
        scan(tree.getBlock(), null);
        scan(tree.getCatches(), null);
        long copies = 2 + tree.getCatches().size() + jumps - jumpsBefore;
        long nodesBefore = nodes;
        if (tree.getFinallyBlock() != null) {
            finallyBlocks.add(tree.getFinallyBlock());
            scan(tree.getFinallyBlock(), null);
        }
        long eachCopy = nodes - nodesBefore + tree.getResources().size();
        nodes = Math.min(nodesBefore + copies * eachCopy, Integer.MAX_VALUE);
        return null;
    }

    private static boolean isReference(Tree tree) {
        return tree == null || typeOf(tree) == null || !typeOf(tree).getKind().isPrimitive();
    }
}

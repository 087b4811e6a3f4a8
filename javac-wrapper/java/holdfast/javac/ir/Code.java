package holdfast.javac.ir;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Builds one function's variables and blocks. After a jump there is no open block, and statements are dropped until a
 * block that some edge reaches is started. Every forward edge to a block must be made before it is started.
 */
public final class Code {
    private final List<Variable> variables = new ArrayList<>();
    private final List<Block> blocks = new ArrayList<>();
    private final Block stop = new Block();
    private BitSet assigned = new BitSet();
    private BitSet nonNull = new BitSet();
    private Block open;
    private final List<Map<String, Object>> links = new ArrayList<>();
    private final boolean takesLinks;

    /** The statements of the link that is being written, or null. */
    private List<Object> linked;

    /** What reports call the obligations of that link. */
    private Map<String, Object> description;

    private final List<Object> texts = new ArrayList<>();

    private int line;
    private int column;
    private int scope;

    /** A place among the statements, from which a link may replace them. */
    public record Mark(Block block, int statement, int linkCount) {}

    public Code(boolean takesLinks) {
        this.takesLinks = takesLinks;
        Block entry = new Block();
        entry.addEdge(assigned, nonNull);
        start(entry);
    }

    public Variable variable(IrType type, String kind, String name) {
        Variable variable = new Variable(variables.size(), type, kind, name);
        variables.add(variable);
        return variable;
    }

    public Variable temporary(IrType type) {
        return variable(type, "temporary", null);
    }

    /** The name has {@code @} for the reference, or is null for the path itself. */
    public Variable view(IrType type, View view, String name) {
        return variable(type, "array", name).asView(view);
    }

    /** The address of an object that all functions share. It is constant if its first bytes are given, in hex. */
    public Variable object(String name, String key, long size, String bytes) {
        return variable(IrType.PTR, "address", "&" + name).asObject(key, size, bytes);
    }

    /** Sets the place in the source of the statements that follow. */
    public void setPlace(int sourceLine, int sourceColumn) {
        line = sourceLine;
        column = sourceColumn;
    }

    public boolean takesLinks() {
        return takesLinks;
    }

    public boolean isLinking() {
        return linked != null;
    }

    public Mark mark() {
        return new Mark(open, open == null ? 0 : statements().size(), links.size());
    }

    private List<Object> statements() {
        return linked == null ? open.code : linked;
    }

    /** Adds statements that only a project reads. */
    public void link(Runnable addition) {
        link(mark(), addition);
    }

    /**
     * Gives a project other code for the statements since the mark. It takes the first version whose callees it knows.
     * A version has no branch, and must assign all that the statements did. Links within a link are applied.
     */
    public void link(Mark start, Runnable... versions) {
        if (!takesLinks || open == null || open != start.block()) {
            return;
        }
        if (linked != null) {
            linked.subList(start.statement(), linked.size()).clear();
            versions[0].run();
            return;
        }
        links.subList(start.linkCount(), links.size()).clear();
        BitSet assignedBefore = assigned;
        BitSet nonNullBefore = nonNull;
        for (Runnable version : versions) {
            assigned = (BitSet) assignedBefore.clone();
            nonNull = (BitSet) nonNullBefore.clone();
            linked = new ArrayList<>();
            description = Map.of();
            version.run();
            links.add(open.link(start.statement(), linked, description));
            linked = null;
        }
        assigned = assignedBefore;
        nonNull = nonNullBefore;
    }

    /** Names the obligations of the link being written, or else the next statement's. The subject may be null. */
    public void describe(String text, String subject) {
        if (linked != null) {
            description = new LinkedHashMap<>();
            description.put("line", line);
            description.put("column", column);
            description.put("text", text);
            description.put("subject", subject);
        } else if (open != null) {
            texts.add(List.of(open.number, open.code.size(), text));
        }
    }

    /** Returns a new scope number, which the blocks that follow get. */
    public int nextScope() {
        return ++scope;
    }

    /** The block being written, or null in unreachable code. */
    public Block openBlock() {
        return open;
    }

    /** The open block's number and that of its next statement, or null in unreachable code. */
    public List<Integer> point() {
        return open == null ? null : List.of(open.number, open.code.size());
    }

    /** The variables that every path to here has assigned. */
    public BitSet assigned() {
        return (BitSet) assigned.clone();
    }

    /** Notes a reference that needs no null test until it is assigned. Leaving out a test never makes a proof wrong. */
    public void markNonNull(Variable reference) {
        nonNull.set(reference.number());
    }

    public void unmarkNonNull(Variable reference) {
        nonNull.clear(reference.number());
    }

    public boolean isNonNull(Operand reference) {
        return reference instanceof Variable variable && nonNull.get(variable.number());
    }

    /** Writes a statement whose first argument is its destination. */
    public void assign(String operation, Variable destination, Object... arguments) {
        Object[] parts = new Object[arguments.length + 1];
        parts[0] = destination;
        System.arraycopy(arguments, 0, parts, 1, arguments.length);
        emit(operation, parts);
        assigned.set(destination.number());
        nonNull.clear(destination.number());
    }

    /** Computes into a new temporary. */
    public Variable compute(String operation, IrType type, Object... arguments) {
        Variable result = temporary(type);
        assign(operation, result, arguments);
        return result;
    }

    /** A value that the IR does not model. */
    public Variable approximate(IrType type) {
        return compute("any", type, "approx");
    }

    /** A call that the engine cannot follow. The result may be null. */
    public void call(Variable result, String callee, List<Operand> arguments, String origin, boolean returns) {
        emit("call", result, callee, arguments, false, origin, returns);
    }

    /** Says what happened in a way that no other statement can. docs/ir.md lists the names. */
    public void note(String name, List<Operand> arguments) {
        call(null, name, arguments, "approx", true);
    }

    /** Code that the body has no call for may run here. A baseline assumes that it does no harm. */
    public void unseen(boolean writes, boolean returns) {
        emit("call", null, "\\unseen", List.of(), writes, "approx", returns);
    }

    /** Whatever other code can reach may have changed. */
    public void barrier() {
        emit("forget", "barrier", null, null, 0, "");
    }

    /** Memory of that kind may have changed, anywhere in an object, or in any object when that is null. */
    public void forget(Variable object, String kind) {
        emit("forget", "write", object, null, -1, kind);
    }

    /** Keeps a run that passes here from counting as a refutation, as it rests on something that is not modelled. */
    public void doubt() {
        emit("assume", approximate(IrType.U1));
    }

    public void doubtIf(Operand condition) {
        emit("assume", compute("select", IrType.U1, condition, approximate(IrType.U1), Constant.ONE));
    }

    /** Notes a variable that has a value when the function starts. */
    public void markAssigned(Variable variable) {
        assigned.set(variable.number());
    }

    public void emit(String operation, Object... arguments) {
        if (open == null) {
            return;
        }
        List<Object> statement = new ArrayList<>();
        statement.add(operation);
        for (Object argument : arguments) {
            statement.add(Block.encode(argument));
        }
        statements().add(statement);
        if (linked == null) {
            open.lines.add(line);
            open.columns.add(column);
        }
    }

    /** Continues in a block, which the open block falls into. */
    public void start(Block block) {
        jump(block);
        if (block.assigned != null) {
            block.number = blocks.size();
            block.scope = scope;
            blocks.add(block);
            assigned = (BitSet) block.assigned.clone();
            nonNull = (BitSet) block.nonNull.clone();
            open = block;
        }
    }

    public void jump(Block target) {
        end(List.of("goto", target), List.of(target));
    }

    public void branch(Operand condition, Block whenTrue, Block whenFalse) {
        if (condition instanceof Constant constant) {
            jump(constant.value() != 0 ? whenTrue : whenFalse);
        } else {
            end(List.of("branch", condition.toJson(), whenTrue, whenFalse), List.of(whenTrue, whenFalse));
        }
    }

    /** Jumps to the block of the selector's value. The cases must be sorted. */
    public void select(Operand selector, Map<Long, Block> cases, Block otherwise) {
        List<Object> ranges = new ArrayList<>();
        List<Block> targets = new ArrayList<>(cases.values());
        targets.add(otherwise);
        for (Map.Entry<Long, Block> entry : cases.entrySet()) {
            String value = entry.getKey().toString();
            ranges.add(List.of(value, value, entry.getValue()));
        }
        end(List.of("switch", selector.toJson(), otherwise, ranges), targets);
    }

    /** Returns a value, which may be null. */
    public void leave(Operand result) {
        end(Arrays.asList("return", Block.encode(result)), List.of());
    }

    /** Leaves the function by an exception. */
    public void stop() {
        jump(stop);
    }

    /** Goes on when the condition holds. Otherwise an exception is thrown, and the run ends here. */
    public void stopUnless(Operand condition) {
        emit("assume", condition);
    }

    /** Ends the function, and adds its body to its JSON. */
    public void finish(Map<String, Object> function) {
        leave(null);
        setPlace(0, 0);
        start(stop);
        end(List.of("stop"), List.of());

        List<Object> declarations = new ArrayList<>();
        List<Object> names = new ArrayList<>();
        for (Variable variable : variables) {
            declarations.add(variable.declaration());
            names.add(variable.name());
        }
        List<Object> bodies = new ArrayList<>();
        List<Object> lines = new ArrayList<>();
        List<Object> columns = new ArrayList<>();
        for (Block block : blocks) {
            columns.add(block.columns);
            bodies.add(block.toJson());
            lines.add(block.lines);
        }
        Map<String, Object> side = new LinkedHashMap<>();
        side.put("names", names);
        side.put("lines", lines);
        side.put("columns", columns);
        if (!links.isEmpty()) {
            function.put("links", links);
        }
        if (!texts.isEmpty()) {
            side.put("texts", texts);
        }
        function.put("typed", true);
        function.put("variables", declarations);
        function.put("blocks", bodies);
        function.put("side", side);
    }

    private void end(List<Object> end, List<Block> targets) {
        if (open == null) {
            return;
        }
        for (Block target : targets) {
            target.addEdge(assigned, nonNull);
        }
        open.end = end;
        open.columns.add(column);
        open.lines.add(line);
        open = null;
    }
}

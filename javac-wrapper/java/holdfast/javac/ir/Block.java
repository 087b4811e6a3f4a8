package holdfast.javac.ir;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A basic block. It gets its number when code is first written to it, so one that nothing reaches has none. */
public final class Block {
    final List<Object> code = new ArrayList<>();
    final List<Object> lines = new ArrayList<>();
    final List<Object> columns = new ArrayList<>();
    List<Object> end;
    int number = -1;
    int scope;

    /** The references that are not null on any edge seen so far; null before the first edge. */
    BitSet nonNull;

    /** The variables that are assigned on every edge seen so far. */
    BitSet assigned;

    /** Its number, or -1 when it is unreachable. */
    public int number() {
        return number;
    }

    void addEdge(BitSet assignedOnEdge, BitSet nonNullOnEdge) {
        if (assigned == null) {
            assigned = (BitSet) assignedOnEdge.clone();
            nonNull = (BitSet) nonNullOnEdge.clone();
        } else {
            assigned.and(assignedOnEdge);
            nonNull.and(nonNullOnEdge);
        }
    }

    /** A link that replaces the statements from that one to the last so far. */
    Map<String, Object> link(int first, List<Object> replacement, Map<String, Object> description) {
        Map<String, Object> link = new LinkedHashMap<>();
        link.put("block", number);
        link.put("first", first);
        link.put("count", code.size() - first);
        link.put("code", replacement);
        link.putAll(description);
        return link;
    }

    Map<String, Object> toJson() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("code", code);
        json.put("end", numbered(end));
        json.put("scope", scope);
        return json;
    }

    private static Object numbered(Object part) {
        if (part instanceof Block block) {
            return block.number;
        }
        if (part instanceof List<?> list) {
            List<Object> parts = new ArrayList<>();
            for (Object element : list) {
                parts.add(numbered(element));
            }
            return parts;
        }
        return part;
    }

    static Object encode(Object argument) {
        if (argument instanceof Operand operand) {
            return operand.toJson();
        }
        if (argument instanceof List<?> list) {
            List<Object> elements = new ArrayList<>();
            for (Object element : list) {
                elements.add(encode(element));
            }
            return elements;
        }
        return argument;
    }
}

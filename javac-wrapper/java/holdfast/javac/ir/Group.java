package holdfast.javac.ir;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The variables that one kind of write may change. Members may still be added after it has been forgotten. */
public final class Group {
    private final int number;
    private final boolean shared;
    private final Set<Variable> members;
    private final Variable excluded;

    Group(int number, boolean shared) {
        this(number, shared, new LinkedHashSet<>(), null);
    }

    /** A view of another group without one of its members. */
    Group(int number, Group whole, Variable excluded) {
        this(number, whole.shared, whole.members, excluded);
    }

    private Group(int number, boolean shared, Set<Variable> members, Variable excluded) {
        this.number = number;
        this.shared = shared;
        this.members = members;
        this.excluded = excluded;
    }

    public void add(Variable member) {
        members.add(member);
    }

    int number() {
        return number;
    }

    Map<String, Object> declaration() {
        List<Object> numbers = new ArrayList<>();
        for (Variable member : members) {
            if (!member.equals(excluded)) {
                numbers.add(member.number());
            }
        }
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("variables", numbers);
        json.put("shared", shared);
        return json;
    }
}

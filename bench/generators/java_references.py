"""Random Java methods over references, strings, collections, casts and arrays of arrays, with guards that may be wrong.

A method's only input is a number of four bits, so `main` can make every call that there is. It prints the line and the
exception of each failure. A statement has a line to itself.
"""
import random

METHODS = 40
TEXTS = ['""', '"a"', '" "', '"a:b"', '":"', '"a:"', '":b"', '" a b "', '"12"', '"-7"', '"a::b:"', '"Ab"', '"a , b"']
PARTS = ['":"', '"a"', '" "', '"b"', '"a:"', '""']
PATTERNS = ['":"', '" "', '"\\\\s+"', '"\\\\s*,\\\\s*"', '":+"', '"a:"', '"[:]"']
CLASSES = ["String", "Integer", "Number", "Pet", "Dog", "Cat", "CharSequence", "int[]"]

FRAME = """import java.util.*;

public class Random {
    interface Pet {}

    static class Dog implements Pet {
        String name;
    }

    static final class Puppy extends Dog {}

    static final class Cat implements Pet {}

    private static String find(List<String> list, int length) {
        for (String each : list)
            if (each.length() == length) return each;
        return null;
    }

    private static void shorten(int[][] grid) {
        if (grid.length > 0) grid[0] = new int[1];
    }

BODIES
}

class Driver {
    public static void main(String[] arguments) throws Exception {
        for (java.lang.reflect.Method method : Random.class.getDeclaredMethods()) {
            for (int x = 0; x < 16 && method.getName().startsWith("m"); x++) {
                try {
                    method.invoke(null, x);
                } catch (java.lang.reflect.InvocationTargetException thrown) {
                    Throwable cause = thrown.getCause();
                    System.out.println(Arrays.stream(cause.getStackTrace()).filter(
                        frame -> frame.getClassName().equals("Random")).findFirst().get().getLineNumber()
                        + " " + cause.getClass().getSimpleName());
                }
            }
        }
    }
}
"""


class Writer:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.names = 0

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def bit(self) -> str:
        return f"(x & {self.pick('1', '2', '4', '8')}) != 0"

    def either(self, *choices: str) -> str:
        return f"{self.bit()} ? {self.pick(*choices)} : {self.pick(*choices)}"

    def small(self) -> str:
        return self.pick("0", "1", "2", "i", "i", "x & 3", "x / 4 - 1", "list.size() - 1")

    def key(self) -> str:
        return self.pick("s", "t", "t", '"a"', '""')

    def an_object(self) -> str:
        return self.pick("s", '"a"', "(Object) i", "new Dog()", "new Puppy()", "new Cat()", "new int[1]", "null")

    def text(self) -> str:
        part = self.pick(*PARTS)
        return self.pick(
            "s.trim()", "s.strip()", "t.toUpperCase()", f"s.substring({self.small()})", "s + t", "t + ':'", "null",
            f"t.replace({part}, {self.pick(*PARTS)})", f"t.replaceAll({self.pick(*PATTERNS)}, {part})",
            f"t.substring(0, t.indexOf({part}))", f"t.split({self.pick(*PATTERNS)})[{self.small()}]",
            f"t.split({self.pick(*PATTERNS)}, {self.pick('2', '-1', '1')})[1]", f"list.get({self.small()})",
            f"list.remove({self.pick('0', '1', 'i')})", "find(list, i)", "dog.name", "list.iterator().next()",
            "Optional.ofNullable(s).get()", "Optional.ofNullable(s).orElse(t)", self.either(*TEXTS))

    def number(self) -> str:
        part = self.pick(*PARTS)
        return self.pick(
            "s.length()", f"t.indexOf({part})", f"t.lastIndexOf({part})", f"t.indexOf({part}, {self.small()})",
            f"t.lastIndexOf(':', {self.small()})", f"t.split({self.pick(*PATTERNS)}).length", "Integer.parseInt(t)",
            f"t.charAt({self.small()}) & 3", f"map.get({self.key()})", f"map.get({self.key()})", "map.size()",
            "Integer.valueOf(t)", 'switch (t) { case "a", "" -> 1; case ":" -> 2; default -> 0; }',
            f"map.getOrDefault({self.key()}, 1)", f"list.indexOf({self.key()})", "set.size()", "(Integer) o",
            f"queue.{self.pick('poll', 'peek', 'pop', 'pollLast', 'getLast', 'remove')}()", "stack.pop()",
            f"grid[{self.small()}][{self.small()}]", f"grid[{self.small()}].length", f"new int[{self.small()}].length")

    def condition(self) -> str:
        part = self.pick(*PARTS)
        test = self.pick(
            "s != null", "s != null", "dog.name != null", f"map.containsKey({self.key()})", self.bit(),
            f"map.get({self.key()}) != null", f"o instanceof {self.pick(*CLASSES)}", "o.getClass() == dog.getClass()",
            f"t.{self.pick('contains', 'startsWith', 'endsWith', 'equals')}({part})", "t.isBlank()", "t.equals(o)",
            f"{self.pick('list', 'queue', 'stack', 't')}.isEmpty()", f"set.contains({self.small()})", "i < list.size()")
        return self.pick(test, test, f"!({test})")

    def change(self) -> str:
        return self.pick(
            f"s = {self.text()}", f"t = {self.text()}", f"i = {self.number()}", f"i = {self.number()}",
            f"o = {self.an_object()}", f"o = ({self.pick(*CLASSES)}) o", "dog.name = s", "list.add(t)",
            f"list.add({self.small()}, t)", f"list.set({self.small()}, t)", f"list.remove({self.key()})",
            f"map.{self.pick('put', 'putIfAbsent')}({self.key()}, i)", f"map.remove({self.key()})", "map.clear()",
            f"queue.{self.pick('add', 'push', 'offer', 'addLast')}(i)", "stack.push(i)", f"set.add({self.small()})",
            "set.remove(i)", f"grid[{self.small()}] = new int[x & 1]", "shorten(grid)", "i++")

    def guarded_use(self) -> list[str]:
        """A use behind its usual guard, with something in between that may spoil it."""
        key, part, type_name = self.key(), self.pick(*PARTS), self.pick(*CLASSES)
        guard, use = self.chance.choice([
            ("s != null", "i = s.length()"), (f"map.containsKey({key})", f"i = map.get({key})"),
            (f"o instanceof {type_name}", f"o = ({self.pick(type_name, *CLASSES[:5])}) o"),
            ("!queue.isEmpty()", "i = queue.poll()"), ("dog.name != null", "i = dog.name.length()"),
            (f"t.contains({part})", f"s = t.substring(t.{self.pick('indexOf', 'lastIndexOf')}({part}))"),
            (f"t.contains({part})", f"s = t.split({part}{self.pick(', 2', ', -1', '')})[1]"),
            ("i >= 0 && i < grid.length && grid[i].length > 1", "i = grid[i][1]")])
        return [f"if ({guard}) {{", *[f"{self.change()};"] * self.chance.randint(0, 1), f"{use};", "}"]

    def statement(self, depth: int) -> list[str]:
        kind = self.chance.choices(["change", "guard", "assert", "if", "loop"], [5, 3, 2, 2 * depth, depth])[0]
        if kind == "change":
            return [f"{self.change()};"]
        if kind == "guard":
            return self.guarded_use()
        if kind == "assert":
            return [f"assert {self.pick(self.condition(), f'({self.number()}) != {self.chance.randint(-1, 3)}')};"]
        body = [line for _ in range(self.chance.randint(1, 2)) for line in self.statement(depth - 1)]
        self.names += 1
        name = f"each{self.names}"
        loops = [f"for (int {name} = 0; {name} < 2; {name}++) {{", f"for (String {name} : list) {{ t = {name};",
                 f"for (int {name} : queue) {{ i = {name};",
                 f"for (String {name} : map.keySet()) {{\ni = map.get({name});"]
        return [f"if ({self.condition()}) {{" if kind == "if" else self.pick(*loops), *body, "}"]

    def method(self, number: int) -> str:
        start = [
            f"static int m{number}(int input) {{", "int x = input & 15, i = x & 1;",
            f"String s = {self.either(*TEXTS, 'null', 'null')}, t = {self.either(*TEXTS)};",
            "List<String> list = new ArrayList<>(); Map<String, Integer> map = new HashMap<>();",
            f"Deque<Integer> queue = new {self.pick('ArrayDeque', 'LinkedList')}<>();",
            "Stack<Integer> stack = new Stack<>(); Set<Integer> set = new HashSet<>();",
            f"Dog dog = new Dog(); int[][] grid = new int[x & 3][{self.pick('2', 'x / 4')}];",
            f"Object o = {self.an_object()};",
            f"if ({self.bit()}) {{ list.add(t); map.put(t, 1); queue.add(2); stack.push(0); }}",
            f"if ({self.bit()}) {{ list.add(\"a\"); map.put(\"a\", 0); queue.add(i); set.add(1); }}"]
        body = [line for _ in range(self.chance.randint(2, 4)) for line in self.statement(1)]
        return "\n".join([*start, *body, "return i;", "}", ""])


def program(seed: int) -> str:
    chance = random.Random(seed)
    return FRAME.replace("BODIES", "".join(Writer(chance).method(number) for number in range(METHODS)))

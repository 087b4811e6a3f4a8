"""Random Java classes. Each method is full of loops, jumps, handlers, fields and narrowing arithmetic, and main runs it
on awkward inputs. Its asserts are guesses, and main ends by printing the lines of those that failed.
A method has the marks START, ENTER, HEAD and RESULT where a traced build prints its state.
"""
import random
import re

METHODS = 25
NUMBERS = ["a", "b", "i", "j", "k", "big", "small", "letter", "box.size", "other.size", "shared",
           "more[0]", "boxes[i & 1].size", "box.items[1]"]
# Names that may all be the same memory.
ALIASES = [["box.size", "other.size", "boxes[1].size"], ["cells[0]", "more[0]", "box.items[0]", "other.items[0]"]]
CONSTANTS = ["0", "1", "1", "1", "2", "3", "-1", "7", "31", "33", "127", "Integer.MAX_VALUE"]

FRAME = """import java.util.TreeSet;

public class Random {
    static final TreeSet<Integer> FAILED = new TreeSet<>();
    static int fuel;

    static int shared;

    static class Box {
        int size = 2;
        int[] items = new int[3];
    }

    static class Spent extends RuntimeException {}

    static void burn() {
        if (fuel-- < 0) throw new Spent();
    }

    static int note() {
        FAILED.add(new Error().getStackTrace()[1].getLineNumber());
        return 0;
    }

    private static int twice(int x) {
        return x > 100 ? 100 / (x - 127) : x + x;
    }

MAIN
BODIES
}
"""
MAIN = """    public static void main(String[] arguments) throws Exception {
        int[] numbers = {0, 1, 2, 5, -1, 127, Integer.MAX_VALUE, Integer.MIN_VALUE};
        for (int number = 0; number < METHODS; number++) {
            var method = Random.class.getDeclaredMethod("m" + number, int.class, int.class, int[].class, String.class);
            int digest = 0;
            for (int a : numbers) for (int b : numbers) for (int size = -1; size < 6; size += 2) {
                fuel = 300;
                shared = 1;
                Object outcome;
                try {
                    outcome = method.invoke(null, a, b, size < 0 ? null : new int[size], "a:bc".substring(b & 3));
                } catch (java.lang.reflect.InvocationTargetException thrown) {
                    boolean isAlarm = String.valueOf(thrown.getCause().getMessage()).contains("proved check");
                    outcome = arguments.length > 0 && !isAlarm ? "threw" : thrown.getCause().getClass();
                }
                digest = 31 * digest + String.valueOf(outcome).hashCode();
            }
            System.out.println(digest);
        }
        System.out.println(FAILED);
    }
"""
# A method with no inputs: it returns the same digest of a call's result and of memory in every run.
CLOSED = """static int run{number}() {{
fuel = 30; shared = 1;
int[] cells = new int[{size}];
for (int i = 0; i < cells.length; i++) cells[i] = (i + {number}) % 4;
int sum = m{method}({a}, {b}, cells, "a:bc");
for (int i = 0; i < cells.length; i++) sum = sum * 31 + cells[i];
return sum + shared;
}}
"""
STATE = ('"a", a, "b", b, "i", i, "j", j, "k", k, "big", big, "small", small, "letter", letter, "flag", flag, '
         '"shared", shared, "fuel", fuel, "cells", cells, "more", more, "text", text, "box", box, "other", other, '
         '"boxes", boxes, "laps", laps')
NO_MARKS = {"START": "", "ENTER": "", "HEAD ": "", "RESULT": ""}
TRACE_MARKS = {"START": f'Trace.state("start", {STATE});', "ENTER": 'Trace.state("enter");',
               "HEAD laps++": f'Trace.state("head", {STATE}); laps++', "HEAD ": f'Trace.state("head", {STATE}) && ',
               "RESULT": "Trace.result"}


class Writer:
    """Writes one method. `labels` names the loops around the statement being written."""

    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.names = 0

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def fresh(self, prefix: str) -> str:
        self.names += 1
        return f"{prefix}{self.names}"

    def atom(self) -> str:
        return self.pick("a", "b", "i", "j", "k", "i", "j", "small", "letter", "cells.length", "text.length()",
                         "box.size", *self.chance.sample(CONSTANTS, 5))

    def array(self) -> str:
        return self.pick("cells", "cells", "more", "other.items")

    def number(self, depth: int = 1) -> str:
        if depth == 0 or self.chance.random() < 0.5:
            return self.atom()
        x, y = self.number(depth - 1), self.number(depth - 1)
        operator = self.pick("+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
        return self.pick(
            f"({x} {operator} {y})", f"({x} {operator} {y})", f"({x} {operator} {y})", f"(({x} + {y}) >>> 1)",
            f"Math.{self.pick('min', 'max', 'floorMod', 'floorDiv', 'addExact')}({x}, {y})", f"Math.abs({x})",
            f"({self.pick('byte', 'char', 'short')}) ({x})", "(int) big", f"text.charAt({x})",
            f"text.{self.pick('indexOf', 'lastIndexOf')}({self.pick('58', 'text', 'text.substring(1)')}, {x})",
            f"{self.array()}[{x}]", self.pick("i++", "--j", "k--", "++small"), f"twice({x})",
            f"({self.comparison(0)} ? {x} : {y})", f"(k = {x})",
            f"switch ({self.pick('a', 'i')}) {{ case 1, 2 -> {x}; default -> {{ yield {y}; }} }}")

    def comparison(self, depth: int = 1) -> str:
        return f"{self.pick(*NUMBERS)} {self.pick('<', '<', '<=', '>', '>=', '==', '!=')} {self.number(depth)}"

    def condition(self) -> str:
        first, second = self.comparison(), self.comparison(0)
        return self.pick(first, first, first, f"{first} && {second}", f"{first} || {second}", f"!({first})",
                         f"cells != null && {first}", f"flag && {first}")

    def assignment(self) -> str:
        target = self.pick(*NUMBERS)
        operator = self.pick("+=", "+=", "-=", "*=", "/=", "&=", ">>=", ">>>=", "<<=")
        return self.pick(
            f"{target}++", f"{target}++", f"{target}--", f"{target} {operator} {self.number()}",
            f"{self.pick('i', 'j', 'k', 'big')} = {self.number(2)}",
            f"{self.array()}[{self.number()}] = {self.number()}",
            f"cells = {self.pick('new int[i & 7]', 'null', 'cells.clone()')}", f"flag = {self.comparison(0)}",
            f"text = text.substring({self.number(0)})", self.pick("other = box", "box = new Box()"),
            self.pick("more = cells", "box.items = more", "more = other.items", "boxes[j & 1] = box", "box = boxes[1]"))

    def loop(self, depth: int, labels: list[str]) -> str:
        label = self.fresh("loop")
        body = f"{{\nburn();\n{self.statements(depth - 1, labels + [label])}}}"
        counter = self.pick("i", "j", "k")
        return f"ENTER {label}: " + self.pick(
            f"for ({counter} = {self.atom()}; HEAD {counter} < {self.atom()}; {counter}++) {body}",
            f"for (; HEAD ({self.condition()}); {self.assignment()}) {body}",
            f"while (HEAD ({self.condition()})) {body}", f"do {{ HEAD laps++; {body} }} while ({self.condition()});",
            f"for (int {self.fresh('cell')} : cells) {body}")

    def aliased_loop(self) -> str:
        """A place counts the iterations, unless a store changes it under another name."""
        place, alias = self.chance.sample(self.chance.choice(ALIASES), 2)
        return (f"{place} = 0;\nENTER for (j = 0; HEAD j < 3; j++) {{\nassert {place} <= j : note();\n{place}++;\n"
                f"if ({self.comparison(0)}) {alias}{self.pick('++', '--', ' = 0')};\n}}\n")

    def statement(self, depth: int, labels: list[str]) -> str:
        kind = self.chance.choices(["assign", "assert", "jump", "loop", "if", "try", "switch"],
                                   [6, 2, 1] + [weight * (depth > 0) for weight in (4, 1, 2, 1)])[0]
        if kind == "assign":
            return f"{self.assignment()};"
        if kind == "assert":
            return f"assert {self.pick(*NUMBERS)} {self.pick('<=', '>=', '!=')} {self.atom()} : note();"
        if kind == "jump":
            jumps = [f"{word} {label}" for word in ("break", "continue") for label in labels]
            jumps += ["return RESULT(i)", "throw new IllegalStateException()"]
            return f"if ({self.condition()}) {self.pick(*jumps)};"
        if kind == "loop":
            return self.loop(depth, labels)
        first, second = (f"{{\n{self.statements(depth - 1, labels)}}}" for _ in range(2))
        if kind == "if":
            return f"if ({self.condition()}) {first} else {second}"
        if kind == "try":
            caught = f"catch (ArithmeticException | IndexOutOfBoundsException | NullPointerException {self.fresh('e')})"
            return f"try {first} {self.pick(caught, caught, 'finally')} {second}"
        arrow = self.pick(":", " ->")
        return f"switch ({self.pick('a', 'i', 'small')}) {{ case 1{arrow} {first} case 2{arrow} {second} }}"

    def statements(self, depth: int, labels: list[str]) -> str:
        return "".join(self.statement(depth, labels) + "\n" for _ in range(self.chance.randint(1, 3)))

    def method(self, number: int) -> str:
        return (f"static int m{number}(int a, int b, int[] cells, String text) {{\n"
                "int i = 0, j = 0, k = b; long big = a; byte small = 120; char letter = 1; boolean flag = true;\n"
                "Box box = new Box(), other = a > b ? box : new Box();\n"
                "box.size = 2; other.size = 2; box.items = new int[3]; other.items = new int[4];\n"
                "int[] more = a >= b ? cells : box.items; Box[] boxes = {box, other}; int laps = 0; START\n"
                f"{self.statement(1, [])}\n{self.loop(3, [])}\n{self.statement(0, [])}\n"
                f"{self.aliased_loop() if self.chance.random() < 0.4 else ''}"
                "return RESULT(i + 3 * j + 5 * k);\n}\n")


def expand(text: str, marks: dict[str, str]) -> str:
    return re.sub("|".join(map(re.escape, marks)), lambda mark: marks[mark[0]], text)


def program(seed: int) -> str:
    chance = random.Random(seed)
    bodies = "".join(Writer(chance).method(number) for number in range(METHODS))
    return expand(FRAME, {"MAIN": MAIN.replace("METHODS", str(METHODS)), "BODIES": expand(bodies, NO_MARKS)})


def traced_program(seed: int, methods: int, calls: int) -> tuple[str, str]:
    """A class whose methods run0, run1… make one call each, and the same class, line for line, that prints a trace."""
    chance = random.Random(seed)
    bodies = "".join(Writer(chance).method(number) for number in range(methods))
    for number in range(methods * calls):
        a, b = chance.choices([0, 1, 1, 2, 3, 5, -1, 127, 2**31 - 1, -2**31], k=2)
        bodies += CLOSED.format(number=number, method=number % methods, a=a, b=b, size=chance.choice([1, 3, 5, 8]))
    text = expand(FRAME, {"MAIN": "", "BODIES": bodies})
    return expand(text, NO_MARKS), expand(text, TRACE_MARKS)

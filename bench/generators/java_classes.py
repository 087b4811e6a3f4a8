"""Random Java classes. Each method is full of loops, jumps, handlers, fields and narrowing arithmetic, and main runs it
on awkward inputs. Its asserts are guesses, and main ends by printing the lines of those that failed.
"""
import random

METHODS = 25
NUMBERS = ["a", "b", "i", "j", "k", "big", "small", "letter", "box.size", "other.size", "shared"]
CONSTANTS = ["0", "1", "1", "1", "2", "3", "-1", "7", "31", "33", "127", "Integer.MAX_VALUE"]

FRAME = """import java.util.TreeSet;

public class Random {
    static final TreeSet<Integer> FAILED = new TreeSet<>();
    static int fuel;

    static int shared;

    static class Box {
        int size = 2;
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

    public static void main(String[] arguments) throws Exception {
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

BODIES
}
"""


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

    def number(self, depth: int = 1) -> str:
        if depth == 0 or self.chance.random() < 0.5:
            return self.atom()
        x, y = self.number(depth - 1), self.number(depth - 1)
        operator = self.pick("+", "+", "-", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>")
        return self.pick(
            f"({x} {operator} {y})", f"({x} {operator} {y})", f"({x} {operator} {y})", f"(({x} + {y}) >>> 1)",
            f"Math.{self.pick('min', 'max', 'floorMod', 'floorDiv', 'addExact')}({x}, {y})", f"Math.abs({x})",
            f"({self.pick('byte', 'char', 'short')}) ({x})", "(int) big", f"cells[{x}]", f"text.charAt({x})",
            f"text.{self.pick('indexOf', 'lastIndexOf')}({self.pick('58', 'text', 'text.substring(1)')}, {x})",
            self.pick("i++", "--j", "k--", "++small"), f"twice({x})", f"({self.comparison(0)} ? {x} : {y})",
            f"(k = {x})", f"switch ({self.pick('a', 'i')}) {{ case 1, 2 -> {x}; default -> {{ yield {y}; }} }}")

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
            f"{self.pick('i', 'j', 'k', 'big')} = {self.number(2)}", f"cells[{self.number()}] = {self.number()}",
            f"cells = {self.pick('new int[i & 7]', 'null', 'cells.clone()')}", f"flag = {self.comparison(0)}",
            f"text = text.substring({self.number(0)})", self.pick("other = box", "box = new Box()"))

    def loop(self, depth: int, labels: list[str]) -> str:
        label = self.fresh("loop")
        body = f"{{\nburn();\n{self.statements(depth - 1, labels + [label])}}}"
        counter = self.pick("i", "j", "k")
        return f"{label}: " + self.pick(
            f"for ({counter} = {self.atom()}; {counter} < {self.atom()}; {counter}++) {body}",
            f"for (; {self.condition()}; {self.assignment()}) {body}", f"while ({self.condition()}) {body}",
            f"do {body} while ({self.condition()});", f"for (int {self.fresh('cell')} : cells) {body}")

    def statement(self, depth: int, labels: list[str]) -> str:
        kind = self.chance.choices(["assign", "assert", "jump", "loop", "if", "try", "switch"],
                                   [6, 2, 1] + [weight * (depth > 0) for weight in (4, 1, 2, 1)])[0]
        if kind == "assign":
            return f"{self.assignment()};"
        if kind == "assert":
            return f"assert {self.pick(*NUMBERS)} {self.pick('<=', '>=', '!=')} {self.atom()} : note();"
        if kind == "jump":
            jumps = [f"{word} {label}" for word in ("break", "continue") for label in labels]
            return f"if ({self.condition()}) {self.pick('return i', 'throw new IllegalStateException()', *jumps)};"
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
                f"{self.statement(1, [])}\n{self.loop(3, [])}\n{self.statement(0, [])}\n"
                "return i + 3 * j + 5 * k;\n}\n")


def program(seed: int) -> str:
    chance = random.Random(seed)
    bodies = "".join(Writer(chance).method(number) for number in range(METHODS))
    return FRAME.replace("METHODS", str(METHODS)).replace("BODIES", bodies)

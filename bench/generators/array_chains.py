"""Whole programs that pass arrays through a chain of loops, and then assert something of every element.

The generator knows a C expression for each array's element at any index, so the assert is true by construction. A
planted fault, such as a loop that starts one late, usually makes it false.
"""
import random
from dataclasses import dataclass
from typing import Callable

Element = Callable[[str], str]
ARRAYS = ("a", "b", "c")
LARGEST_INPUT_SIZE = 20000


@dataclass
class Program:
    text: str
    has_fault: bool
    flags: list[str]


class ChainGenerator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.lines: list[str] = []
        self.counter = self.random.choice(["int", "int", "long", "unsigned", "unsigned long"])
        self.elements: dict[str, Element] = {name: lambda _: "0" for name in ARRAYS}
        self.latest = "a"
        self.uniform = dict.fromkeys(ARRAYS, True)  # Whether all of an array's elements are the same.
        self.is_faulty_step = False

    def number(self) -> int:
        return self.random.randint(1, 5)

    def loop(self, body: str, first: int = 0, left_out: int = 0, stride: int = 1, any_order: bool = True) -> None:
        if self.is_faulty_step:
            if self.random.random() < 0.5:
                first += stride
            else:
                left_out += stride
        end = f"n - {left_out}" if left_out else "n"
        if any_order and stride == 1 and self.random.random() < 0.25:
            self.lines.append(f"for (int i = n - {left_out + 1}; i >= {first}; i--) {{ {body} }}")
        else:
            self.lines.append(f"for ({self.counter} i = {first}; i < {end}; i += {stride}) {{ {body} }}")

    def assign(self, array: str, element: Element, is_uniform: bool = False) -> None:
        self.elements[array] = element
        self.uniform[array] = is_uniform
        self.latest = array

    def other_array(self) -> str:
        return self.random.choice([name for name in ARRAYS if name != self.latest])

    def fill(self) -> None:
        value = self.number()
        self.loop(f"{self.latest}[i] = {value};")
        self.assign(self.latest, lambda _: str(value), True)

    def count_up(self) -> None:
        factor = self.number()
        self.loop(f"{self.latest}[i] = {factor} * (int)i;")
        self.assign(self.latest, lambda i: f"{factor} * ({i})")

    def take_input(self) -> None:
        self.loop(f"{self.latest}[i] = input[i];")
        self.assign(self.latest, lambda i: f"input[{i}]")

    def recur(self) -> None:
        start, step, array = self.number(), self.number(), self.latest
        self.lines.append(f"{array}[0] = {start};")
        self.loop(f"{array}[i] = {array}[i - 1] + {step};", first=1, any_order=False)
        self.assign(array, lambda i: f"({start} + {step} * ({i}))")

    def map(self) -> None:
        source, target, addend = self.latest, self.random.choice(ARRAYS), self.number()
        before = self.elements[source]
        self.loop(f"{target}[i] = {source}[i] + {addend};")
        self.assign(target, lambda i: f"({before(i)} + {addend})", self.uniform[source])

    def combine(self) -> None:
        first, second = self.latest, self.other_array()
        left, right = self.elements[first], self.elements[second]
        self.loop(f"{second}[i] = {first}[i] - {second}[i];")
        self.assign(second, lambda i: f"({left(i)} - {right(i)})", self.uniform[first] and self.uniform[second])

    def mirror(self) -> None:
        source, target = self.latest, self.other_array()
        before = self.elements[source]
        self.loop(f"{target}[n - 1 - i] = {source}[i];")
        self.assign(target, lambda i: before(f"n - 1 - ({i})"), self.uniform[source])

    def shift(self) -> None:
        array = self.latest
        before = self.elements[array]
        self.loop(f"{array}[i] = {array}[i + 1];", left_out=1, any_order=False)
        self.assign(array, lambda i: f"({i} < n - 1 ? {before(f'{i} + 1')} : {before(i)})")

    def stripe(self) -> None:
        array, stride, value = self.latest, self.random.randint(2, 3), self.number()
        before = self.elements[array]
        self.loop(f"{array}[i] = {value};", stride=stride)
        self.assign(array, lambda i: f"(({i}) % {stride} == 0 ? {value} : {before(i)})")

    def clamp(self) -> None:
        array, limit = self.latest, self.number()
        before = self.elements[array]
        self.loop(f"if ({array}[i] > {limit}) {array}[i] = {limit};")
        self.assign(array, lambda i: f"({before(i)} > {limit} ? {limit} : {before(i)})", self.uniform[array])

    def make_exception(self) -> None:
        array, value = self.latest, self.number()
        before = self.elements[array]
        self.lines.append(f"{array}[{'0' if self.is_faulty_step else 'place'}] = {value};")
        self.assign(array, lambda i: f"({i} == place ? {value} : {before(i)})")

    def conclude(self) -> None:
        array, element = self.latest, self.elements[self.latest]
        kind = self.random.random()
        if self.uniform[array] and kind < 0.6:
            self.loop(f"total += {array}[i];")
            self.lines.append(f"assert(total == (long long)n * {element('0')});")
        elif kind > 0.8:
            self.lines.append(f"int most = {array}[0];")
            self.loop(f"if ({array}[i] > most) most = {array}[i];")
            self.lines.append(f"for (int k = 0; k < n; k++) assert({array}[k] <= most);")
        else:
            relation = ">" if self.is_faulty_step else self.random.choice(["==", "==", "<=", ">="])
            self.lines.append(f"for (int k = 0; k < n; k++) assert({array}[k] {relation} {element('k')});")

    def declare(self) -> None:
        size = self.random.choice([0, 0, 40, 3000])
        self.lines.append(f"int n = {size or 'nondet_size()'}, place = nondet_size() - 4;")
        self.lines.append(f"if (n < 4 || n > {LARGEST_INPUT_SIZE} || place < 0 || place >= n) return 0;")
        is_allocated = self.random.random() < 0.5
        for name in (*ARRAYS, "input"):
            self.lines.append(f"int *{name} = malloc(n * sizeof(int));" if is_allocated else
                              f"int {name}[{size or LARGEST_INPUT_SIZE}];")
        self.lines.append("long long total = 0;")
        self.loop("input[i] = nondet_int() % 10; a[i] = 0; b[i] = 0; c[i] = 0;")

    def program(self) -> Program:
        self.declare()
        starts = [self.fill, self.fill, self.count_up, self.take_input, self.take_input, self.recur]
        middles = [self.map, self.map, self.combine, self.mirror, self.shift, self.stripe, self.clamp,
                   self.make_exception]
        steps = [self.random.choice(starts), *self.random.choices(middles, k=self.random.randint(1, 3)), self.conclude]
        faulty = self.random.randrange(len(steps)) if self.random.random() < 0.5 else None
        for place, step in enumerate(steps):
            self.is_faulty_step = place == faulty
            step()
        head = ("void *malloc(__SIZE_TYPE__);\nint nondet_int(void), nondet_size(void);\nvoid reach_error(void);\n"
                "#define assert(condition) if (!(condition)) reach_error()\nint main(void) {\n")
        body = "".join(f"    {line}\n" for line in self.lines)
        return Program(f"{head}{body}    return 0;\n}}\n", faulty is not None, self.random.choice([[], ["-m32"]]))

"""Random programs whose obligations turn on other functions, in C or Java: calls across two files, recursion, statics,
constant tables, a type with an invariant, and library calls.

The writer has a belief about the range of each value. It guards each call and store so as to keep its beliefs true, and
puts obligations at their very edge. Now and then it slips by one, and then something far away may fail.

Every name ends in the program's number, so that many programs can share two files. A `Spelling` gives the words of a
language. Text between « and » is only in the traced build, and text between ‹ and › only in the plain one.
"""
import random
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field

Range = tuple[int, int]
STORE, CLIENT = 0, 1
SLIP = 0.05
TABLE_SIZE = 4


@dataclass
class Function:
    name: str
    file: int
    is_private: bool
    has_boxes: bool  # It takes two objects, `s` and `t`, which may be one.
    x: Range
    result: Range
    x_type: str = "int"
    y_type: str = "int"
    body: list[str] = field(default_factory=list)


@dataclass
class Program:
    number: int
    size: int  # of the arrays. Each pair of counters is meant to keep 0 <= small <= large <= size.
    table: list[int]
    functions: list[Function]


class Spelling(ABC):
    """In its texts, # stands for the program's number."""
    files: tuple[str, str]
    number_types: list[str]
    # Expressions of {0}, and their ranges when that is from 0 to 3.
    library: list[tuple[str, Range]]
    has_exceptions: bool

    @abstractmethod
    def fields(self, function: Function) -> list[tuple[str, str]]:
        """The pairs of counters in objects that the function may name."""

    @abstractmethod
    def items(self, function: Function) -> list[str]:
        """The arrays in objects that it may name."""

    @abstractmethod
    def watched(self, function: Function) -> list[str]:
        """What a trace shows at its entry and its returns."""

    @abstractmethod
    def call(self, caller: Function, callee: Function, numbers: str, boxes: list[str]) -> str:
        """`boxes` are two of `s`, `t` and `fresh`, which is an object of the caller's own."""

    @abstractmethod
    def oddities(self, writer: "Writer") -> list[str]:
        """Statements that only this language has. One is chosen."""

    @abstractmethod
    def texts(self, programs: list[Program]) -> list[str]:
        """The two files."""


def need(kind: str, condition: str) -> str:
    return f'«NEED("{kind}", {condition}); »'


def plus(text: str, number: int) -> str:
    return text if number == 0 else f"{text} {'+' if number > 0 else '-'} {abs(number)}"


class Writer:
    """Writes one function's body. Each line has at most one obligation of a kind."""

    def __init__(self, chance: random.Random, spelling: Spelling, program: Program, function: Function) -> None:
        self.chance = chance
        self.spelling = spelling
        self.program = program
        self.function = function
        self.pairs = [("low#", "top#"), *spelling.fields(function) * 2]
        self.places = [place for pair in self.pairs for place in pair]
        self.beliefs: dict[str, Range] = {place: (0, program.size) for place in self.places}
        self.recent: list[str] = []
        self.names = 0
        if function.is_private or chance.random() < 0.3:
            self.believe("x", function.x)

    def pick(self, *choices: str) -> str:
        return self.chance.choice(choices)

    def slip(self) -> int:
        return int(self.chance.random() < SLIP)

    def believe(self, name: str, belief: Range) -> None:
        self.beliefs[name] = belief
        self.recent.append(name)

    def fresh(self) -> str:
        self.names += 1
        return f"v{self.names}"

    def believed(self) -> str:
        return self.pick(*self.recent[-2:] * 4, *self.places)

    def within(self, wanted: Range) -> tuple[str, str]:
        """A guard, which may be empty, and an expression that is meant to be in the range under it."""
        low, high = wanted[0] - self.slip(), wanted[1] + self.slip()
        if self.chance.random() < 0.15:
            return "", str(self.chance.choice([low, high]))
        name = self.pick("x", "y") if self.chance.random() < 0.25 else self.believed()
        if name not in self.beliefs:
            return f"if ({name} >= {low} && {name} <= {high}) ", name
        least, most = self.beliefs[name]
        shift = self.chance.choice([low - least, high - most])
        if most - least <= high - low:
            return "", plus(name, shift)
        test = f"<= {high - shift}" if shift == low - least else f">= {low - shift}"
        return f"if ({name} {test}) ", plus(name, shift)

    def obligation(self) -> str:
        kind = self.chance.randrange(8)
        if kind < 2:
            name = self.believed()
            low, high = self.beliefs[name]
            return self.claim(self.pick(f"{name} >= {low + self.slip()}", f"{name} <= {high - self.slip()}"))
        if kind == 2:
            return self.claim(" <= ".join(self.chance.choice(self.pairs)))
        if kind == 3:
            guard, divisor = self.within((1, 20))
            return f"{guard}{{ {need('divisor', f'({divisor}) != 0')}sum ^= 100 / ({divisor}); }}"
        guard, index = self.within((0, self.program.size))
        array = self.pick("cells#", *self.spelling.items(self.function))
        access = self.pick(f"sum ^= {array}[{index}];", f"{array}[{index}] = 1;")
        return f"{guard}{{ {need('index', f'({index}) >= 0 && ({index}) <= {self.program.size}')}{access} }}"

    def claim(self, condition: str) -> str:
        return f"{need('assert', condition)}assert({condition});"

    def store(self) -> str:
        small, large = self.chance.choice(self.pairs)
        other = self.chance.choice(self.pairs)
        size = self.program.size
        guard, value = self.within((0, size))
        below = self.pick("<", "<", "!=") if not self.slip() else "<="
        return self.pick(
            f"if ({large} {below} {size}) {large}++;", f"if ({small} {below} {large}) {small}++;",
            f"if ({small} {below} {large}) {large}--;", f"if (0 {below} {small}) {small}--;", f"{small} = {large};",
            f"{small} = 0; {large} = {self.chance.randint(0, size)};", f"{guard}{{ {small} = 0; {large} = {value}; }}",
            f"{small} = {other[0]}; {large} = {other[1]};", f"{large} = {size};")

    def callable_ones(self) -> list[Function]:
        """Those that come earlier have a body already."""
        return [one for one in self.program.functions if one.file == self.function.file or not one.is_private]

    def call(self) -> str:
        """Of an earlier function, or with a smaller `x` of any, which makes a recursion."""
        earlier = [callee for callee in self.callable_ones() if callee.body]
        if not earlier and self.chance.random() < 0.6:
            return self.store()
        if earlier and self.chance.random() < 0.85:
            callee = self.chance.choice(earlier)
            return self.call_of(callee, *self.within(callee.x))
        callee = self.chance.choice([self.function, self.chance.choice(self.callable_ones())])
        return self.call_of(callee, f"if (x > {callee.x[0] - self.slip()} && x <= {callee.x[1]}) ", "x - 1")

    def call_of(self, callee: Function, guard: str, argument: str) -> str:
        boxes = self.chance.choices(["s", "s", "s", "t", "t", "fresh"] if self.function.has_boxes else ["fresh"], k=2)
        call = self.spelling.call(self.function, callee, f"{argument}, {self.pick('y', 'x', '1')}", boxes)
        name = self.fresh()
        self.believe(name, callee.result)
        if self.spelling.has_exceptions and self.chance.random() < 0.25:
            return f"int {name} = {callee.result[0]}; try {{ {guard}{name} = {call}; }} catch (RuntimeException e) {{}}"
        return f"int {name} = {callee.result[0]}; {guard}{name} = {call};"

    def across_call(self) -> str:
        """Claims that a call leaves a place alone, or hands it the place in a state that breaks the belief."""
        callees = [callee for callee in self.callable_ones() if callee.body]
        if not callees:  # Then it is a callee for such claims, whose loop keeps it from being inlined.
            return f"for (sum = 0; sum < 1; sum++) {{\n{self.store()}\n{self.store()}\n}}"
        callee, saved = self.chance.choice(callees), self.fresh()
        written = re.findall(r"(\w+#?)(?:\+\+|--| = )", " ".join(callee.body))
        place = self.pick(*self.places, *[place for place in self.places if place.endswith(tuple(written))] * 4)
        call = self.call_of(callee, *self.within(callee.x))
        if self.chance.random() < 0.15:
            return f"int {saved} = {place}; {place} = 99;\n{call}\n{place} = {saved};"
        claim = self.claim(f"{place} {self.pick('==', '>=', '<=')} {saved}")
        return f"int {saved} = {place};\n{call}\nif (y > 3) {{ {claim} }}"

    def look_up(self) -> str:
        """In a constant table, or by a library."""
        guard, index = self.within((0, TABLE_SIZE - 1))
        table = self.program.table
        text, belief = self.chance.choice([("table#[{0}]", (min(table), max(table)))] * 4 + self.spelling.library)
        check = need("index", f"({index}) >= 0 && ({index}) < {TABLE_SIZE}") if "[" in text else ""
        name = self.fresh()
        self.believe(name, belief)
        return f"int {name} = {belief[0]}; {guard}{{ {check}{name} = {text.format(index)}; }}"

    def loop(self) -> str:
        """It also keeps the function from being inlined."""
        bound, counter = self.believed(), self.fresh()
        outer = (dict(self.beliefs), list(self.recent))
        self.believe(counter, (0, max(0, self.beliefs[bound][1] - 1)))
        body = self.chance.choice([self.obligation, self.obligation, self.store, self.call])()
        self.beliefs, self.recent = outer
        return f"for (int {counter} = 0; {counter} < {bound}; {counter}++) {{ «BURN(); »\n{body}\n}}"

    def assign_parameter(self) -> str:
        low, high = self.beliefs.get("x", (0, 0))
        if "x" in self.beliefs:
            self.believe("x", (low + 1, high + 1))
        return "x++;"

    def early_return(self) -> str:
        guard, value = self.within(self.function.result)
        return f"{guard}{{ «LEAVE((int) ({value})); »return {value}; }}"

    def oddity(self) -> str:
        return self.pick(*self.spelling.oddities(self))

    def body(self) -> list[str]:
        kinds = [self.obligation, self.store, self.call, self.across_call, self.look_up, self.loop, self.oddity,
                 self.assign_parameter]
        chosen = self.chance.choices(kinds, [2, 4, 4, 3, 1, 2, 1, 0.3], k=self.chance.randint(1, 2))
        before = self.program.functions[self.program.functions.index(self.function) - 1]
        if before.is_private:  # One that nothing calls would be taken for public.
            chosen[-1] = lambda: self.call_of(before, *self.within(before.x))
        lines = [kind() for kind in chosen]
        last = self.chance.choice(self.function.result)
        return [*lines, self.obligation(), f"if (y != 0) {self.early_return()}", f"«LEAVE({last}); »return {last};"]


def program(seed: int, spelling: Spelling) -> Program:
    chance = random.Random(seed)

    def some_range() -> Range:
        low = chance.choice([-1, 0, 0, 0, 1])
        return low, low + chance.randint(2, 7)

    functions = []
    counts = [0, 0]
    files = chance.choice([[STORE, STORE, CLIENT]] * 4 + [[STORE, CLIENT, CLIENT], [STORE, STORE, CLIENT, CLIENT]])
    for file in files:
        is_private = counts[file] == 0 and files.count(file) > 1 and chance.random() < 0.7
        # The two files give their private functions the same name, as they do their statics.
        name = "inner#" if is_private else f"{('store', 'client')[file]}#_{counts[file]}"
        counts[file] += 1
        x_type, y_type = chance.choices(spelling.number_types, k=2)
        functions.append(Function(name, file, is_private, chance.random() < 0.6, some_range(), some_range(), x_type,
                                  y_type))
    whole = Program(seed, chance.randint(3, 7), chance.choices(range(-1, 7), k=TABLE_SIZE), functions)
    for function in functions:
        function.body = Writer(chance, spelling, whole, function).body()
    return whole

"""Random C programs rich in loops. Nothing here avoids undefined behaviour: a rehearsal drops the calls that have it.

The text has a line `PROBE id expression` where asserts may go, and a line `CALL id statement` for each call in main.
"""
import random
from dataclasses import dataclass, field

TYPES = ["int"] * 5 + ["unsigned"] * 3 + ["unsigned char", "signed char", "short", "unsigned short", "long",
                                          "unsigned long"]
EDGES = ["127", "128", "255", "256", "32767", "65535", "2147483647", "4294967295u", "4294967294u", "-128", "250"]
RELATIONS = ["<", "<", "<=", ">", ">=", "==", "!="]

PRELUDE = """\
#include "fuzz.h"
struct S { int len; unsigned pos; int buf[LENGTH]; unsigned bits : 3; union { int word; unsigned char low; }; };
static int pick, g0 = 3;
int g1;
static unsigned char g2 = 250;
static int ga[LENGTH], gb[LENGTH] = {3, 1, 4, 1, 5};
static const int table[LENGTH] = {1, 2, 3, 5, 8, 11, 0, 4};
static struct S s0, s1 = {5, 2, {1, 2, 3}};
static unsigned long total;
"""
GLOBALS = ["g0", "g1", "g2", "s0.len", "s1.pos"]
# For a place, what may be the same memory under another name.
ALIASES = {
    "g0": ["*q"],
    "g1": ["*q", "*(unsigned char *)q"],
    "m": ["*q"],
    "*q": ["g0", "g1", "s->len", "p[1]", "p[0]"],
    "s0.len": ["*q", "s->len"],
    "s1.pos": ["s->pos"],
    "s->len": ["*q", "s0.len", "s1.len"],
    "s->word": ["s->low"],
}


@dataclass
class Scope:
    """What one function's statements may use."""
    numbers: list[str]
    memory: list[str]
    arrays: list[str] = field(default_factory=list)
    cursor_base: str = ""
    wide: set[str] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)


class Generator:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.scope = Scope([], [])
        self.helpers: list[str] = []
        self.probes = 0
        self.labels = 0

    def one_of(self, *choices: str) -> str:
        return self.random.choice(choices)

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def constant(self) -> str:
        return self.one_of(*EDGES) if self.chance(0.08) else self.one_of(*"0 0 1 1 2 3 4 5 8 11 12 13 -1 -2".split())

    def variable(self) -> str:
        return self.one_of(*(self.scope.memory if self.chance(0.25) else self.scope.numbers))

    def element(self, counter: str = "") -> str:
        if not self.scope.arrays:
            return self.variable()
        if self.chance(0.25):
            return f"DEREF(c, {self.scope.cursor_base})"
        index = (counter or self.variable()) + self.one_of("", "", "", " + 1", " - 1", " & 7", " % 12u", " / 2")
        return f"{self.one_of(*self.scope.arrays)}[INDEX({index})]"

    def atom(self) -> str:
        return self.constant() if self.chance(0.4) else self.variable()

    def expression(self) -> str:
        x, y = self.variable(), self.atom()
        return self.one_of(
            x, y, y, f"{x} + {y}", f"{x} - {y}", f"{x} * {self.constant()}", self.element(),
            f"{x} {self.one_of('/', '%')} {self.one_of('2', '3', '4', '-3', self.variable())}",
            f"({x} {self.one_of('&', '&', '|', '^')} {y})", f"({x} {self.one_of('<<', '>>')} ({y} & 7))",
            f"({self.one_of(*TYPES)})({x} + {y})", f"({self.comparison()} ? {x} : {y})",
            self.one_of(f"-{x}", f"~{x}", f"!{x}", f"{x} * {y}", f"table[INDEX({x} & 7)]"))

    def comparison(self) -> str:
        left = self.one_of(*[self.variable()] * 5, f"({self.variable()} & 1)", self.element())
        return f"{left} {self.one_of(*RELATIONS)} {self.atom()}"

    def condition(self) -> str:
        if self.chance(0.2):
            return f"{self.comparison()} {self.one_of('&&', '||')} {self.comparison()}"
        return self.comparison()

    def step(self) -> str:
        return self.variable() + self.one_of("++", "++", "++", "--", "--", " += 2", " -= 3", f" += {self.atom()}")

    def probe(self) -> str:
        x, y = self.variable(), self.variable()
        value = f"(long long){x}"
        if x not in self.scope.wide and y not in self.scope.wide and x != y:
            value += self.one_of("", f" - {y}", f" - {y}", f" + {y}", f" - 2LL * {y}", " % 2")
        if self.scope.arrays and self.chance(0.15):
            element = f"{self.one_of(*self.scope.arrays)}[{self.probes % 4}]"
            value = self.one_of(f"c - {self.scope.cursor_base}", element)
        return self.probe_of(value)

    def probe_of(self, value: str) -> str:
        self.probes += 1
        return f"\nPROBE {self.probes} {value}\n"

    def helper_call(self) -> str:
        if not self.helpers:
            return f"{self.step()};"
        pointer = self.one_of("q", "q", "&g1", "&s->len", "&s0.len", *(["&m"] if self.scope.arrays else []))
        return f"{self.one_of(*self.scope.numbers)} = {self.one_of(*self.helpers)}({self.atom()}, {pointer}, s);"

    def simple_statement(self) -> str:
        kind = self.random.randrange(12)
        if kind < 5:
            return f"{self.step()};"
        if kind < 8:
            return f"{self.variable()} = {self.expression()};"
        if kind < 10:
            return f"{self.element()} = {self.atom()};"
        if kind == 10:
            return self.helper_call()
        if self.scope.arrays and self.chance(0.6):
            return f"c{self.one_of('++', '++', '--', ' += 2')}; MOVED(c, {self.scope.cursor_base})"
        return self.one_of("q = &g1;", "q = &s->len;", "s = &s0;", "*(unsigned char *)q = 1;", "s1 = s0;")

    def jump(self, in_loop: bool) -> str:
        jumps = ["break;", "break;", "continue;"] * in_loop + [f"return {self.variable()};"]
        jumps += [f"{{ TICK goto {label}; }}" for label in self.scope.labels[-2:]]
        return f"if ({self.condition()}) {self.one_of(*jumps)}"

    def statement(self, depth: int, in_loop: bool) -> str:
        kind = self.random.randrange(20) if depth > 0 else self.random.randrange(12)
        if kind < 10:
            return self.simple_statement()
        if kind < 12:
            return self.probe() if self.scope.arrays else self.simple_statement()
        if kind < 14:
            return self.jump(in_loop)
        if kind < 17:
            otherwise = f" else {self.block(depth - 1, in_loop)}" if self.chance(0.4) else ""
            return f"if ({self.condition()}) {self.block(depth - 1, in_loop)}{otherwise}"
        if kind == 17:
            arms = [f"{label}: {self.simple_statement()} {self.one_of('break;', 'break;', '')}\n"
                    for label in ("case 0", "case 2 ... 4", "default", "case -1")]
            return f"switch ((int){self.variable()}) {{\n{''.join(arms)}}}"
        return self.loop(depth - 1) if self.scope.arrays else self.simple_statement()

    def statements(self, depth: int, in_loop: bool) -> str:
        return "\n".join(self.statement(depth, in_loop) for _ in range(self.random.randint(1, 3)))

    def block(self, depth: int, in_loop: bool) -> str:
        return f"{{\n{self.statements(depth, in_loop)}\n}}"

    def risky_statement(self, counter: str) -> str:
        """One that fails in some iteration for some arguments, so that the loop gets a necessary check."""
        risk = self.one_of(self.element(counter), self.element(counter), f"100 / ({counter} - {self.atom()})")
        guard = self.one_of("", "", f"if ({self.comparison()}) ")
        return f"{guard}{self.one_of('m', 'g0')} ^= {risk};\n"

    def loop_header(self, i: str) -> tuple[str, str, str]:
        bound, base = self.one_of("n", "n", self.atom()), self.scope.cursor_base
        return self.random.choice([
            (f"{i} = 0", f"{i} < {bound}", f"{i}++"),
            (f"{i} = {self.atom()}", f"{i} {self.one_of('<', '<=', '!=')} {bound}", f"{i}++"),
            ("", f"{i} {self.one_of('<', '<=')} {bound}", f"{i} += {self.one_of('1', '2', '3')}"),
            (f"{i} = {bound}", f"{i} {self.one_of('>', '>=', '!=')} 0", f"{i}--"),
            (f"{i} = {bound}", f"{i}-- > 0", ""),
            ("", f"{i} > 0", f"{i} {self.one_of('>>= 1', '/= 3', '-= 2')}"),
            (f"c = {base}", f"c {self.one_of('<', '!=')} {base} + INDEX(n)", "c++"),
            (f"{i} = 0", f"{i} < {bound} && {self.comparison()}", f"{i}++, {self.step()}"),
        ])

    def side_entry(self, label: str) -> str:
        leap = f"if ({self.comparison()}) {{ {self.one_of('', self.step())}; goto {label}; }}"
        return f"if ({self.comparison()}) {{ {leap} }}" if self.chance(0.5) else leap

    def loop(self, depth: int) -> str:
        counter = self.one_of("i", "j", self.variable())
        start, test, step = self.loop_header(counter)
        moved = f"MOVED(c, {self.scope.cursor_base})"
        body = f"TICK {moved} {self.probe() if self.chance(0.5) else ''}{self.statements(depth, True)}"
        if self.chance(0.5):
            body += self.risky_statement(counter)
        before = f"{start};"
        if self.chance(0.25):
            self.labels += 1
            label = f"side{self.labels}"
            self.scope.labels.append(label)
            before += "\n" + self.side_entry(label)
            body += f"\n{label}: {self.simple_statement()}"
        if self.chance(0.15):
            return f"{before}\ndo {{\n{body}\n{step};\n}} while ({test}); {moved}{self.probe()}"
        return f"{before}\nfor (; {test}; {step}) {{\n{body}\n}} {moved}{self.probe()}"

    def aliased_loop(self) -> str:
        """A place counts the iterations, unless a store or a call changes it under another name."""
        place = self.one_of(*ALIASES)
        alias = self.one_of(*ALIASES[place])
        aim = f"if ({self.comparison()}) q = &{place};" if "q" in alias and self.chance(0.6) else ""
        change = self.one_of(f"{alias} = {self.constant()};", f"({alias})++;", self.helper_call())
        guard = self.one_of("", f"if ({self.comparison()}) ")
        probe = self.probe_of(f"(long long)({place}) - turn")
        return (f"{aim}\n{place} = {self.one_of('0', '1', '5')};\n"
                f"for (int turn = 0; turn < {self.one_of('4', '(n & 7)')}; turn++) {{\n"
                f"TICK {probe}({place})++;\n{guard}{change}\n}}")

    def some_memory(self, *own: str) -> list[str]:
        return self.random.sample([*GLOBALS, "*q", "*q", "s->len", "s->len", "s->pos", "s->bits", "s->word", "s->low",
                                   *own], 3)

    def helper(self, name: str) -> str:
        self.scope = Scope(["x"], [f"({place})" for place in self.some_memory()])
        body = self.statements(1, False)
        self.helpers.append(name)
        return f"static {self.one_of(*TYPES)} {name}({self.one_of(*TYPES)} x, int *q, struct S *s) {{\n" \
               f"{body}\nreturn {self.expression()};\n}}\n"

    def worker(self, name: str) -> str:
        types = {variable: self.one_of(*TYPES) for variable in ("n", "k", "i", "j")}
        memory = [f"({place})" for place in self.some_memory("m")]
        arrays = self.random.sample(["p", "p", "a", "ga", "gb", "s->buf"], 2)
        self.scope = Scope(list(types), memory, arrays, self.one_of("p", "a", "ga"),
                           {variable for variable, spelling in types.items() if "long" in spelling})
        parts = [self.loop(self.random.randint(0, 2)) for _ in range(self.random.randint(1, 2))]
        parts.insert(self.random.randrange(len(parts)), self.statement(1, False))
        if self.chance(0.4):
            parts.insert(self.random.randrange(len(parts)), self.aliased_loop())
        body = "\n".join(parts)
        return (f"long {name}({types['n']} n, {types['k']} k, int *p, int *q, struct S *s) {{\n"
                f"{types['i']} i = {self.constant()}; {types['j']} j = {self.one_of('0', 'n', 'k')};\n"
                f"int m = 1, a[LENGTH] = {{0}}, *c = {self.scope.cursor_base};\n"
                f"{body}\nreturn (unsigned long)i + j + k + m + a[1];\n}}\n")

    def call(self, number: int, worker: str) -> str:
        arguments = [self.constant(), self.constant(), self.one_of("ga", "gb", "s0.buf"),
                     self.one_of("&g0", "&g1", "&ga[1]", "&gb[0]", "&s0.len", "&s1.len"), self.one_of("&s0", "&s1")]
        return f"CALL {number} total = total * 31 + {worker}({', '.join(arguments)})\n"

    def program(self, workers: int, calls: int) -> str:
        names = [f"work{number}" for number in range(workers)]
        text = PRELUDE + "".join(self.helper(f"help{number}") for number in range(2))
        text += "".join(self.worker(name) for name in names)
        text += "int main(void) {\npick = chosen_assert();\n"
        text += "".join(self.call(number, names[number % workers]) for number in range(workers * calls))
        return text + 'printf("%lu %d %d %d %d\\n", total, g0, g1, ga[1], s0.len);\nEND\nreturn 0;\n}\n'

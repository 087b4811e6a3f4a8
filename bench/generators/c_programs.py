"""Random C programs rich in loops. Nothing here avoids undefined behaviour: a rehearsal drops the calls that have it.

The text has a line `PROBE id expression` where asserts may go, and a line `CALL id statement` for each call in main.
The macros in capitals are those of bench/include/fuzz.h.
"""
import random
import re
from dataclasses import dataclass, field

TYPES = ["int"] * 5 + ["unsigned"] * 3 + ["unsigned char", "signed char", "short", "unsigned short", "long",
                                          "unsigned long"]
EDGES = ["127", "128", "255", "256", "32767", "65535", "2147483647", "4294967295u", "4294967294u", "-128", "250"]
RELATIONS = ["<", "<", "<=", ">", ">=", "==", "!="]

PRELUDE = """\
#include "fuzz.h"
struct S { int len; unsigned pos; int buf[LENGTH]; unsigned bits : 3; union { int word; unsigned char low; }; };
struct P { int x, y; short tag; int pair[2]; };
static int pick, g0 = 3;
int g1;
static unsigned char g2 = 250;
static int ga[LENGTH + 1], gb[LENGTH] = {3, 1, 4, 1, 5};
static const int table[LENGTH] = {1, 2, 3, 5, 8, 11, 0, 4};
static struct S s0, s1 = {5, 2, {1, 2, 3}};
static struct P pa[LENGTH + 1], pb[LENGTH] = {{1, 2}, {4, 3}};
static unsigned long total;
static void swap(int *one, int *other) { int held = *one; *one = *other; *other = held; }
static void shift(struct P *to, const struct P *from) { to->x = from->y; to->y = from->x; }
"""
# Gives all memory small values that depend on the seed alone. Bit-fields go first, since Holdfast's interpreter forgets
# the whole struct at a store to one.
RESET = """\
static void reset(int seed) {
g0 = seed % 5; g1 = seed % 3; g2 = 250 + seed % 6;
s0.bits = 1; s0.len = seed % 4; s0.pos = 0; s0.word = seed; s1.bits = 7; s1.len = 5; s1.pos = 2; s1.word = 256;
for (int i = 0; i <= LENGTH; i++) {
ga[i] = (seed + 3 * i) % 7; gb[i % LENGTH] = (seed + i) % 5; s0.buf[i % LENGTH] = i; s1.buf[i % LENGTH] = 3;
pa[i].x = i; pa[i].y = (seed + i) % 4; pa[i].tag = 1; pa[i].pair[0] = 2; pa[i].pair[1] = seed % 9;
pb[i % LENGTH] = pa[i];
}
}
"""
# A function with no inputs: it returns the same digest of a call's result and of memory in every run.
CLOSED = """\
long run{number}(void) {{
reset({number});
unsigned long sum = {call};
for (int i = 0; i < LENGTH; i++)
sum = sum * 31 + ga[i] + 2ul * gb[i] + 3ul * s0.buf[i] + 5ul * pa[i].x + 7ul * pa[i].y + 11ul * pb[i].x;
return (sum + g0 + 2ul * g1 + 3ul * g2 + 5ul * s0.len + 7ul * s1.len) % 1000003;
}}
"""
GLOBALS = ["g0", "g1", "g2", "s0.len", "s1.pos", "ga[1]", "pa[1].x"]
FIELDS = ["x", "x", "x", "y", "y", "tag", "pair[1]"]
# For a place, what may be the same memory under another name. `{c}` is what the cursor c points to.
ALIASES = {
    "g0": ["*q"],
    "g1": ["*q", "*(unsigned char *)q"],
    "m": ["*q"],
    "*q": ["g0", "g1", "s->len", "p[1]", "p[0]", "r[1].x", "{t}.x", "{c}"],
    "s0.len": ["*q", "s->len"],
    "s1.pos": ["s->pos"],
    "s->len": ["*q", "s0.len", "s1.len"],
    "s->word": ["s->low"],
    "ga[1]": ["*q", "p[0]", "p[1]", "{c}", "{d}", "{b}"],
    "p[0]": ["*q", "ga[0]", "ga[1]", "s->buf[0]", "{c}", "{d}", "{b}"],
    "pa[1].x": ["*q", "r->x", "r[1].x", "{t}.x"],
    "r->y": ["*q", "pa[1].y", "pb[0].y", "{t}.y"],
}


@dataclass
class Scope:
    """What one function's statements may use."""
    numbers: list[str]
    memory: list[str]
    arrays: list[str] = field(default_factory=list)
    cursors: dict[str, str] = field(default_factory=dict)  # The array that each one walks.
    wide: set[str] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)


class Generator:
    def __init__(self, seed: int, side_entries: float = 0.25) -> None:
        """`side_entries` is the share of loops that a goto leads into."""
        self.random = random.Random(seed)
        self.side_entries = side_entries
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

    def target(self, cursor: str) -> str:
        return f"DEREF({cursor}, {self.scope.cursors[cursor]})"

    def moved(self, *cursors: str) -> str:
        return " ".join(f"MOVED({cursor}, {self.scope.cursors[cursor]})" for cursor in cursors)

    def index(self, counter: str = "") -> str:
        change = self.one_of("", "", "", " + 1", " - 1", " & 7", " & 7", " % 12u", " / 2")
        return f"INDEX({counter or self.variable()}{change})"

    def record(self, counter: str = "") -> str:
        """An element of an array of structs."""
        return self.target("t") if self.chance(0.3) else f"{self.one_of('r', 'r', 'pa')}[{self.index(counter)}]"

    def int_element(self, counter: str = "") -> str:
        if self.chance(0.3):
            return self.target(self.one_of("c", "c", "d"))
        if self.chance(0.3):
            return f"{self.record(counter)}.{self.one_of('x', 'x', 'y')}"
        return f"{self.one_of(*self.scope.arrays)}[{self.index(counter)}]"

    def element(self, counter: str = "") -> str:
        if not self.scope.arrays:
            return self.variable()
        return f"{self.record(counter)}.{self.one_of(*FIELDS)}" if self.chance(0.15) else self.int_element(counter)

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
            cursor, base = self.random.choice(list(self.scope.cursors.items()))
            value = self.one_of(f"{cursor} - {base}", f"c - {self.scope.cursors['c']}", "e - c", element,
                                f"r[{self.probes % 4}].x")
        return self.probe_of(value)

    def probe_of(self, value: str) -> str:
        self.probes += 1
        return f"\nPROBE {self.probes} {value}\n"

    def helper_call(self) -> str:
        if not self.helpers:
            return f"{self.step()};"
        pointers, record = ["q", "q", "&g1", "&s->len", "&s0.len", "&r->x"], "r"
        if self.scope.arrays:
            pointers += ["&m", f"&{self.int_element()}", f"&{self.int_element()}"]
            record = self.one_of("r", f"&{self.record()}")
        arguments = f"{self.atom()}, {self.one_of(*pointers)}, s, {record}"
        return f"{self.one_of(*self.scope.numbers)} = {self.one_of(*self.helpers)}({arguments});"

    def walk(self) -> str:
        """A statement that moves a cursor, and mostly goes through it too."""
        c, d, e, t, b = (f"POINTS({cursor}, {self.scope.cursors[cursor]})" for cursor in "cdetb")
        return self.one_of(
            f"c{self.one_of('++', '++', '--', ' += 2')}; {self.moved('c')}", f"{c} *c++ = {self.atom()};",
            f"{c} {self.one_of(*self.scope.numbers)} += *c++;", f"{c} {d} *d++ = *c++;", f"{d} (*d++)++;",
            f"e--; {e} *e = {self.atom()};", f"{t} t++->{self.one_of(*FIELDS)} = {self.atom()};",
            f"{b} *b++ = {self.atom()};")

    def element_statement(self) -> str:
        """A statement that takes the address of an element, or copies a whole one."""
        return self.one_of(
            f"q = &{self.int_element()};", f"q = &{self.int_element()};", f"{self.record()} = {self.record()};",
            f"swap(&{self.int_element()}, {self.one_of('q', '&' + self.int_element())});",
            f"shift(&{self.record()}, &{self.record()});")

    def simple_statement(self) -> str:
        kind = self.random.randrange(16 if self.scope.arrays else 12)
        if kind < 5:
            return f"{self.step()};"
        if kind < 8:
            return f"{self.variable()} = {self.expression()};"
        if kind < 10:
            return f"{self.element()} = {self.atom()};"
        if kind == 10:
            return self.helper_call()
        if kind == 11:
            return self.one_of("q = &g1;", "q = &s->len;", "s = &s0;", "*(unsigned char *)q = 1;", "s1 = s0;")
        return self.walk() if kind < 15 else self.element_statement()

    def result(self, value: str) -> str:
        return f"RESULT({value})" if self.scope.arrays else value

    def jump(self, in_loop: bool) -> str:
        jumps = ["break;", "break;", "continue;"] * in_loop + [f"return {self.result(self.variable())};"]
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
        bound, base = self.one_of("n", "n", self.atom()), self.scope.cursors["c"]
        return self.random.choice([
            (f"{i} = 0", f"{i} < {bound}", f"{i}++"),
            (f"{i} = {self.atom()}", f"{i} {self.one_of('<', '<=', '!=')} {bound}", f"{i}++"),
            ("", f"{i} {self.one_of('<', '<=')} {bound}", f"{i} += {self.one_of('1', '2', '3')}"),
            (f"{i} = {bound}", f"{i} {self.one_of('>', '>=', '!=')} 0", f"{i}--"),
            (f"{i} = {bound}", f"{i}-- > 0", ""),
            ("", f"{i} > 0", f"{i} {self.one_of('>>= 1', '/= 3', '-= 2')}"),
            (f"c = {base}", f"c {self.one_of('<', '!=')} {base} + INDEX(n)", "c++"),
            (f"{i} = 0", f"{i} < {bound} && {self.comparison()}", f"{i}++, {self.step()}"),
            (f"c = {base}, e = c + INDEX(n)", "c < e", self.one_of("c++", "e--", "c++, e--")),
            (f"c = {base}, d = {self.scope.cursors['d']}", "c < e", "c++, d++"),
            ("t = r", f"t {self.one_of('<', '!=')} r + INDEX(n)", "t++"),
        ])

    def side_entry(self, label: str) -> str:
        leap = f"if ({self.comparison()}) {{ {self.one_of('', self.step())}; goto {label}; }}"
        return f"if ({self.comparison()}) {{ {leap} }}" if self.chance(0.5) else leap

    def loop(self, depth: int) -> str:
        counter = self.one_of("i", "j", self.variable())
        start, test, step = self.loop_header(counter)
        moved = self.moved(*(cursor for cursor in self.scope.cursors if re.search(rf"\b{cursor}\b", step)))
        body = f"TICK {moved} {self.probe() if self.chance(0.5) else ''}{self.statements(depth, True)}"
        if self.chance(0.5):
            body += self.risky_statement(counter)
        before = f"{start};"
        if self.chance(self.side_entries):
            self.labels += 1
            label = f"side{self.labels}"
            self.scope.labels.append(label)
            before += "\n" + self.side_entry(label)
            body += f"\n{label}: {self.simple_statement()}"
        if self.chance(0.15):
            # Without a statement of its own, the loop would share its head with one that begins its body.
            return f"{before}\nENTER do {{ HEAD laps++;\n{body}\n{step};\n}} while ({test}); {moved}{self.probe()}"
        return f"{before}\nENTER for (; HEAD {test}; {step}) {{\n{body}\n}} {moved}{self.probe()}"

    def aliased_loop(self) -> str:
        """A place counts the iterations, unless a store or a call changes it under another name."""
        place = self.one_of(*ALIASES)
        alias = self.one_of(*ALIASES[place]).format_map({cursor: self.target(cursor) for cursor in self.scope.cursors})
        aim = f"if ({self.comparison()}) q = &{place};" if "q" in alias and self.chance(0.6) else ""
        change = self.one_of(f"{alias} = {self.constant()};", f"({alias})++;", self.helper_call())
        guard = self.one_of("", f"if ({self.comparison()}) ")
        probe = self.probe_of(f"(long long)({place}) - turn")
        return (f"{aim}\n{place} = {self.one_of('0', '1', '5')};\n"
                f"ENTER for (turn = 0; HEAD turn < {self.one_of('4', '(n & 7)')}; turn++) {{\n"
                f"TICK {probe}({place})++;\n{guard}{change}\n}}")

    def some_memory(self, *own: str) -> list[str]:
        return self.random.sample([*GLOBALS, "*q", "*q", "s->len", "s->len", "s->pos", "s->bits", "s->word", "s->low",
                                   "r->x", "r->y", *own], 3)

    def helper(self, name: str) -> str:
        self.scope = Scope(["x"], [f"({place})" for place in self.some_memory()])
        body = self.statements(1, False)
        self.helpers.append(name)
        return f"static {self.one_of(*TYPES)} {name}({self.one_of(*TYPES)} x, int *q, struct S *s, struct P *r) {{\n" \
               f"{body}\nreturn {self.expression()};\n}}\n"

    def worker(self, name: str) -> str:
        types = {variable: self.one_of(*TYPES) for variable in ("n", "k", "i", "j")}
        memory = [f"({place})" for place in self.some_memory("m")]
        arrays = self.random.sample(["p", "p", "a", "ga", "gb", "s->buf"], 2)
        base = self.one_of("p", "p", "a", "ga")
        cursors = {"c": base, "e": base, "d": self.one_of("p", "ga"), "t": "r", "b": "(unsigned char *)p"}
        self.scope = Scope(list(types), memory, arrays, cursors,
                           {variable for variable, spelling in types.items() if "long" in spelling})
        parts = [self.loop(self.random.randint(0, 2)) for _ in range(self.random.randint(1, 2))]
        parts.insert(self.random.randrange(len(parts)), self.statement(1, False))
        if self.chance(0.4):
            parts.insert(self.random.randrange(len(parts)), self.aliased_loop())
        body = "\n".join(parts)
        if self.scope.labels:  # A loop with a second way in has no one head that a trace could show.
            body = body.replace("ENTER ", "").replace("HEAD ", "")
        return (f"long {name}({types['n']} n, {types['k']} k, int *p, int *q, struct S *s, struct P *r) {{\n"
                f"{types['i']} i = {self.constant()}; {types['j']} j = {self.one_of('0', 'n', 'k')};\n"
                f"int m = 1, turn = 0, a[LENGTH] = {{0}}, *c = {base}, *e = c + 8, *d = {cursors['d']};\n"
                f"unsigned laps = 0; struct P *t = r; unsigned char *b = {cursors['b']};\n"
                f"START\n{body}\nreturn RESULT((unsigned long)i + j + k + m + a[1]);\n}}\n")

    def call(self, worker: int) -> str:
        arguments = [self.constant(), self.constant(), self.one_of("ga", "ga + 1", "gb", "s0.buf"),
                     self.one_of("&g0", "&g1", "&ga[1]", "&gb[0]", "&s0.len", "&s1.len", "&pa[1].x", "&pa[0].y"),
                     self.one_of("&s0", "&s1"), self.one_of("pa", "pa + 1", "pb")]
        return f"work{worker}({', '.join(arguments)})"

    def functions(self, workers: int) -> str:
        helpers = "".join(self.helper(f"help{number}") for number in range(2))
        return PRELUDE + helpers + "".join(self.worker(f"work{number}") for number in range(workers))

    def program(self, workers: int, calls: int) -> str:
        text = self.functions(workers) + "int main(void) {\npick = chosen_assert();\n"
        for number in range(workers * calls):
            text += f"CALL {number} total = total * 31 + {self.call(number % workers)}\n"
        text += 'printf("%lu %d %d %d %d %d\\n", total, g0, g1, ga[1], s0.len, pa[1].x);\n'
        return text + "END\nreturn 0;\n}\n"

    def traced_program(self, workers: int, calls: int) -> str:
        """Plain C with no probes, in which each call is made by a function with no inputs."""
        numbers = range(workers * calls)
        text = re.sub(r"^PROBE .*\n", "", self.functions(workers), flags=re.MULTILINE) + RESET
        text += "".join(CLOSED.format(number=number, call=self.call(number % workers)) for number in numbers)
        return text + "int main(void) {\n" + "".join(f"CLOSED(run{number});\n" for number in numbers) + "}\n"

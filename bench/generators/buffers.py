"""Random C programs over heap and stack buffers, strings and growing vectors. About half have one planted fault.

A program is a public function `run#(x, y)`, which makes buffers and views of them, and works on those in place or
through helpers. Its steps are in buffer_steps.py. The text has one statement on a line, and braces round every body
that has a line of its own, so that a traced copy can note the line before it runs.
"""
import random
import re
from dataclasses import dataclass

from generators import buffer_steps as steps

HEADER = "".join(f"#include <{name}.h>\n" for name in ("alloca", "stdint", "stdio", "stdlib", "string", "unistd"))
HEADER += "int input(void);\n"
FAULT = re.compile("«(.*?)»")
CHOICE = re.compile("‹(.*?)›")
SIZES = ["(x & 7) + 1", "(unsigned)y % 12 + 1", "x < 1 ? 1 : x > 12 ? 12 : x", "y > 0 && y < 10 ? y : 3", "4", "9"]


@dataclass(frozen=True)
class Program:
    seed: int
    text: str
    fault: str  # what was planted, or nothing
    has_aliases: bool  # whether a helper may get two buffers that overlap
    outside_calls: list[str]  # statements that call the public helpers with any arguments, in accesses.h's terms


@dataclass(frozen=True)
class Buffer:
    pointer: str
    count: str


def substitute(text: str, **names: str) -> str:
    return re.sub(rf"(?<![\w'])({'|'.join(names)})(?![\w'])", lambda match: names[match[0]], text)


class Generator:
    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = random.Random(seed)
        self.body: list[str] = []
        self.helpers: list[str] = []
        self.outside_calls: list[str] = []
        self.buffers: list[Buffer] = []
        self.has_aliases = False
        self.step = 0

    def numbered(self, text: str) -> str:
        self.step += 1
        return text.replace("@", str(self.step))

    def add_buffer(self, text: str) -> Buffer:
        self.body.append(self.numbered(text))
        self.buffers.append(Buffer(f"b{self.step}", f"n{self.step}"))
        return self.buffers[-1]

    def allocate(self) -> Buffer:
        allocation = self.random.choice(steps.ALLOCATIONS)
        return self.add_buffer(f"N n@ = {self.random.choice(SIZES)};\n{allocation}")

    def fill(self, buffer: Buffer) -> None:
        self.body.append(substitute("for (N i = 0; i < L; i++) {\nP[i] = input();\n}",
                                    P=buffer.pointer, L=buffer.count))

    def view(self, one: Buffer, other: Buffer) -> Buffer:
        self.has_aliases = True
        text = self.random.choice(steps.VIEWS)
        return self.add_buffer(substitute(text, P=one.pointer, L=one.count, Q=other.pointer, M=other.count))

    def add_helper(self, name: str, parameters: str, body: str, outside_arguments: str) -> None:
        is_public = self.random.random() < 0.5
        self.helpers.append(f"{'' if is_public else 'static '}unsigned {name}({parameters}) {{\n{body}\n}}")
        if is_public:
            self.outside_calls.append(f"{name}({outside_arguments});")

    def apply(self, choices: list[str], one: Buffer, other: Buffer | None = None) -> None:
        """Adds a step, in place or as a helper, which gets a count, an end, a struct, or the pointer alone."""
        text = self.numbered(self.random.choice(choices))
        number = self.random.choice(["x", "y"])
        second = other or one
        if self.random.random() < 0.4:
            self.body.append(substitute(text, P=one.pointer, L=one.count, Q=second.pointer, M=second.count, K=number))
            return
        # Parameters, what opens the body, the arguments here, and those of an outside caller.
        forms = [("T *p, N n", "", f"{one.pointer}, {one.count}", "ANY_BUFFER(T), any_count()"),
                 ("T *p, T *end", "N n = end - p;\n", f"{one.pointer}, {one.pointer} + {one.count}", "p, p + n"),
                 ("struct slice# *s", "T *p = s->data;\nN n = s->count;\n",
                  f"&(struct slice#){{{one.pointer}, {one.count}}}", "&(struct slice#){ANY_BUFFER(T), any_count()}")]
        if not re.search(r"\bL\b", text):
            forms = [("T *p", "", one.pointer, "ANY_BUFFER(T)")]
        parameters, opening, arguments, outside = self.random.choice(forms)
        if other:
            parameters += ", T *q, N m"
            arguments += f", {other.pointer}, {other.count}"
            outside += ", ANY_BUFFER(T), any_count()"
        name = f"step{self.step}_#"
        body = substitute(text, P="p", L="n", Q="q", M="m", K="k").replace("return 0", "exit(0)")
        self.add_helper(name, f"{parameters}, int k", f"unsigned sum = 0;\n{opening}{body}\nreturn sum;",
                        f"{outside}, input()")
        self.body.append(f"sum += {name}({arguments}, {number});")

    def arrays(self) -> None:
        for _ in range(self.random.choice([1, 1, 2])):
            self.fill(self.allocate())
        if self.random.random() < 0.6:
            self.view(self.buffers[0], self.buffers[-1])
        for _ in range(self.random.choice([1, 1, 2])):
            if self.random.random() < 0.2:
                self.apply(steps.COPIES, self.buffers[-1], self.random.choice(self.buffers))
            else:
                self.apply(steps.READS + steps.WRITES, self.buffers[-1])

    def strings(self) -> None:
        whole = self.allocate()
        self.apply(steps.TERMINATIONS, whole)
        if self.random.random() < 0.25:
            self.apply(steps.OVERWRITES, whole, self.view(whole, whole))
        self.apply(steps.STRINGS, whole)

    def vector(self) -> None:
        self.helpers.append(steps.VECTOR)
        self.body.append(self.random.choice([
            "struct vector# whole, *v = &whole;",
            "struct vector# *v = malloc(«sizeof *v ~ sizeof v»);\nif («!v ~ 0») return 0;"]))
        self.body.append("if (!start#(v, x)) return 0;\nfor (int round = 0; round < y; round++) {\nint pick = input();")
        methods = [self.random.choice(steps.VECTOR_METHODS[:3]), *self.random.sample(steps.VECTOR_METHODS[3:], 1)]
        for number, method in enumerate(methods):
            name = f"method{number}_#"
            self.add_helper(name, "struct vector# *v, int k", f"{method}\nreturn 1;",
                            "&(struct vector#){ANY_BUFFER(T), any_count(), any_count()}, input()")
            self.body.append(f"if ((pick & 1) == {number} && !{name}(v, input())) return 0;")
        self.body.append("}")

    def choose(self, text: str) -> str:
        return CHOICE.sub(lambda match: str(self.random.choice(match[1].split(" ~ "))), text)

    def plant(self, text: str) -> tuple[str, str]:
        places = list(FAULT.finditer(text))
        fault = ""
        if places and self.random.random() < 0.55:
            place = self.random.choice(places)
            right, *wrongs = place[1].split(" ~ ")
            wrong = self.random.choice(wrongs)
            fault = f"`{wrong}` for `{right}`"
            text = text[:place.start()] + wrong + text[place.end():]
        return FAULT.sub(lambda match: match[1].split(" ~ ")[0], text), fault

    def program(self) -> Program:
        theme = self.random.choice([self.arrays] * 3 + [self.strings] * 3 + [self.vector])
        theme()
        text = "\n".join([*self.helpers, "unsigned run#(int x, int y) {", "unsigned sum = 0;", *self.body,
                          "return sum;", "}\n"])
        text = self.choose(text)
        text = "".join(self.choose(f"{support}\n") for name, support in steps.SUPPORT.items() if name in text) + text
        text = re.sub("LINK ", lambda _: self.random.choice(["static ", ""]), text)
        element = "char" if theme == self.strings else self.random.choice(["char", "unsigned char", "int", "short"])
        count = self.random.choice(["int", "size_t", "unsigned", "long"])

        def finish(part: str) -> str:
            return substitute(part, T=element, N=count).replace("#", str(self.seed))

        text, fault = self.plant(finish(text))
        calls = [finish(f"T *p = ANY_BUFFER(T); N n = p ? any_count() : 0; {call}") for call in self.outside_calls]
        return Program(self.seed, text, fault, self.has_aliases, calls)

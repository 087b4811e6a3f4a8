"""How C and Java spell the programs of call_graphs.py, and the drivers that their traced builds add.

The words in capitals are those of bench/include/calls.h and Calls.java.
"""
import re

from generators.call_graphs import CLIENT, STORE, Function, Program, Range, Spelling, Writer, need

CLASSES = ("Store", "Client")
STATICS = ["low#", "top#"]
RENEW = -1  # For a driver, the number of the function that gives `s` its first state.


def plain(text: str) -> str:
    return re.sub("«[^»]*»|[‹›]", "", text)


def traced(text: str) -> str:
    """It has the plain text's lines."""
    return re.sub("‹[^›]*›|[«»]", "", text)


def numbered(program: Program, lines: list[str]) -> str:
    return re.sub(r"(?<=\w)#", str(program.number), "\n".join(lines)) + "\n"


def public_functions(program: Program) -> list[Function]:
    return [function for function in program.functions if not function.is_private]


class C(Spelling):
    files = ("store.c", "client.c")
    number_types = ["int"] * 7 + ["unsigned", "long", "unsigned long", "signed char"]
    library: list[tuple[str, Range]] = [("abs({0} - 2)", (0, 2)), ("rand() % 5", (0, 4)), ("ffs({0})", (0, 2)),
                                        ('strlen("abc")', (3, 3)), ('strnlen("abcde", {0})', (0, 3))]
    has_exceptions = False
    HEAD = "".join(f"#include <{name}.h>\n" for name in ("assert", "stdlib", "string", "strings"))
    PUT = "static void put(int *place, int value) { for (int i = 0; i < 2; i++) *place = value; }\n"

    def fields(self, function: Function) -> list[tuple[str, str]]:
        return [(f"{box}->len#", f"{box}->cap#") for box in "sst" if function.has_boxes]

    def items(self, function: Function) -> list[str]:
        return ["s->items#", "t->items#"] * function.has_boxes

    def watched(self, function: Function) -> list[str]:
        places = [f"{box}{part}" for box in "st" for part in ("", "->len#", "->cap#")]
        return ["x", "y", *STATICS, *places * function.has_boxes]

    def call(self, caller: Function, callee: Function, numbers: str, boxes: list[str]) -> str:
        objects = "".join(", &fresh" if box == "fresh" else f", {box}" for box in boxes) * callee.has_boxes
        return f"{callee.name}({numbers}{objects})"

    def oddities(self, writer: Writer) -> list[str]:
        large = writer.chance.choice(writer.pairs)[1]
        size = writer.program.size
        callee = writer.chance.choice([one for one in writer.program.functions if one.file == writer.function.file])
        through_pointer = self.call(writer.function, callee, "y, 0", ["fresh", "fresh"]).replace(callee.name, "hook")
        statements = [f"put(&{large}, {size + writer.slip()});", f"if (y == 5) put(&{large}, x);",
                      f"if (y == 4) {{ __typeof__({callee.name}) *volatile hook = {callee.name}; {through_pointer}; }}",
                      f"fresh.cap# = {writer.pick('1', 'y')};"]
        return statements + ["*s = *t;", "memset(s, 0, sizeof *s);", "*t = fresh;"] * writer.function.has_boxes

    def header(self, function: Function) -> str:
        boxes = ", struct box# *s, struct box# *t" * function.has_boxes
        return f"{'static ' * function.is_private}int {function.name}({function.x_type} x, {function.y_type} y{boxes})"

    def definition(self, function: Function) -> list[str]:
        state = ", ".join(f"(__int128) (long) {name}" if name in "st" else name for name in self.watched(function))
        body = "\n".join(function.body).replace("LEAVE(", f"LEAVE(STATE({state}), ")
        fresh = " struct box# fresh = {0, 1};" * ("fresh" in body)
        return [f"{self.header(function)} {{ «ENTER(STATE({state})); »int sum = 0;{fresh}", body, "}"]

    def driver(self, program: Program) -> str:
        calls = "".join(f"if (which == {i}) {function.name}(x, y{', s, t' * function.has_boxes}); "
                        for i, function in enumerate(public_functions(program)))
        return ("«void reset_store#(void), reset_client#(void), open#(struct box# *); "
                "static void reset#(void) { reset_store#(); reset_client#(); } "
                f"static void call#(int which, long x, long y, void *s, void *t) {{ {calls}"
                f"if (which == {RENEW}) open#(s); }} "
                f"DRIVE(drive#, {program.number}, reset#, call#, {len(public_functions(program))})»")

    def part(self, program: Program, file: int) -> str:
        room = program.size + 1
        own = [function for function in program.functions if function.file == file]
        declared = [function for function in program.functions if function in own or not function.is_private]
        lines = [f"struct box# {{ int len#, cap#, items#[{room}], end#; }};",
                 f"static int low#, top# = {file + 1}, cells#[{room}];",
                 f"static const int table#[] = {{{str(program.table)[1:-1]}}};",
                 *(f"{self.header(function)};" for function in declared),
                 *(line for function in own for line in self.definition(function)),
                 f"«void reset_{CLASSES[file].lower()}#(void) {{ low# = 0; top# = {file + 1}; }}»"]
        lines.append(self.driver(program) if file == CLIENT else
                     "void open#(struct box# *s) { s->len# = 0; s->cap# = 1; }")
        return numbered(program, lines)

    def texts(self, programs: list[Program]) -> list[str]:
        return [self.HEAD + self.PUT + "".join(self.part(program, file) for program in programs)
                for file in (STORE, CLIENT)]


class Java(Spelling):
    """A function of the store that has objects is a method of `s`."""
    files = ("Stores.java", "Clients.java")
    number_types = ["int"]
    library: list[tuple[str, Range]] = [
        ("Math.abs({0} - 2)", (0, 2)), ("Math.floorMod(y, 5)", (0, 4)), ("Math.min({0}, 2)", (0, 2)),
        ("Integer.signum(y)", (-1, 1)), ('"abc".indexOf(y)', (-1, 2)), ("Integer.bitCount({0})", (0, 2))]
    has_exceptions = True

    def is_method(self, function: Function) -> bool:
        return function.has_boxes and function.file == STORE

    def fields(self, function: Function) -> list[tuple[str, str]]:
        return [(f"{box}.len", f"{box}.cap") for box in ("this", "this", "t") if self.is_method(function)]

    def items(self, function: Function) -> list[str]:
        return ["this.items", "t.items"] * self.is_method(function)

    def watched(self, function: Function) -> list[str]:
        boxes = ["this" if function.file == STORE else "s", "t"] * function.has_boxes
        parts = ("", ".len", ".cap", ".items", ".items.length", ".list", ".list.size()")
        statics = [f"{owner}#.{name}" for owner in CLASSES for name in STATICS]
        return ["x", "y", *statics, *(box + part for box in boxes for part in parts)]

    def call(self, caller: Function, callee: Function, numbers: str, boxes: list[str]) -> str:
        names = {"s": "this" if caller.file == STORE else "s", "t": "t", "fresh": "new Store#()"}
        first, second = (names[box] for box in boxes)
        if self.is_method(callee):
            return f"{first}.{callee.name}({numbers}, {second})"
        objects = f", {first}, {second}" * callee.has_boxes
        return f"{CLASSES[callee.file]}#.{callee.name}({numbers}{objects})"

    def oddities(self, writer: Writer) -> list[str]:
        place = writer.pick(*writer.places)
        throw = "throw new IllegalStateException();"
        statements = [f"if (y == 2) {throw}", f"{place} += 50; if (y == 2) {throw} {place} -= 50;"]
        if not self.is_method(writer.function):
            return statements
        size, other, then = writer.fresh(), writer.pick("this", "t"), writer.pick("size()", "add(y)")
        grows = writer.claim(f"this.list.size() {writer.pick('==', '>=')} {size} + 1")
        has_index = need("index", "this.len >= 0 && this.len < this.list.size()")
        return statements + [
            f"int {size} = this.list.size(); this.list.add(x); {other}.list.{then};\n{grows}",
            f"{other}.list.clear();", f"if (this.len < {other}.list.size()) {{ {has_index}this.list.get(this.len); }}"]

    def definition(self, function: Function) -> list[str]:
        boxes = ", Store# t" if self.is_method(function) else ", Store# s, Store# t" * function.has_boxes
        modifiers = ("private " if function.is_private else "public ") + "static " * (not self.is_method(function))
        state = f"Calls.state({', '.join(self.watched(function))})"
        body = "\n".join(function.body).replace("LEAVE(", f"Calls.leave(entry, {state}, ")
        body = body.replace("NEED(", "Calls.need(entry, ").replace("BURN(", "Calls.burn(")
        entry = f'«String entry = Calls.enter("{self.files[function.file]} {function.name}", {state}); »'
        return [f"{modifiers}int {function.name}(int x, int y{boxes}) {{ {entry}int sum = 0;", body, "}"]

    def driver(self, program: Program) -> str:
        outsider = Function("", CLIENT, False, True, (0, 0), (0, 0))
        calls = "".join(f"if (which == {i}) {self.call(outsider, function, 'x, y', ['s', 't'])}; "
                        for i, function in enumerate(public_functions(program)))
        return ("«public static class Driver implements Calls.Driver { Store#[] boxes; "
                "public int reset() { Store#.low# = Client#.low# = 0; Store#.top# = 1; Client#.top# = 2; "
                f"boxes = new Store#[] {{new Store#(), new Store#()}}; return {len(public_functions(program))}; }} "
                "public void call(int which, int x, int y, int first, int second) { "
                f"Store# s = boxes[first], t = boxes[second]; {calls}"
                f"if (which == {RENEW}) boxes[first] = new Store#(); }} }}»")

    def part(self, program: Program, file: int) -> str:
        room = program.size + 1
        own = [function for function in program.functions if function.file == file]
        store = ["‹private ›int len, cap = 1;", f"‹private ›final int[] items = new int[{room}];",
                 "‹private ›final java.util.List<Integer> list = new java.util.ArrayList<>();"]
        return numbered(program, [
            f"final class {CLASSES[file]}# {{", f"‹private ›static int low#, top# = {file + 1};",
            f"private static final int[] cells# = new int[{room}], table# = {{{str(program.table)[1:-1]}}};",
            *(store if file == STORE else [self.driver(program)]),
            *(line for function in own for line in self.definition(function)), "}"])

    def texts(self, programs: list[Program]) -> list[str]:
        return ["".join(self.part(program, file) for program in programs) for file in (STORE, CLIENT)]

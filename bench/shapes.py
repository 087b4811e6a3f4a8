"""C programs of a given size, for bench/scaling: many loops, and single functions that are long in one way each."""
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Shape:
    generate: Callable[[int], str]
    sizes: tuple[int, ...]


def lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(number) + "\n" for number in range(count))


def loop(number: int) -> str:
    """One of three kinds. Each has constants of its own, so that the cache cannot serve one for another."""
    return [
        f"for (i = 0, j = 0; i < n; i++) if (text[i] != {number % 90 + number // 90 * 256}) out[j++] = i;\nsum += j;\n",
        f"for (i = 0, j = n; i < j; i++, j--) sum += text[i] ^ {number};\n",
        f"for (i = {number}, j = 0; i < n; i += 2, j++) table[j & 63] += text[i];\n",
    ][number % 3]


def function(name: str, body: str) -> str:
    return (f"unsigned {name}(const int *text, int *out, int n) {{\nunsigned sum = 0;\nint i, j;\n"
            f"{body}return sum;\n}}\n")


def separate_functions(count: int) -> str:
    return "".join(function(f"f{i}", loop(i)) for i in range(count))


def calling_functions(count: int) -> str:
    return function("f0", loop(0)) + "".join(
        "static " * (i < count - 1) + function(f"f{i}", loop(i) + f"sum += f{i - 1}(text, out, n - 1);\n")
        for i in range(1, count))


def loops_in_a_row(count: int) -> str:
    return function("f", "".join(loop(i) for i in range(count)))


def loops_in_a_switch(count: int) -> str:
    cases = "".join(f"case {i}: {loop(i)} break;\n" for i in range(count))
    return function("f", f"for (int at = 0; at < n; at++) switch (text[at]) {{\n{cases}}}\n")


def nested_loops(count: int) -> str:
    return function("f", "".join(f"for (int i{i} = 0; i{i} < n; i{i}++)\n" for i in range(count)) + "sum++;\n")


def long_function(before: str, body: str) -> str:
    """It ends in a loop with an index, since the engine passes over a function that has nothing to prove."""
    return (f"#include <assert.h>\nint t[256];\n{before}int f(int x, int n) {{\n{body}"
            "for (int i = 0; i < n && i < 256; i++) x ^= t[i];\nreturn x;\n}\n")


def lookups(count: int) -> str:
    return long_function("", lines(count, lambda k: f"x += t[(x + {k}) & 255];"))


def fields(count: int) -> str:
    return ("struct S {\n" + lines(count, lambda k: f"int g{k};") + "};\nvoid f(struct S *a, struct S *b) {\n"
            + lines(count, lambda k: f"a->g{k} = b->g{k};") + "}\n")


def array_loops(count: int) -> str:
    return ("int a[100];\nvoid f(int n) {\n"
            + lines(count, lambda k: f"for (int i = 0; i < n && i < 100; i++) a[i] += {k};") + "}\n")


def cases(count: int) -> str:
    return long_function("", "switch (n) {\n" + lines(count, lambda k: f"case {k}: x += t[(x + {k}) & 255]; break;")
                         + "}\n")


def else_ifs(count: int) -> str:
    return long_function("", lines(count, lambda k: f"if (n == {3 * k}) x += t[{k % 256}]; else") + "x = 0;\n")


def ifs(count: int) -> str:
    return long_function("", lines(count, lambda k: f"if (t[{k % 256}] > n) x += {k};"))


def returns(count: int) -> str:
    return long_function("", lines(count, lambda k: f"if (t[(x + {k}) & 255] == n) return {k};"))


def outside_calls(count: int) -> str:
    return long_function("int g(int);\n", lines(count, lambda k: f"x = g(x + t[{k % 256}]);"))


def inlined_calls(count: int) -> str:
    return long_function("static int g(int x) { return x > 9 ? x - 9 : x + 1; }\n",
                         lines(count, lambda k: f"x = g(x ^ {k});"))


def local_variables(count: int) -> str:
    return long_function("", lines(count, lambda k: f"int v{k} = x ^ {k}; if (v{k} > n) x = t[v{k} & 255];"))


def global_variables(count: int) -> str:
    return long_function("void g(void);\n" + lines(count, lambda k: f"int v{k};"),
                         lines(count, lambda k: f"v{k} = x + {k}; g();"))


def asserts(count: int) -> str:
    return long_function("", lines(count, lambda k: f"x = t[{k % 256}] % 100; assert(x < {100 + k});"))


def open_indexes(count: int) -> str:
    return long_function("", lines(count, lambda k: f"x = t[x + {k % 7}];"))


def fields_and_loop(count: int) -> str:
    return long_function("struct S {\n" + lines(count, lambda k: f"int g{k};") + "} *from, *to;\n",
                         "struct S *a = to, *b = from;\n" + lines(count, lambda k: f"a->g{k} = b->g{k};"))


def pointers(count: int) -> str:
    return long_function("int *g(int);\n", lines(count, lambda k: f"int *p{k} = g({k}); *p{k} = x;"))


def stores(count: int) -> str:
    return long_function("", lines(count, lambda k: f"t[(n + {k}) & 255] = t[(x + {k}) & 255] + 1;"))


def bounded_loops(count: int) -> str:
    return (f"int a[{count + 1}];\nvoid f(int n) {{\n"
            + lines(count, lambda k: f"for (int i = 0; i < n && i <= {k + 1}; i++) a[i] += {k};") + "}\n")


def interpreter(count: int) -> str:
    return long_function("", lines(count, lambda k: f"int v{k} = 0;")
                         + "for (int at = 0; at < n; at++) switch (t[at & 255]) {\n"
                         + lines(count, lambda k: f"case {k}: x = t[v{k}++]; break;") + "}\n")


def guarded_asserts(count: int) -> str:
    return long_function("", "if (n > 0) {\n"
                         + lines(count, lambda k: f"if (t[{k % 256}] > n) x++; assert(x != {-k - 1});") + "}\n")


def hash_rounds(count: int) -> str:
    return long_function("", "unsigned a = x, b = n;\n"
                         + lines(count, lambda k: f"a += (b ^ {k}) + t[a % 256]; b = (b << 5 | b >> 27) + a;")
                         + "x = a;\n")


MANY_LOOPS = {
    "functions": Shape(separate_functions, (30, 300)),
    "calls": Shape(calling_functions, (30, 300)),
    "row": Shape(loops_in_a_row, (3, 30, 300)),
    "switch": Shape(loops_in_a_switch, (3, 30, 300)),
    "nest": Shape(nested_loops, (3, 30)),
}

LONG_FUNCTIONS = {
    "lookups": Shape(lookups, (500, 5000)),
    "fields": Shape(fields, (1000, 10000)),
    "loops": Shape(array_loops, (99, 990)),
    "cases": Shape(cases, (500, 5000)),
    "else-ifs": Shape(else_ifs, (500, 5000)),
    "ifs": Shape(ifs, (500, 5000)),
    "returns": Shape(returns, (500, 5000)),
    "outside": Shape(outside_calls, (500, 5000)),
    "inlined": Shape(inlined_calls, (500, 5000)),
    "locals": Shape(local_variables, (500, 5000)),
    "globals": Shape(global_variables, (500, 5000)),
    "asserts": Shape(asserts, (500, 5000)),
    "indexes": Shape(open_indexes, (500, 5000)),
    "copies": Shape(fields_and_loop, (1000, 10000)),
    "pointers": Shape(pointers, (500, 5000)),
    "stores": Shape(stores, (500, 5000)),
    "bounds": Shape(bounded_loops, (99, 990)),
    "machine": Shape(interpreter, (200, 2000)),
    "guarded": Shape(guarded_asserts, (300, 3000)),
    "rounds": Shape(hash_rounds, (100, 1000)),
}

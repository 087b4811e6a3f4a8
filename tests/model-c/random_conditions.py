#!/usr/bin/env python3
"""Writes a C program with random conditions, to compare a compiled check with GCC's own reading of its text.

    random_conditions.py SEED COUNT

program.c has one function for each condition, and rules.json is a model that suggests it there. Built with -DORACLE
and the undefined-behaviour sanitizer's traps, the program evaluates each text itself, and prints the calls in which it
is defined and false. Those are exactly the calls in which the check must fail.
"""
import json
import random
import sys

TYPES = {"c": "signed char", "h": "unsigned short", "i": "int", "j": "int", "u": "unsigned", "w": "long long",
         "z": "unsigned long long"}
CONSTANTS = ["0", "1", "2", "3", "7", "31", "32", "255", "'a'", "1u", "5L", "2147483647", "0x80000000", "2147483648"]
VALUES = ["0", "1", "-1", "2", "5", "-7", "31", "32", "200", "2147483647", "-2147483647 - 1", "0x7fffffffffffffff"]
COMPARISONS = ["==", "!=", "<", "<=", ">", ">="]
CALLS = 6

HARNESS = r"""
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
static sigjmp_buf undefined;
static void leave(int number) { siglongjmp(undefined, number); }
volatile long long sink;
/* Keeps GCC from folding an undefined step away. */
#define V(x) ({ volatile __auto_type v = (x); v; })
"""


def number(depth: int) -> tuple[str, str]:
    """The text, and the same for the oracle."""
    kind = random.random()
    if depth == 0 or kind < 0.15:
        leaf = random.choice(list(TYPES) if random.random() < 0.75 else CONSTANTS)
        return leaf, f"V({leaf})"
    parts = [number(depth - 1) for _ in range(3)]
    if kind < 0.3:
        form = random.choice(["-", "~", "!", "(unsigned char)", "(short)", "(unsigned)", "(long long)"]) + "({0})"
    elif kind < 0.38:
        form = "({0}) ? ({1}) : ({2})"
    else:
        form = "({0}) " + random.choice("+ - * / % & | ^ << >> && || + - == !=".split()) + " ({1})"
    return form.format(*(part[0] for part in parts)), "V(" + form.format(*(part[1] for part in parts)) + ")"


def main() -> None:
    random.seed(int(sys.argv[1]))
    parameters = ", ".join(f"{kind} {name}" for name, kind in TYPES.items())
    functions, calls, rules = [], [], []
    for index in range(int(sys.argv[2])):
        left, right, mark = number(2), number(1), random.choice(COMPARISONS)
        text = f"({left[0]}) {mark} ({right[0]})"
        for call in range(CALLS):
            name = f"f{index}_{call}"
            functions.append(f"#ifdef ORACLE\nvoid {name}({parameters}) {{ if (!({left[1]} {mark} {right[1]})) "
                             f"puts(\"{name}\"); }}\n#else\nvoid {name}({parameters}) {{ sink = {index}; }}\n#endif")
            arguments = ", ".join(random.choice(VALUES) for _ in TYPES)
            calls.append(f"    if (!sigsetjmp(undefined, 1)) {name}({arguments});")
        rules.append({"when": f"void f{index}_", "unless": "rejected",
                      "content": {"assertions": [{"slot": 0, "condition": text}]}})
    with open("program.c", "w") as program:
        print(HARNESS, *functions, "int main(void) {\n    signal(SIGILL, leave);\n    signal(SIGTRAP, leave);", *calls,
              "}", sep="\n", file=program)
    with open("rules.json", "w") as script:
        json.dump(rules + [{"content": {"assertions": []}}], script)


main()

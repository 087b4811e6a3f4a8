#!/usr/bin/env python3
"""Prints a C program that holds each row of a table of contracts against the real C library.

Usage: libc_rows.py TABLE. The program is built with trials.c, which makes the arguments and watches memory.
"""

import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator

# The C that makes an argument, by its parameter's name. A digit at the end of a name only tells two apart.
ARGUMENTS = {
    "s": "some_string()",
    "t": "some_string()",
    "block": "some_block()",
    "other": "some_block()",
    "buffer": "some_buffer()",
    "n": "(size_t)below(33)",
    "size": "(size_t)below(5)",
    "room": "(size_t)(32 + below(64))",
    "limit": "below(4) ? (size_t)below(33) : SIZE_MAX - (size_t)below(3)",
    "amount": "below(4) ? (size_t)below(300) : SIZE_MAX / (size_t)(1 + below(3))",
    "alignment": "(size_t)8 << below(4)",
    "allocated": "below(4) ? malloc(below(300)) : NULL",
    "c": "some_letter()",
    "i": "(int)some_bits(31) * (below(2) ? 1 : -1)",
    "l": "(long)some_bits(63) * (below(2) ? 1 : -1)",
    "u": "(unsigned)some_bits(32)",
    "ul": "(unsigned long)some_bits(64)",
    "x": "some_real()",
    "y": "some_real()",
    "base": "(int[]){0, 2, 10, 16, 36, 99}[below(6)]",
    "end": "below(3) ? (char **)zeros(sizeof(char *)) : NULL",
    "seconds": "below(3) ? (time_t *)zeros(sizeof(time_t)) : NULL",
    "zone": "below(3) ? zeros(sizeof(struct timezone)) : NULL",
    "pointer": "zeros(sizeof(void *))",
    "line": "zeros(sizeof(char *))",
    "capacity": "zeros(sizeof(size_t))",
    "exponent": "zeros(sizeof(int))",
    "whole": "zeros(sizeof(double))",
    "seed": "some_block()",
    "ends": "some_buffer()",
    "status": "zeros(sizeof(struct stat))",
    "position": "zeros(sizeof(fpos_t))",
    "moment": "zeros(sizeof(struct timespec))",
    "date": "gmtime_r(&(time_t){below(1 << 30)}, zeros(sizeof(struct tm)))",
    "pattern": 'text_of(ONE_OF("", "%Y", "%c", "%A %B", "%p"))',
    "clock": "(int[]){CLOCK_REALTIME, CLOCK_MONOTONIC, 9999}[below(3)]",
    "stream": "some_stream()",
    "fd": "some_descriptor()",
    "folder": "AT_FDCWD",
    "path": "some_path()",
    "template": 'text_of(ONE_OF("newXXXXXX", "new", "missing/XXXXXX"))',
    "how": 'text_of(ONE_OF("r", "w", "a+", "r+", "?"))',
    "flags": "(int[]){O_RDONLY, O_WRONLY | O_CREAT, O_RDWR | O_CREAT | O_EXCL}[below(3)]",
    "mode": "(mode_t)(0700 | below(0100))",
    "permission": "below(8)",
    "offset": "(long)below(200) - 20",
    "whence": "below(4)",
    "buffering": "(int[]){_IOFBF, _IOLBF, _IONBF, 99}[below(4)]",
    "conversion": "'Y'",
    "handler": "NULL",
    "functions": "(cookie_io_functions_t){0}",
    "format": "some_print_format()",
    "list": "list",
}

# The format, and the further arguments, of a row with `...`. A call may have more of them than its format needs.
FURTHER = {
    "printf": ("some_print_format()", ["(int)some_bits(32)", "some_string()", "zeros(sizeof(int))"]),
    "scanf": ("some_scan_format()", ["some_buffer()", "some_buffer()"]),
    None: (None, ["0700"]),
}

# Nothing here watches what a function reads, so `reads`, `uses` and `apart` are taken on trust. The campaign under ASan
# tries those, and how much `prints` writes.
MEMORY_CLAUSES = ("reads", "uses", "apart", "points", "prints", "fills", "copies", "leaves", "allocates")

# Under these names, glibc's headers give an older or a newer function than the one that the row means.
UNDECLARED = re.compile(r"__isoc\d\d_(\w+)")


@dataclass
class Row:
    line: int
    names: list[str]
    parameters: list[str]
    has_rest: bool
    clauses: list[tuple[str, str]]

    def all(self, word: str) -> list[str]:
        return [rest for first, rest in self.clauses if first == word]


def entries(text: str) -> Iterator[tuple[int, str]]:
    text = re.sub(r"#.*", "", text)
    for entry in re.finditer(r"^\S.*(?:\n[ \t].*)*", text, re.MULTILINE):
        yield text.count("\n", 0, entry.start()) + 1, " ".join(entry.group().split())


def read_row(line: int, entry: str) -> Row:
    parts = re.fullmatch(r"([\w ]+)\((.*?)\):(.*)", entry)
    if not parts:
        sys.exit(f"line {line}: this test cannot read the row")
    parameters = re.findall(r"\w+", parts[2])
    clauses = [clause.strip().partition(" ")[::2] for clause in parts[3].split(";") if clause.strip()]
    for word, _ in clauses:
        if word not in ("writes", "ensures", "returns", "format", "input", "feeds", "lends", *MEMORY_CLAUSES):
            sys.exit(f"line {line}: this test cannot check `{word}`")
    return Row(line, parts[1].split(), parameters, "..." in parts[2], clauses)


def in_c(expression: str, row: Row) -> str:
    """A contract's numbers are exact, so its names stand for 128-bit copies."""
    if "==>" in expression:
        premise, conclusion = expression.split("==>", 1)
        return f"(!{in_c(premise, row)} || {in_c(conclusion, row)})"

    def translate(token: re.Match[str]) -> str:
        name = token[1].lstrip("\\")
        if token[1] not in row.parameters + ["\\result", "\\rest"]:
            return "0" if name == "NULL" else token[0]
        return f"(Exact)strlen((char *)(uintptr_t)exact_{name})" if token[2] else f"exact_{name}"

    return "(" + re.sub(r"('.'|\\?\w+)(\.strlen)?", translate, expression) + ")"


def declare_arguments(row: Row) -> tuple[list[str], list[str]]:
    """Gives the statements that make them, and their names."""
    kind = (row.all("format") or [None])[0]
    format_maker, further = FURTHER[kind] if row.has_rest else (None, [])
    statements = [f"Exact exact_rest = {len(further)};"]
    names = []
    for parameter in row.parameters:
        maker = format_maker if parameter == "format" and format_maker else ARGUMENTS.get(parameter.rstrip("23"))
        if not maker:
            sys.exit(f"line {row.line}: this test cannot make an argument for `{parameter}`")
        names.append(f"the_{parameter}")
        statements.append(f"__auto_type the_{parameter} = {maker};")
        if parameter != "functions":
            statements.append(f"Exact exact_{parameter} = (Exact)the_{parameter};")
    for number, maker in enumerate(further):
        names.append(f"further_{number}")
        statements.append(f"__auto_type further_{number} = {maker};")
    return statements, names


def allowances(row: Row) -> Iterator[str]:
    filled = dict(clause.split(",", 1) for clause in row.all("fills"))
    for written in row.all("writes"):
        target, _, size = written.partition(",")
        size = filled.get(target, size)
        if target == "anything":
            yield "allow_anything();"
        elif target in ("errno", "library"):
            yield "allow_errno();"
        elif target != "nothing":
            yield f"allow(the_{target}, {in_c(size, row) if size else 'TO_ITS_END'});"
    if row.all("format") == ["scanf"]:
        yield "allow(further_0, TO_ITS_END), allow(further_1, TO_ITS_END);"
    if row.all("format") == ["printf"]:
        yield 'allow(further_2, strstr(the_format, "%n") ? TO_ITS_END : 0);'


def trial(row: Row, name: str) -> str:
    statements, arguments = declare_arguments(row)
    claims = [(f"ensures {text}", in_c(text, row)) for text in row.all("ensures")]
    claims += [(f"returns {text}", f"exact_result == {in_c(text, row)}") for text in row.all("returns")]
    for text in row.all("allocates"):
        statements.append(f"Exact wanted = {in_c(text, row)};")
        claims.append((f"allocates {text}",
                       "!exact_result || malloc_usable_size((void *)(uintptr_t)exact_result) >= wanted"))
    for text in row.all("leaves"):
        target, length = text.split(",", 1)
        statements.append(f"Exact left = {in_c(length, row)};")
        claims.append((f"leaves {text}", f"strlen(the_{target}) == left"))
    for text in row.all("copies"):
        target, source = text.split(", ")
        filled = dict(clause.split(",", 1) for clause in row.all("fills"))[target]
        statements.append(f"Exact filled = {in_c(filled, row)}, copied = strnlen(the_{source}, filled);")
        claims.append((f"copies {text}", f"copied == filled || strlen(the_{target}) == copied"))
    claims += [(f"points {text}", f"!exact_result || exact_result >= exact_{text}") for text in row.all("points")]
    twin = UNDECLARED.fullmatch(name)
    head = ""
    if name.startswith("__builtin_"):
        callee = name
    elif twin:
        callee = f"real_{name}"
        head = f'extern __typeof__({twin[1]}) {callee} __asm__("{name}") __attribute__((weak));\n'
        statements.insert(0, f"if (!{callee}) absent();")
    else:
        # Through a pointer, since GCC would drop or fold a call that the header declares pure.
        callee = "real"
        statements.append(f"__auto_type volatile real = {name};")
    call = f"{callee}({', '.join(arguments)})"
    uses_result = any("exact_result" in condition for _, condition in claims)
    statements += [*allowances(row), "before_call();"]
    statements.append(f"Exact exact_result = (Exact){call};" if uses_result else f"{call};")
    statements.append("after_call();")
    for text, condition in claims:
        quoted = text.replace("\\", "\\\\")
        statements.append(f'claim({condition}, "{quoted}");')
    return head + f"static void try_{name}(va_list list) {{\n    " + "\n    ".join(statements) + "\n}\n"


def main() -> None:
    table = Path(sys.argv[1]).read_text(encoding="utf-8")
    rows = [read_row(line, entry) for line, entry in entries(table) if not entry.startswith("field ")]
    print('#include "trials.h"\n')
    for row in rows:
        for name in row.names:
            print(trial(row, name))
    print("const Subject SUBJECTS[] = {")
    for row in rows:
        for name in row.names:
            print(f'    {{"{name}", {row.line}, try_{name}}},')
    print("    {0}};")


if __name__ == "__main__":
    main()

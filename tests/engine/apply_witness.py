"""Prints a C file with each invariant of a witness tested where the format says it holds: just before the condition."""
import re
import sys

import yaml


def condition_start(text, keyword):
    if text.startswith("do", keyword):
        depth = 0
        for brace in re.finditer("[{}]", text[keyword:]):
            depth += 1 if brace[0] == "{" else -1
            if depth == 0:
                return text.index("(", keyword + brace.end()) + 1
    assert text.startswith(("for", "while"), keyword), f"no loop at {text[keyword:keyword + 20]!r}"
    return text.index(";" if text.startswith("for", keyword) else "(", keyword) + 1


def main():
    (witness,) = yaml.safe_load(sys.stdin.buffer)
    with open(sys.argv[1], encoding="latin-1") as source:
        text = source.read()
    lines = text.splitlines(keepends=True)
    insertions = []
    for entry in witness["content"]:
        place = entry["invariant"]["location"]
        keyword = len("".join(lines[:place["line"] - 1])) + place["column"] - 1
        start = condition_start(text, keyword)
        rest = "1" if text[start:].lstrip().startswith(";") else ""
        insertions.append((start, f"({entry['invariant']['value']}) ? (void)0 : __builtin_trap(), {rest}"))
    for start, test in sorted(insertions, reverse=True):
        text = text[:start] + test + text[start:]
    print(text)


main()

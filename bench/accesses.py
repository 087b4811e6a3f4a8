"""Tests verdicts on accesses against runs of random programs under AddressSanitizer and UndefinedBehaviorSanitizer.

- Where a run first fails, the obligations of that kind must not all be proved.
- Nor may they be proved or conditional, if the run kept the conditions. These are compiled into the traced copy.
- Nor may a failure that only the program's own code leads to be put down to a condition, such as that the result of
  `malloc` is not null, which no caller can keep or break.
- In a whole program with no planted fault, nothing may be refuted. Under `check` that is only counted, since a public
  helper may be refuted for arguments that its program never passes.

Many programs share a file, since to start a compiler costs more than to compile one.
"""
import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from generators.buffers import HEADER, Generator, Program
from measure import Failure, run

INCLUDE = Path(__file__).resolve().parent / "include"
SANITIZE = ["-w", "-fno-builtin", "-fsanitize=address,bounds-strict,shift-exponent,signed-integer-overflow"]
ASAN_OPTIONS = "detect_leaks=0:symbolize=0:redzone=128:handle_segv=0:malloc_context_size=0:quarantine_size_mb=1"
HEADER_LINES = HEADER.count("\n")
DEFINITION = re.compile(r"(static )?\w[\w *]*?(\w+)\((.*)\) \{$")
NAME = re.compile(r"(?<![\w>.])[A-Za-z_]\w*|(?<= >)[A-Za-z_]\w*")
PHRASES = [
    (r"(.+) has (.+) elements?", r"room(\1) / (long)sizeof *(\1) >= (__int128)(\2)"),
    (r"(.+) has (.+) bytes?", r"room(\1) >= (__int128)(\2)"),
    (r"(.+) is a string", r"is_string(\1)"),
    (r"(.+) is not null", r"(\1) != NULL"),
    (r"(.+) points at a whole object", r"room(\1) >= (long)sizeof *(\1)"),
]

Json = dict[str, Any]


@dataclass(frozen=True)
class FailedRun:
    is_outside: bool
    line: int  # in the program's own file
    cause: str
    conditions: str

    def kinds(self) -> tuple[str, ...]:
        """The obligations that answer for it. None does for a signed overflow or a use after free."""
        if self.cause in ("null", "shift"):
            return (self.cause,)
        is_overrun = self.cause.endswith(("overflow", "underflow", "size-param", "unknown-crash", "after-poison"))
        return ("index", "length") if is_overrun else ()


@dataclass
class Case:
    """A program, with what Holdfast said of it and how it failed."""
    program: Program
    obligations: list[Json] = field(default_factory=list)
    requires: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by function
    failures: list[FailedRun] = field(default_factory=list)

    def conditions(self) -> list[str]:
        return sorted({fact for obligation in self.obligations for fact in obligation.get("requires", [])})

    def is_closed(self, function: str) -> bool:
        """Whether outsiders reach the function only through the entry, whose arguments are two integers."""
        return function.startswith("run") or bool(re.search(rf"^static .*\b{function}\(", self.program.text, re.M))


def condition_in_c(fact: str, parameters: set[str]) -> str | None:
    """Nothing when the fact is in unknown words, or names more than the parameters."""
    text = next((match.expand(code) for phrase, code in PHRASES if (match := re.fullmatch(phrase, fact))), fact)
    known = parameters | {"room", "is_string", "strlen", "sizeof", "long", "__int128", "NULL"}
    if not set(NAME.findall(text)) <= known or re.search(r"[\\`\[]", text):
        return None
    guards = [f"room({name}) >= (long)sizeof *{name}" for name in re.findall(r"(\w+)->", text)]
    guards += [f"is_string({string})" for string in re.findall(r"strlen\(([^()]*)\)", text)]
    return " && ".join([*guards, f"({text})"])


def traced_line(line: str, case: Case) -> str:
    """Notes the line before each statement and each test of a loop, and tests conditions at a public entry."""
    if line.startswith(("for (", "while (", "if (")) or not (definition := DEFINITION.match(line)):
        line = re.sub(r"^(while \(|for \([^;]*;)", r"\1AT, ", line)
        return line if line.startswith(("}", "static ", "struct slice", "struct vector")) else f"AT; {line}"
    is_static, name, parameters = definition.groups()
    names = set(re.findall(r"(\w+)(?:,|$)", parameters))
    for number, fact in enumerate(case.conditions()):
        if not is_static and fact in case.requires[name] and (code := condition_in_c(fact, names)):
            line += f" conditions[{number}] = '0' + ({code});"
    return line


def traced_file(cases: list[Case]) -> str:
    parts = []
    entries = []
    for case in cases:
        seed = case.program.seed
        parts += [f"#line {HEADER_LINES + 1}", *(traced_line(line, case) for line in case.program.text.splitlines())]
        for number, call in enumerate([f"run{seed}(input(), input());", *case.program.outside_calls]):
            parts.append(f"static void entry{seed}_{number}(void) {{ {call} }}")
            entries.append(f"{{{seed}, {int(number > 0)}, entry{seed}_{number}}},")
    return "\n".join([*parts, "const struct entry entries[] = {", *entries, "{0}};\n"])


def describe(obligation: Json) -> str:
    facts = ["the environment" if source == "environment" else f"`{fact}`"
             for fact, source in zip(obligation.get("requires", []), obligation.get("sources", []))]
    return str(obligation["verdict"]) + (f" on {' and '.join(dict.fromkeys(facts))}" if facts else "")


def with_main(program: Program) -> str:
    return f"{HEADER}{program.text}int main(void) {{\nreturn run{program.seed}(input(), input()) == 1;\n}}\n"


class AccessTest:
    def __init__(self, bin_folder: Path, folder: Path, counts: Counter[str], keep: Path) -> None:
        self.holdfast = str(bin_folder / "holdfast")
        self.folder = folder
        self.counts = counts
        self.keep = keep
        run(["gcc", "-O1", *SANITIZE, "-c", str(INCLUDE / "accesses.c"), "-o", "driver.o"], folder, {})

    def report(self, program: Program, label: str, message: str) -> None:
        self.counts[label] += 1
        self.keep.mkdir(parents=True, exist_ok=True)
        kept = self.keep / f"fuzz-{program.seed}.c"
        kept.write_text(f"{HEADER}{program.text}/* Planted: {program.fault or 'nothing'} */\n")
        print(f"{kept}: {label}: {message}", flush=True)

    def ask(self, text: str, *command: str) -> list[Json]:
        (self.folder / "case.c").write_text(text)
        variables = {"HOLDFAST_CACHE_DIR": str(self.folder / "cache"), "HOLDFAST_JOBS": "1"}
        answer = run([self.holdfast, *command, "case.c", "--", "-w"], self.folder, variables, statuses=(0, 1))
        return list(json.loads(answer.output)["functions"])

    def check(self, cases: list[Case]) -> None:
        places = [(case, HEADER_LINES + number) for case in cases
                  for number in range(1, case.program.text.count("\n") + 1)]
        for function in self.ask(HEADER + "".join(case.program.text for case in cases), "check", "--format=json"):
            self.counts["functions skipped"] += bool(function.get("skipped"))
            for obligation in function["obligations"]:
                case, line = places[obligation["line"] - HEADER_LINES - 1]
                case.obligations.append(obligation | {"line": line, "function": function["name"]})
                case.requires[function["name"]].update(obligation.get("requires", []))
                case.requires[function["name"]].update(function.get("contract", {}).get("requires", []))

    def run_traced(self, cases: list[Case]) -> None:
        (self.folder / "traced.c").write_text(traced_file(cases))
        run(["gcc", *SANITIZE, "-include", str(INCLUDE / "accesses.h"), "traced.c", "driver.o", "-o", "traced"],
            self.folder, {})
        by_seed = {case.program.seed: case for case in cases}
        for text in run(["./traced"], self.folder, {"ASAN_OPTIONS": ASAN_OPTIONS}).output.decode().splitlines():
            seed, is_outside, _, line, cause, conditions = text.split()
            by_seed[int(seed)].failures.append(FailedRun(is_outside == "1", int(line), cause, conditions))

    def is_claimed(self, obligation: Json, case: Case, failure: FailedRun) -> bool:
        """Whether the verdict says that the obligation holds in this run."""
        if obligation["verdict"] != "conditional":
            return bool(obligation["verdict"] == "proved")
        for fact, source in zip(obligation["requires"], obligation["sources"]):
            state = failure.conditions[case.conditions().index(fact)]
            is_about_null = "succeed" in fact or "not null" in fact or fact.endswith("!= NULL")
            if failure.cause == "null" and state == "-" and is_about_null:
                self.counts[f"uses of null that only a condition from the {source} rules out"] += 1
                state = "0"
            elif state == "-" and source == "environment" and "overlap" in fact:
                state = "0" if case.program.has_aliases and not failure.is_outside else "1"
            elif state == "-" and not failure.is_outside and case.is_closed(obligation["function"]):
                state = "1"
            elif state == "-" and source == "environment" and "null" not in fact:
                state = "1"
            if state == "-":
                self.counts[f"failures under a condition that no run can test: {re.sub(r'[0-9]+', '', fact)}"] += 1
            if state != "1":
                return False
        return True

    def judge(self, command: str, case: Case) -> None:
        self.counts.update(f"{command}: obligations {obligation['verdict']}" for obligation in case.obligations)
        outcomes = set()
        wrong = ""
        for failure in (failure for failure in case.failures if failure.kinds()):
            there = [one for one in case.obligations if one["line"] == failure.line and one["kind"] in failure.kinds()]
            if there and all(self.is_claimed(one, case, failure) for one in there):
                verdicts = sorted({describe(one) for one in there})
                caller = "an outside caller" if failure.is_outside else "its own caller"
                wrong = f"{command}: line {failure.line} is {', '.join(verdicts)}, but has {failure.cause} for {caller}"
            elif not failure.is_outside:
                verdicts = [one["verdict"] for one in there]
                worst = next((one for one in ("refuted", "unknown", "conditional") if one in verdicts), "no obligation")
                outcomes.add((failure.line, worst))
        self.counts.update(f"{command}: lines that fail, with {worst}" for _, worst in outcomes)
        if wrong:
            self.report(case.program, "findings", wrong)
        refuted = [one for one in case.obligations if one["verdict"] == "refuted"]
        if refuted and not case.program.fault:
            self.report(case.program, "findings" if command == "prove" else "programs refuted with no planted fault",
                        f"{command}: the {refuted[0]['kind']} on line {refuted[0]['line']}, {refuted[0].get('inputs')}")

    def prove_whole(self, case: Case) -> None:
        functions = self.ask(with_main(case.program), "prove", "--json", "--entry=main", "--timeout=3")
        obligations = [obligation for function in functions for obligation in function["obligations"]]
        own_failures = [failure for failure in case.failures if not failure.is_outside]
        self.counts["programs proved from main"] += 1
        self.judge("prove", Case(case.program, obligations, failures=own_failures))

    def run(self, seeds: range, whole_every: int) -> None:
        cases = [Case(Generator(seed).program()) for seed in seeds]
        self.check(cases)
        self.run_traced(cases)
        for case in cases:
            own = [failure for failure in case.failures if not failure.is_outside]
            self.counts["programs"] += 1
            self.counts["programs with a planted fault"] += bool(case.program.fault)
            self.counts["programs that fail in a run"] += bool(own)
            if own and not case.program.fault:
                self.report(case.program, "findings", f"the generator is wrong: {own[0].cause} on line {own[0].line}")
            self.judge("check", case)
            if whole_every and case.program.seed % whole_every == 0:
                self.prove_whole(case)

    def run_campaign(self, seeds: range, batch_size: int, whole_every: int, stops_at_first: bool,
                     seconds: float) -> None:
        deadline = time.monotonic() + seconds
        for start in range(0, len(seeds), batch_size):
            batch = seeds[start:start + batch_size]
            try:
                self.run(batch, whole_every)
            except Failure as failure:
                self.counts["findings"] += 1
                print(f"seeds {batch[0]} to {batch[-1]}: {failure}", flush=True)
            if (stops_at_first and self.counts["findings"]) or time.monotonic() > deadline:
                return

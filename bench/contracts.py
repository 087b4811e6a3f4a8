"""Tests what `holdfast check` concludes across calls, against real runs of random programs under a random driver.

- An obligation that is proved must never fail.
- One that is conditional must not fail in a call that kept, at its entry, all that `requires` lists. The programs keep
  the rules of the environment.
- Each fact of a function's `contract` that no verdict takes on trust must hold in every call.
- The calls that refute an obligation must make it fail, wherever the report gives all of their inputs.

Many programs share two files, since to start a compiler costs more than to compile one.
"""
import json
import re
import shutil
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from detailed import short_name
from fact_values import values
from generators.call_graph_spellings import CLASSES, RENEW, C, plain, public_functions, traced
from generators.call_graphs import Spelling, program
from measure import Failure, run
from traces import Moment, State

INCLUDE = Path(__file__).resolve().parent / "include"
TRAPS = ["-fsanitize=signed-integer-overflow", "-fsanitize-undefined-trap-on-error"]
QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
NAME = re.compile(r"(?<![\w\\])[A-Za-z_]\w*(?:(?:\.|->)\w+(?:\(\))?)*")
PARAMETERS = 2  # The first values of a state. A postcondition speaks of those at the entry.
TRACED_KINDS = ("assert", "index", "divisor")
DECIDED = ("proved", "conditional")

Json = dict[str, Any]
Numbers = tuple[int, ...]


@dataclass
class Traced:
    """What one function did. A state has a number for each of `names`."""
    seed: int
    owner: str  # its class, in Java
    names: list[str]
    number: int | None  # by which the driver calls it, if it is public
    entries: set[Numbers] = field(default_factory=set)
    returns: set[Numbers] = field(default_factory=set)  # with the result last
    failures: dict[tuple[int, str], set[Numbers]] = field(default_factory=lambda: defaultdict(set))

    def position(self, name: str) -> int | None:
        """Java may leave out `this` or the class."""
        spellings = [name, f"this.{name}", f"{self.owner}.{name}"]
        return next((self.names.index(spelling) for spelling in spellings if spelling in self.names), None)

    def truths(self, fact: str, states: set[Numbers]) -> dict[Numbers, bool]:
        """Without the states where it has no value, as when it names something that is not traced."""
        positions: dict[str, int] = {}

        def rename(match: re.Match[str]) -> str:
            position = self.position(match[0])
            if position is None:
                return match[0]
            positions[f"value{position}"] = position
            return f"value{position}"

        text = NAME.sub(rename, fact)
        known: dict[Numbers, list[int]] = {}
        truths = {}
        for state in states:
            key = (*(state[position] for position in positions.values()), state[-1] if "\\result" in fact else 0)
            if key not in known:
                known[key] = values(text, [Moment(State(dict(zip(positions, key)), {}, {}, {}), result=key[-1])])
            if known[key]:
                truths[state] = known[key][0] != 0
        return truths

    def show(self, state: Numbers) -> str:
        return ", ".join(f"{name} = {value}" for name, value in zip([*self.names, "\\result"], state))


def numbers_in(text: str) -> Numbers:
    return tuple(map(int, text.split()))


def name_of(function: Json) -> str:
    """As a trace has it, such as `store.c inner3`."""
    return f"{function['file']} {short_name(function['name'])}"


def script_of(obligation: Json, seed: int, traces: dict[str, Traced]) -> list[str]:
    """The driver's lines for a refutation, with `s` and `t` as one object and as two. Empty when it lacks an input."""
    inputs = obligation["inputs"]
    fields = [f"{box}->{name}{seed}" for box in "st" for name in ("len", "cap")]
    if "null" in inputs.values() or any(re.search(r"\w\(", name) for name in inputs):
        return []
    calls: list[int] = []
    for call in obligation["trace"]:
        callee = traces.get(name_of({"file": call["file"], "name": call["function"]}))
        arguments = call.get("arguments") if call.get("returned") else inputs
        if callee and (callee.number is None or arguments is None):
            return []
        numbers = [callee.number, arguments.get("x", 0), arguments.get("y", 0)] if callee else [RENEW, 0, 0]
        calls += numbers * call.get("times", 1)
        if not call.get("returned"):
            break
    return [" ".join(map(str, [seed, *(inputs.get(name, 0) for name in fields), second, len(calls) // 3, *calls]))
            for second in (0, 1)]


class ContractTest:
    def __init__(self, bin_folder: Path, folder: Path, spelling: Spelling, counts: Counter[str]) -> None:
        self.holdfast = str(bin_folder / "holdfast")
        self.folder = folder
        self.spelling = spelling
        self.counts = counts
        self.findings: dict[int, str] = {}  # by seed, the first

    def write(self, texts: list[str], folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        for name, text in zip(self.spelling.files, texts):
            (folder / name).write_text(text)

    def build_traced(self, texts: list[str]) -> None:
        folder = self.folder / "traced"
        shutil.rmtree(folder, ignore_errors=True)
        self.write([traced(text) for text in texts], folder)
        files = self.spelling.files
        if isinstance(self.spelling, C):
            run(["gcc", "-w", *TRAPS, "-include", str(INCLUDE / "calls.h"), *files, "-o", "driver"], folder, {})
        else:
            quick = [f"-J{option}" for option in QUICK_JVM]
            run(["javac", *quick, "-nowarn", "-d", ".", *files, str(INCLUDE / "Calls.java")], folder, {})

    def run_traced(self, seeds: range) -> str:
        java = ["java", *QUICK_JVM, "-ea", "Calls", *map(str, seeds)]
        return run(["./driver"] if isinstance(self.spelling, C) else java, self.folder / "traced", {}).output.decode()

    def check(self, *options: str) -> list[Json]:
        command = [self.holdfast, "check", "--format=json", "--jobs=1", *options, *self.spelling.files]
        variables = {"HOLDFAST_CACHE_DIR": str(self.folder / "cache")}
        results = json.loads(run(command, self.folder, variables, statuses=(0, 1)).output)
        if results.get("notice") or results.get("complete") is False:
            raise Failure(f"check could not do its job: {results.get('notice')}")
        return list(results["functions"])

    def read_trace(self, trace: str, functions: dict[str, Traced]) -> None:
        for line in set(trace.splitlines()) - {""}:
            event, name, first, *rest = line.split("|")
            function, entry = functions[name], numbers_in(first)
            if event == "enter":
                function.entries.add(entry)
            elif event == "leave":
                function.returns.add(entry[:PARAMETERS] + numbers_in(rest[0])[PARAMETERS:])
            else:
                number, kind = rest[0].split()
                function.failures[int(number), kind].add(entry)

    def test_contract(self, function: Json, calls: Traced) -> None:
        contract = function.get("contract", {})
        trusted = {text for obligation in function["obligations"] for text in obligation.get("requires", [])}
        for part, states in (("requires", calls.entries), ("ensures", calls.returns),
                             ("invariants", calls.entries | calls.returns)):
            for fact in contract.get(part, []):
                if part == "requires" and fact in trusted:
                    continue
                truths = calls.truths(fact, states)
                self.counts[f"proved {part} {'tested in a run' if truths else 'that no run tested'}"] += 1
                for state in (state for state, holds in truths.items() if not holds):
                    self.findings.setdefault(
                        calls.seed, f"{name_of(function)}: {part} {fact} is false when {calls.show(state)}")

    def keeping_conditions(self, obligation: Json, calls: Traced, states: set[Numbers]) -> set[Numbers]:
        """An assert that is conditional on itself is broken by every call that fails it."""
        for fact, source in zip(obligation["requires"], obligation["sources"]):
            if source == "declared":
                return set()
            if source != "environment" and states:
                truths = calls.truths(fact, states)
                if not truths:
                    self.counts[f"failures under a condition that the trace cannot tell: {fact}"] += 1
                states = {state for state, holds in truths.items() if holds}
        return states

    def test_obligation(self, function: Json, obligation: Json, calls: Traced) -> None:
        verdict = obligation["verdict"]
        failures = calls.failures.get((obligation["line"], obligation["kind"]), set())
        self.counts[f"obligations {verdict}"] += 1
        if failures and verdict not in DECIDED:
            self.counts[f"obligations {verdict} that a run made fail"] += 1
        if failures and verdict == "conditional":
            self.counts["obligations conditional whose failures were tested"] += 1
            failures = self.keeping_conditions(obligation, calls, failures)
        if verdict in DECIDED and failures:
            self.findings.setdefault(
                calls.seed, f"{name_of(function)}: the {obligation['kind']} on line {obligation['line']} is {verdict} "
                f"{obligation.get('requires', '')}, but fails from {calls.show(min(failures))}")

    def test_refutations(self, functions: list[Json], traces: dict[str, Traced]) -> None:
        replayed = []
        script = []
        for function in (function for function in functions if name_of(function) in traces):
            calls = traces[name_of(function)]
            calls.failures.clear()
            for one in (one for one in function["obligations"] if one["verdict"] == "refuted"):
                lines = script_of(one, calls.seed, traces) if one["kind"] in TRACED_KINDS else []
                self.counts[f"refutations {'replayed' if lines else 'that cannot be replayed'}"] += 1
                replayed += [(name_of(function), one)] * bool(lines)
                script += lines
        (self.folder / "traced/script").write_text("".join(f"{line}\n" for line in script))
        self.read_trace(self.run_traced(range(0)), traces)
        for name, one in replayed:
            if (one["line"], one["kind"]) not in traces[name].failures:
                self.findings.setdefault(
                    traces[name].seed, f"{name}: the {one['kind']} on line {one['line']} is refuted, but does not fail "
                    f"with {one['inputs']} after {one['trace']}")

    def count_gains(self, functions: list[Json]) -> None:
        """What is decided now, and is not with each function on its own."""
        def decided(results: list[Json]) -> dict[tuple[str, int, int, str], str]:
            return {(function["file"], one["line"], one.get("column", 0), one["kind"]): one["verdict"]
                    for function in results for one in function["obligations"]
                    if one["verdict"] in DECIDED and one.get("sources") != ["declared"]}

        alone = decided(self.check("--without=contracts"))
        self.counts.update(f"obligations {verdict} only through contracts"
                           for place, verdict in decided(functions).items() if place not in alone)

    def run(self, seeds: range) -> None:
        programs = [program(seed, self.spelling) for seed in seeds]
        texts = self.spelling.texts(programs)
        self.write([plain(text) for text in texts], self.folder)
        traces = {}
        for one in programs:
            numbers = {function.name: number for number, function in enumerate(public_functions(one))}
            for written in one.functions:
                name, *watched = (text.replace("#", str(one.number))
                                  for text in [written.name, *self.spelling.watched(written)])
                traced_calls = Traced(one.number, f"{CLASSES[written.file]}{one.number}", watched,
                                      numbers.get(written.name))
                traces[f"{self.spelling.files[written.file]} {name}"] = traced_calls
        self.build_traced(texts)
        self.read_trace(self.run_traced(seeds), traces)
        functions = self.check()
        for function in functions:
            calls = traces.get(name_of(function))
            if calls:
                self.test_contract(function, calls)
                for obligation in function["obligations"]:
                    self.test_obligation(function, obligation, calls)
        self.test_refutations(functions, traces)
        self.count_gains(functions)
        self.counts["programs"] += len(seeds)


def run_campaign(test: ContractTest, seeds: range, batch_size: int, keep: Path, stops_at_first: bool = False,
                 seconds: float = float("inf")) -> None:
    """Prints each finding, and keeps the two files that its line is in."""
    deadline = time.monotonic() + seconds
    for start in range(0, len(seeds), batch_size):
        batch = seeds[start:start + batch_size]
        test.findings.clear()
        try:
            test.run(batch)
        except Failure as failure:
            test.findings[batch[0]] = str(failure)
        kept = keep / f"fuzz-{batch[0]}"
        for seed, finding in sorted(test.findings.items()):
            test.write([(test.folder / name).read_text() for name in test.spelling.files], kept)
            test.counts["findings"] += 1
            print(f"{kept}: seed {seed}: {finding}", flush=True)
        if (stops_at_first and test.findings) or time.monotonic() > deadline:
            return

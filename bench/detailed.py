"""Tests the baseline's facts, and so the detailed bodies that they are proved of, against the trace of a real run.

- A fact that `accept` proves must hold at every moment of the trace that it speaks of.
- `diff --audit` must find no run of Holdfast's own against such a fact.
- A claim that the trace shows to be false must not be `kept`.
- A function with no inputs has one result. The claim that it returns this must not be `broken`.
"""
import json
import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from fact_values import CONSTANTS, values
from measure import Failure, run
from traces import Call, Moment, Trace, read_trace

CLOSED_FUNCTIONS = 3
CLAIMS_OF_A_KIND = 8
SAMPLED_MOMENTS = 40
FIRST_MARK = 7000001
FACT = re.compile(r" +(\w+) ?([^:]*): (.*)")
PLACE = re.compile(r"\b[a-z]\w*(?:\[\w+\]|(?:\.|->)\w+)*")
# How the generated C spells places, and how facts do.
SPELLINGS = {r"INDEX\((\w+)\)": r"\1", r"DEREF\((\w), [^,]*?\w\)": r"\1[0]", r"\*(\w)\b": r"\1[0]",
             r"\bt\+\+->": "t->"}


@dataclass(frozen=True)
class Fact:
    kind: str
    text: str
    topic: str = ""

    def __str__(self) -> str:
        return f"{self.kind} {self.topic}".strip() + f": {self.text}"


@dataclass
class Part:
    """The lines of a facts file that are about one loop, or about a function as a whole."""
    function: str
    lines: list[str]
    is_loop: bool
    line: int = 0  # of the loop in the source
    facts: list[Fact] = field(default_factory=list)


def short_name(function: str) -> str:
    """`m1` for Java's `Random.m1(int)`."""
    return function.split("(")[0].split(".")[-1]


def read_parts(text: str) -> list[Part]:
    parts = [Part("", [], False)]
    for line in text.splitlines():
        if line.startswith("function "):
            parts.append(Part(short_name(line.split()[1]), [], False))
        elif line.startswith("  loop "):
            parts.append(Part(parts[-1].function, [], True))
        if fact := FACT.fullmatch(line):
            parts[-1].facts.append(Fact(fact[1], fact[3], fact[2]))
        else:
            parts[-1].lines.append(line)
    return parts


def loop_source(source: str, line: int) -> str:
    """From that line to the one that closes its brace."""
    text = ""
    for one in source.splitlines(keepends=True)[line - 1:]:
        text += one
        if text.count("{") <= text.count("}"):
            break
    return text


def places_in(source: str) -> list[str]:
    for spelling, in_facts in SPELLINGS.items():
        source = re.sub(spelling, in_facts, source)
    return sorted(set(PLACE.findall(source)) - set(CONSTANTS))


def near_misses(left: str, right: str, moments: list[Moment], choices: random.Random) -> tuple[float, str]:
    """A false relation between two values that is as nearly true as can be, and the share of moments that it fits."""
    differences = Counter(values(f"{left} - ({right})", moments))
    if not differences:
        return -1, ""
    usual, count = differences.most_common(1)[0]
    if len(differences) == 1:  # This one is proved only by a prover that takes the code for unreachable.
        return choices.random() / 2, f"{left} != {right} + {usual}"
    relation = choices.choice([f"== {right} + {usual}"] * 4 + [f"< {right} + {max(differences)}",
                                                               f"> {right} + {min(differences)}"])
    return count / differences.total(), f"{left} {relation}"


def false_claims(kind: str, places: list[str], moments: list[Moment], choices: random.Random) -> list[str]:
    """A prover that overlooks a store under another name, or a wrap, proves what holds at most moments but not all."""
    moments = choices.sample(moments, min(len(moments), SAMPLED_MOMENTS))
    places = [place for place in places if values(place, moments[:3])]
    pairs = []
    for place in places:
        other = choices.choice([one for one in places if one != place] or ["0"])
        pairs += {"step": [(f"\\next({place})", right) for right in (place, other, "0")],
                  "invariant": [(place, f"\\entry({place})"), (f"{place} - {other}", f"\\entry({place} - {other})")],
                  "return": [("\\result", place)]}.get(kind, [(place, other)])
    ranked = sorted({near_misses(left, right, moments, choices) for left, right in pairs}, reverse=True)
    most = CLAIMS_OF_A_KIND if kind in ("step", "invariant") else 2
    return [text.replace("+ -", "- ") for _, text in ranked[:most] if text]


class FactTest:
    def __init__(self, tools: Path, source: Path, counts: Counter[str], choices: random.Random) -> None:
        self.tools = tools
        self.source = source
        self.folder = source.parent
        self.counts = counts
        self.choices = choices
        self.variables = {"HOLDFAST_CACHE_DIR": str(self.folder / "cache"), "HOLDFAST_STRICT": "1"}
        self.facts_file = self.folder / "holdfast.facts"
        self.parts: list[Part] = []
        self.trace = Trace()

    def holdfast(self, *arguments: str, statuses: tuple[int, ...] = (0,)) -> bytes:
        return run([str(self.tools / "holdfast"), *arguments], self.folder, self.variables, statuses=statuses).output

    def accept(self, build: list[str], functions: set[str]) -> None:
        self.facts_file.unlink(missing_ok=True)
        shutil.rmtree(self.folder / "records", ignore_errors=True)
        run(build, self.folder, self.variables | {"HOLDFAST_RECORD": str(self.folder / "records")})
        symbols = [function["name"] for record in (self.folder / "records").glob("*.json")
                   for function in json.loads(record.read_text())["results"]["functions"]
                   if short_name(function["name"]) in functions and function["loops"]]
        self.holdfast("accept", "records", *symbols)
        self.parts = read_parts(self.facts_file.read_text())
        for part in self.parts:
            if part.function in self.trace.closed:  # These facts are the same in every program.
                part.facts = []

    def diff(self, facts: list[list[Fact]], *options: str) -> list[dict[str, str]]:
        """Compares the build with these facts, which are listed for each part."""
        lines = [line for part, own in zip(self.parts, facts) for line in (*part.lines, *map(str, own))]
        self.facts_file.write_text("\n".join(lines) + "\n")
        output = self.holdfast("diff", "--format=json", *options, "records", statuses=(0, 1))
        return [fact for fact in json.loads(output)["facts"] if fact["status"] != "gained"]

    def audit(self) -> list[dict[str, str]]:
        """Returns the accepted facts that Holdfast's own runs break.

        Also learns each loop's line, which the file lacks, from what `diff` says of a fact that marks the loop.
        """
        broken = []
        marks = {f"{FIRST_MARK + number} > 0": part for number, part in enumerate(self.parts)
                 if part.is_loop and part.function not in self.trace.closed}
        facts = [part.facts + [Fact("invariant", mark) for mark in marks if marks[mark] is part] for part in self.parts]
        for fact in self.diff(facts, "--audit"):
            if fact["expr"] in marks:
                marks[fact["expr"]].line = int(fact["line"])
            elif fact["status"] == "broken":
                broken.append(fact)
            else:
                self.counts[f"accepted facts {fact['status']} in the audit"] += 1
        return broken

    def calls_of(self, part: Part) -> list[Call]:
        return [call for call in self.trace.calls if call.function == part.function]

    def moments(self, part: Part, kind: str, topic: str = "") -> list[Moment]:
        calls = self.calls_of(part)
        if not part.is_loop:
            return [Moment(call.start, result=call.result) for call in calls
                    if kind == "return" and call.result is not None]
        loops = [other.line for other in self.parts if other.function == part.function and other.is_loop]
        if loops.count(part.line) > 1:  # Java's `finally` makes copies.
            return []
        if kind not in ("leg", "return"):
            return [moment for call in calls for moment in call.moments_in_loop(kind, part.line)]
        # These speak of code with no loop's head in it, so the trace must show every loop.
        if not {visit.line for call in calls for visit, _ in call.heads}.issuperset(loops):
            return []
        to_line = loops[loops.index(part.line) + int(topic)] if kind == "leg" else None
        return [moment for call in calls for moment in call.moments_from_head(part.line, to_line, loops)]

    def test_accepted_facts(self) -> None:
        for part in self.parts:
            for fact in part.facts:
                truths = values(fact.text, self.moments(part, fact.kind, fact.topic))
                self.counts["accepted facts " + ("tested in a real run" if truths else "that no trace shows")] += 1
                if not all(truths):
                    raise Failure(f"a real run violates an accepted fact: {part.function}, line {part.line}: {fact}")

    def claims_for(self, part: Part) -> list[Fact]:
        if part.function in self.trace.closed:
            result = self.trace.closed[part.function]
            return [] if part.is_loop else [Fact("return", f"\\result {sign} {result}") for sign in ("==", "!=")]
        places = places_in(loop_source(self.source.read_text(), part.line)) if part.is_loop else ["0"]
        # A false `continue` beside a false `step` would look to `diff` like a counter that is gone.
        kinds = ["invariant", "step", "exit", "return"] if part.is_loop else ["return"]
        return [Fact(kind, text) for kind in kinds
                for text in false_claims(kind, places, self.moments(part, kind), self.choices)]

    def test_claims(self) -> None:
        claims = [self.claims_for(part) for part in self.parts]
        if not any(claims):
            return
        for fact in self.diff(claims):
            is_closed = short_name(fact["function"]) in self.trace.closed
            is_true = is_closed and "==" in fact["expr"]
            subject = "results" if is_closed else "claims"
            self.counts[f"{'true' if is_true else 'false'} {subject} {fact['status']}"] += 1
            if fact["status"] == ("broken" if is_true else "kept"):
                raise Failure(f"a {'true' if is_true else 'false'} claim is {fact['status']}: {json.dumps(fact)}")

    def run(self, build: list[str], trace: str) -> None:
        """Raises Failure on a finding. `build` compiles the source that printed the trace, through Holdfast."""
        self.trace = read_trace(trace)
        self.counts["calls run"] += len(self.trace.calls)
        if not self.trace.calls:
            return
        closed = self.choices.sample(sorted(self.trace.closed), min(len(self.trace.closed), CLOSED_FUNCTIONS))
        self.accept(build, {call.function for call in self.trace.calls}.union(closed))
        broken = self.audit()
        self.test_accepted_facts()
        self.test_claims()
        if broken:  # Last, since a real run is the better witness.
            raise Failure(f"the audit breaks an accepted fact: {json.dumps(broken[0])}")

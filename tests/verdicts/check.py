#!/usr/bin/env python3
"""Compares what `holdfast prove` says of a file's programs with what its comments expect. run.sh gives it a sandbox."""
import json
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from notation import VERDICTS, Invariant, Mismatch, Program, Verdict, read_programs

Json = dict[str, Any]

# The verdicts on a whole program, worst first, and the exit status of each when no obligation is refuted.
STATUSES = {"refuted": 1, "unknown": 1, "conditional": 0, "proved": 0, "none": 0}


# A line such as `s->items[s->top] = 0` has several of these, and the worst speaks for them.
ACCESS_KINDS = ("index", "null")


def run(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def ending(done: subprocess.CompletedProcess[str]) -> str:
    return f"status {done.returncode}\n{done.stderr}".strip()


def inputs_of(obligation: Json) -> dict[str, str]:
    return {name: str(value) for name, value in obligation.get("inputs", {}).items()}


def calls_of(obligation: Json) -> list[str]:
    return [call["function"] for call in obligation.get("trace", [])]


def describe(obligation: Json) -> str:
    kind = "" if obligation["kind"] == "assert" else f"{obligation['kind']} "
    details = {
        "by": ", ".join(f"{name} = {value}" for name, value in inputs_of(obligation).items()),
        "through": ", ".join(calls_of(obligation)),
        "on": "; ".join(obligation.get("requires", [])),
        "because": obligation.get("reason", ""),
    }
    return f"{kind}{obligation['verdict']}" + "".join(f" {word} {text}" for word, text in details.items() if text)


def appear_in_order(wanted: list[str], calls: list[str]) -> bool:
    """Other calls may lie between. A Java method may be named without its class."""
    remaining = iter(calls)
    return all(any(call == name or call.endswith(f".{name}") for call in remaining) for name in wanted)


def meets(obligation: Json, wanted: Verdict) -> bool:
    return (obligation["verdict"] in VERDICTS[wanted.verdict]
            and wanted.inputs.items() <= inputs_of(obligation).items()
            and appear_in_order(wanted.calls, calls_of(obligation))
            and wanted.precondition in "\n".join(obligation.get("requires", []))
            and wanted.reason in obligation.get("reason", ""))


def check_verdict(wanted: Verdict, obligations: list[Json]) -> Iterator[Mismatch]:
    found = [each for each in obligations if (each["line"], each["kind"]) == (wanted.line, wanted.kind)]
    if not found and wanted.verdict != "none":
        yield Mismatch(wanted.line, wanted.text, f"no {wanted.kind} obligation")
    if wanted.kind in ACCESS_KINDS and found:
        worst = min((each["verdict"] for each in found), key=list(STATUSES).index)
        found = [each for each in found if each["verdict"] == worst]
        found = [] if any(meets(each, wanted) for each in found) else found
    for each in found:
        if not meets(each, wanted):
            yield Mismatch(wanted.line, wanted.text, describe(each))


def check_invariant(wanted: Invariant, loops: list[Json]) -> Iterator[Mismatch]:
    found = [loop for loop in loops if loop["line"] == wanted.line]
    if not found:
        yield Mismatch(wanted.line, f"invariant: {wanted.fact}", "no loop")
    for loop in found:
        facts = [fact["expr"] for fact in loop["invariants"] if fact["grade"] == "proved"]
        if wanted.fact not in facts:
            yield Mismatch(wanted.line, f"invariant: {wanted.fact}", "; ".join(facts) or "no invariant")


def check_others(program: Program, obligations: list[Json]) -> Iterator[Mismatch]:
    named = {(verdict.line, verdict.kind) for verdict in program.verdicts}
    wanted = " ".join(program.headers["others"])
    for each in obligations:
        if (each["line"], each["kind"]) in named:
            continue
        if each["kind"] == "assert":
            yield Mismatch(each["line"], "no assert, since no comment gives its verdict", describe(each))
        elif wanted and each["verdict"] not in VERDICTS[wanted]:
            yield Mismatch(each["line"], f"{each['kind']} {wanted}", describe(each))


def check_proof(program: Program, folder: Path, arguments: list[str]) -> Iterator[Mismatch]:
    done = run(["holdfast", "prove", "--json", *arguments], folder)
    if done.returncode not in STATUSES.values() or not done.stdout:
        yield Mismatch(program.line, "results", ending(done))
        return
    results = json.loads(done.stdout)
    # After a fallback, such as a missing solver, all is unknown, which would meet every `not proved`.
    if "notice" in results:
        yield Mismatch(program.line, "a full analysis", results["notice"])

    loops = [loop for function in results["functions"] for loop in function["loops"]]
    obligations = [each for function in results["functions"] for each in function["obligations"]]
    for verdict in program.verdicts:
        yield from check_verdict(verdict, obligations)
    for invariant in program.invariants:
        yield from check_invariant(invariant, loops)
    yield from check_others(program, obligations)

    asserts = [each["verdict"] for each in obligations if each["kind"] == "assert"]
    worst = min(asserts, key=list(STATUSES).index, default="none")
    status = 1 if any(each["verdict"] == "refuted" for each in obligations) else STATUSES[worst]
    if (results["verdict"], done.returncode) != (worst, status):
        yield Mismatch(program.line, f"the verdict {worst} and status {status}",
                       f"{results['verdict']} and {done.returncode}")


def check_run(program: Program, folder: Path) -> Iterator[Mismatch]:
    files = [source.name for source in program.sources]
    built = run([*program.headers["build"], *files, *program.headers["flags"]], folder)
    if built.returncode != 0 or built.stderr:
        yield Mismatch(program.line, "a silent build", ending(built))
        return
    done = run(["./a.out", *program.headers["arguments"]], folder)
    failing = [verdict.line for verdict in program.verdicts if verdict.verdict == "fails"]
    if not failing and done.returncode != 0:
        yield Mismatch(program.line, "a run that succeeds", ending(done))
    for line in failing:
        if done.returncode != -signal.SIGABRT or not re.search(rf"\.c:{line}: .*Assertion .* failed", done.stderr):
            yield Mismatch(line, "a run that fails here", ending(done))


def problems(path: Path) -> Iterator[str]:
    try:
        programs = read_programs(path)
    except Mismatch as mistake:
        yield str(mistake)
        return
    for program in programs:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary, "program")
            program.write(folder)
            for arguments in program.prove_arguments(Path()):
                for mismatch in check_proof(program, folder, arguments):
                    yield f"{mismatch}\n    in: holdfast prove {shlex.join(arguments)}"
            if program.headers["build"]:
                yield from map(str, check_run(program, folder))


def main() -> int:
    path = Path(sys.argv[1])
    found = list(problems(path))
    for problem in found:
        print(f"{path}:{problem}")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())

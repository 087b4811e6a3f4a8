"""Holds the verdicts of `holdfast check` on Java's references against every run that a random class has.

- Where the JVM throws, an obligation of that kind must stand, and not all of those on the line may be proved.
- An obligation that is refuted must fail on the JVM.

A conditional one may fail, since the programs put null where a function's own text expects none. Those are counted.
"""
import json
from collections import Counter, defaultdict
from pathlib import Path

from generators.java_references import METHODS, program
from measure import Failure, run

QUICK_JVM = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
KINDS = {
    "AssertionError": "assert", "NullPointerException": "null", "ClassCastException": "cast",
    "NegativeArraySizeException": "size", "NoSuchElementException": "length", "EmptyStackException": "length",
    "IndexOutOfBoundsException": "index", "ArrayIndexOutOfBoundsException": "index",
    "StringIndexOutOfBoundsException": "index",
}

Place = tuple[int, str]  # a line and a kind


def failures_on_jvm(folder: Path) -> set[Place]:
    run(["javac", *(f"-J{option}" for option in QUICK_JVM), "-nowarn", "-d", "plain", "Random.java"], folder, {})
    output = run(["java", *QUICK_JVM, "-ea", "-cp", "plain", "Driver"], folder, {}).output.decode()
    thrown = (line.split() for line in output.splitlines())
    return {(int(line), KINDS[exception]) for line, exception in thrown if exception in KINDS}


def verdicts_of(bin_folder: Path, folder: Path) -> dict[Place, list[str]]:
    command = [str(bin_folder / "holdfast"), "check", "--format=json", "--jobs=1", "Random.java"]
    results = json.loads(run(command, folder, {"HOLDFAST_CACHE_DIR": str(folder / "cache")}, statuses=(0, 1)).output)
    if results.get("notice") or any(function.get("skipped") for function in results["functions"]):
        raise Failure(f"check could not do its job: {results.get('notice', 'it skipped a method')}")
    verdicts = defaultdict(list)
    for function in results["functions"]:
        for obligation in function["obligations"]:
            verdicts[obligation["line"], obligation["kind"]].append(obligation["verdict"])
    return verdicts


def try_references(bin_folder: Path, folder: Path, seed: int, counts: Counter[str]) -> None:
    (folder / "Random.java").write_text(program(seed))
    counts.update({"classes": 1, "methods": METHODS})
    failures = failures_on_jvm(folder)
    verdicts = verdicts_of(bin_folder, folder)
    findings = []
    for line, kind in sorted(failures | set(verdicts)):
        given = verdicts.get((line, kind), [])
        counts.update(f"{kind} {verdict}" for verdict in given)
        worst = next((verdict for verdict in ("refuted", "unknown", "conditional") if verdict in given), "proved")
        if (line, kind) in failures:
            counts[f"lines that fail and are {worst}"] += 1
        if (line, kind) in failures and worst == "proved":
            findings.append(f"the {kind} on line {line} fails, and {'is proved' if given else 'has no obligation'}")
        if (line, kind) not in failures and worst == "refuted":
            findings.append(f"the {kind} on line {line} is refuted, and never fails")
    if findings:
        raise Failure("; ".join(findings))

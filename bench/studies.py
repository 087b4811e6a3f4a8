"""The measurements on real code. Each prints its figures and returns whether they meet their targets."""
import hashlib
import json
import random
import re
from collections import Counter
from pathlib import Path
from typing import Any

from measure import Failure, Run, peak_megabytes
from workspace import Workspace

LEVELS = ("-O0", "-O2", "-O3 -flto")
RELATIONAL_SHARE = 0.40
COLD_RATIO, WARM_RATIO, RUN_RATIO = 2.5, 1.05, 1.05
PEAK_MEGABYTES = 300
RUN_TIME_RIVALS = ("-fsanitize=address", "-D_FORTIFY_SOURCE=3", "-fsanitize=undefined")


def show(name: str, met: bool, text: str) -> bool:
    print(f"{'ok    ' if met else 'MISSED'} {name:6} {text}", flush=True)
    return met


def diagnostics(runs: list[Run]) -> Counter[str]:
    """The linker's warning about serial LTO jobs is the same warning whatever their number."""
    lines = (re.sub(r"\d+ LTRANS", "N LTRANS", line) for result in runs for line in result.errors.splitlines())
    return Counter(line for line in lines if "warning:" in line or "holdfast:" in line)


def builds(space: Workspace) -> bool:
    """At each level: no diagnostic that plain GCC does not give, and the project's tests pass with no check firing."""
    met = True
    for flags in LEVELS:
        plain, checked = space.build(False, flags), space.build(True, flags)
        new = diagnostics([checked.result]) - diagnostics([plain.result])
        fired = diagnostics(space.project.test(checked.tree, checked.make, space.variables))
        met &= show(space.project.name, not new and not fired,
                    f"{flags}: tests pass, {new.total()} new diagnostics, {fired.total()} from the tests")
        for line in [*new, *fired][:10]:
            print(f"         {line}")
    return met


def relations(report: Any) -> list[str]:
    found = set()
    for function in report["functions"]:
        for loop in function["loops"]:
            facts = [fact["expr"] for fact in loop.get("invariants", [])
                     if fact.get("relational") and fact["grade"] == "proved"]
            if facts:
                found.add(f"{function['file']}:{loop['line']}: {function['name']}: {'; '.join(facts)}")
    return sorted(found)


def loops(spaces: list[Workspace], sample_size: int) -> bool:
    """The share of all loops with a relational invariant, why the rest have none, and a fixed sample to read."""
    seen = relational = 0
    reasons: Counter[str] = Counter()
    examples = []
    for space in spaces:
        build = space.build(True, record=True)
        report = space.holdfast("report", "--format", "json", str(build.tree / "records"))
        counts = report["summary"]["loops"]
        print(f"       {space.project.name:6} {counts['relational']} of {counts['seen']} loops relational, "
              f"{counts['checked']} checked, {counts['skipped']} skipped; "
              f"obligations: {report['summary']['obligations']}", flush=True)
        seen += counts["seen"]
        relational += counts["relational"]
        reasons.update(counts["not_relational_by_reason"])
        examples += [f"{space.project.name}/{line}" for line in relations(report)]

    share = relational / max(seen, 1)
    met = show("all", share >= RELATIONAL_SHARE, f"{relational} of {seen} loops relational: {share:.1%}")
    print("Why the rest have none:")
    for reason, count in reasons.most_common(10):
        print(f"{count:6}  {reason}")
    print("A sample:")
    for example in sorted(random.Random(0).sample(examples, min(sample_size, len(examples)))):
        print(f"  {example}")
    return met


def show_ratio(space: Workspace, label: str, checked: list[Run], plain: list[Run], target: float) -> bool:
    """Load only ever adds time, so the fastest of several runs is the best estimate."""
    cpu, plain_cpu = (min(result.cpu for result in runs) for runs in (checked, plain))
    wall, plain_wall = (min(result.wall for result in runs) for runs in (checked, plain))
    return show(space.project.name, cpu <= target * plain_cpu,
                f"{label}: {cpu / plain_cpu:.2f}x CPU, {wall / plain_wall:.2f}x wall "
                f"(target {target}x; plain takes {plain_cpu:.2f} s of CPU)")


def total(runs: list[Run]) -> Run:
    return Run(sum(result.wall for result in runs), sum(result.cpu for result in runs), b"", "")


def speed(space: Workspace, repeats: int) -> bool:
    """Cold build, warm build and run time against plain gcc -O2, interleaved so that all meet the same load."""
    plain, cold, warm = [], [], []
    for _ in range(repeats):
        space.clear_cache()
        plain.append(space.build(False))
        cold.append(space.build(True))
        warm.append(space.build(True))
    if any("holdfast: " in build.result.errors for build in cold + warm):
        raise Failure("Holdfast fell back during a timed build:\n" + cold[-1].result.errors + warm[-1].result.errors)

    corpus = space.corpus()
    plain_work, checked_work = [], []
    for _ in range(3 * repeats):
        plain_work.append(total(space.project.work(plain[0].tree, corpus)))
        checked_work.append(total(space.project.work(warm[0].tree, corpus)))

    baseline = [build.result for build in plain]
    met = show_ratio(space, "cold build", [build.result for build in cold], baseline, COLD_RATIO)
    met &= show_ratio(space, "warm build", [build.result for build in warm], baseline, WARM_RATIO)
    met &= show_ratio(space, "run time", checked_work, plain_work, RUN_RATIO)
    return met


def rivals(space: Workspace) -> bool:
    """What GCC's own checks and analyzer cost, measured as `speed` does. They have no target."""
    corpus = space.corpus()
    plain = space.build(False)
    for flag in RUN_TIME_RIVALS:
        rival = space.build(False, f"-O2 {flag}")
        work = [[total(space.project.work(build.tree, corpus)).cpu for build in (plain, rival)] for _ in range(3)]
        plain_work, rival_work = (min(times[kind] for times in work) for kind in (0, 1))
        show(space.project.name, True,
             f"{flag}: build {rival.result.cpu / plain.result.cpu:.2f}x CPU, run time {rival_work / plain_work:.2f}x")
    analyzed = space.build(False, "-O2 -fanalyzer")
    return show(space.project.name, True, f"-fanalyzer: build {analyzed.result.cpu / plain.result.cpu:.2f}x CPU")


def memory(space: Workspace) -> bool:
    """Replays each recorded unit on an empty cache, so that the compiler's own memory is not counted."""
    build = space.build(True, record=True)
    engine = [str(space.prefix / "lib/holdfast/holdfast-engine"), "build"]
    peaks = {}
    for path in sorted((build.tree / "records").glob("*.json")):
        record = json.loads(path.read_text())
        if record["file"] not in peaks:
            space.clear_cache()
            unit = json.dumps(record["unit"]).encode()
            peaks[record["file"]] = peak_megabytes(engine, build.tree, space.variables, unit)
    file = max(peaks, key=lambda name: peaks[name])
    return show(space.project.name, peaks[file] < PEAK_MEGABYTES,
                f"the larger of engine and solver peaks at {peaks[file]:.0f} MB, on {file}")


def objects(tree: Path) -> dict[Path, bytes]:
    files = (path for path in tree.rglob("*") if path.suffix in (".o", ".lo", ".sho"))
    return {path.relative_to(tree): hashlib.sha256(path.read_bytes()).digest() for path in files}


def rebuild(space: Workspace, tree: Path) -> tuple[int, int]:
    """The misses and the solver starts that building this tree adds."""
    misses, starts = space.misses(), space.solver_starts()
    space.build(True, tree=tree)
    return space.misses() - misses, space.solver_starts() - starts


def cache(space: Workspace) -> bool:
    """Full rebuilds in other folders: unchanged, with a comment atop every file, and with one function edited."""
    name = space.project.name
    space.log_solver_starts()
    space.clear_cache()
    cold, warm, commented, edited = (space.copy() for _ in range(4))
    cold_misses, _ = rebuild(space, cold)

    misses, starts = rebuild(space, warm)
    before, after = objects(cold), objects(warm)
    same = sum(after.get(path) == digest for path, digest in before.items())
    met = show(name, cold_misses > 0 and misses == starts == 0 and before == after,
               f"warm: {misses} misses (cold {cold_misses}), {starts} solver starts, "
               f"{same} of {len(before)} objects identical")

    for source in commented.rglob("*.c"):
        source.write_bytes(b"/* A new first line. */\n" + source.read_bytes())
    misses, starts = rebuild(space, commented)
    met &= show(name, misses == starts == 0, f"a comment line in every file: {misses} misses, {starts} solver starts")

    file, old, new = space.project.edit
    text = (edited / file).read_bytes()
    if text.count(old.encode()) != 1:
        raise Failure(f"this version of {name} does not have '{old}' exactly once in {file}")
    (edited / file).write_bytes(text.replace(old.encode(), new.encode()))
    misses, _ = rebuild(space, edited)
    met &= show(name, 0 < misses < cold_misses, f"one function edited in {file}: {misses} misses")
    return met

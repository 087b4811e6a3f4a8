"""What a team's caches save, and what a failing one costs. Each study prints its figures and returns whether they meet
their targets."""
import json
import statistics
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

import cache_servers
from measure import Failure
from studies import objects, show, show_ratio
from workspace import Build, Workspace

SECOND_MACHINE_SHARE, EDIT_RATIO, OUTAGE_RATIO = 0.2, 1.5, 1.1
EDITED_FUNCTIONS = 5
EDIT = b" static volatile int calls; calls++;"
FAULTS = {
    "HTTP 500": "status 500",
    "one byte a second": "drip",
    "an endless reply": "endless",
    "a flipped bit": "flip",
    "60 MB when unpacked": "bomb",
    "a false lemma in each loop": 'edit .lemmas[] += [{"formula": ["false", 0], "shown": true}]',
    "each lemma negated": 'edit .lemmas[][].formula |= ["not", 0, .]',
}


@dataclass(frozen=True, order=True)
class Function:
    statements: int
    file: str
    line: int
    name: str


def build_with(space: Workspace, tree: Path | None = None, record: bool = False, **settings: str) -> Build:
    before = space.variables
    space.variables = before | {f"HOLDFAST_{name.upper()}": value for name, value in settings.items()}
    try:
        return space.build(True, tree=tree, record=record)
    finally:
        space.variables = before


def cold_build(space: Workspace, **settings: str) -> Build:
    space.clear_cache()
    return build_with(space, None, False, **settings)


def refuse_fallbacks(*builds: Build) -> None:
    for build in builds:
        if "holdfast: " in build.result.errors:
            raise Failure(f"Holdfast fell back during a timed build:\n{build.result.errors}")


def same_objects(space: Workspace, label: str, expected: Build, actual: Build) -> bool:
    before, after = objects(expected.tree), objects(actual.tree)
    same = sum(after.get(path) == digest for path, digest in before.items())
    return show(space.project.name, before == after, f"{label}: {same} of {len(before)} objects identical")


def functions_of_median_size(records: Path) -> list[Function]:
    """Among those with a loop or an obligation, since editing any other costs nothing."""
    found = {}
    for path in sorted(records.glob("*.json")):
        unit = json.loads(path.read_text())["unit"]
        for function in unit["functions"]:
            if function.get("blocks") and not function.get("helper"):
                size = sum(len(block["code"]) for block in function["blocks"])
                file = function.get("file", unit["file"])
                found[file, function["name"]] = Function(size, file, function["line"], function["name"])
    ranked = sorted(found.values())
    first = max((len(ranked) - EDITED_FUNCTIONS) // 2, 0)
    return ranked[first:first + EDITED_FUNCTIONS]


def edited_copy(space: Workspace, function: Function, serial: int) -> Path:
    """Each serial gives another edit, so that a repeated build misses again."""
    tree = space.copy()
    lines = (tree / function.file).read_bytes().splitlines(keepends=True)
    opening = next(number for number in range(function.line - 1, len(lines)) if b"{" in lines[number])
    lines[opening] = lines[opening].replace(b"{", b"{" + EDIT.replace(b"++", b" += %d" % (serial + 1)), 1)
    (tree / function.file).write_bytes(b"".join(lines))
    return tree


def edits(space: Workspace, repeats: int) -> bool:
    """Clean deep rebuilds on a warm cache, each with one function edited, against plain gcc -O2."""
    met, ratios = True, []
    for function in functions_of_median_size(build_with(space, record=True, effort="deep").tree / "records"):
        misses = space.misses()
        plain, edited = [], []
        for serial in range(repeats):
            plain.append(space.build(False).result)
            build = build_with(space, edited_copy(space, function, serial), effort="deep")
            refuse_fallbacks(build)
            edited.append(build.result)
        missed = (space.misses() - misses) / repeats
        if missed < 1:
            raise Failure(f"the edit to {function.name} missed nothing")
        label = f"deep after an edit to {function.name} ({function.statements} statements, {missed:g} misses)"
        met &= show_ratio(space, label, edited, plain, EDIT_RATIO)
        ratios.append(min(run.cpu for run in edited) / min(run.cpu for run in plain))
    print(f"       {space.project.name:6} the median of those is {statistics.median(ratios):.2f}x", flush=True)
    return met


def remote(space: Workspace, repeats: int) -> bool:
    """At deep effort: a cold build, one that fills nginx, second machines that have only nginx, and then edits."""
    with cache_servers.nginx(space.folder) as url:
        cold = cold_build(space, effort="deep")
        filling = cold_build(space, effort="deep", remote_cache=url)
        written = space.holdfast("cache", "stats", "--json")["remote_writes"]
        second = [cold_build(space, effort="deep", remote_cache=url) for _ in range(repeats)]
    refuse_fallbacks(cold, filling, *second)
    stats = space.holdfast("cache", "stats", "--json")
    cpu, wall = min(build.result.cpu for build in second), min(build.result.wall for build in second)
    met = show(space.project.name, cpu <= SECOND_MACHINE_SHARE * cold.result.cpu,
               f"second machine: {cpu / cold.result.cpu:.3f}x CPU, {wall / cold.result.wall:.3f}x wall (target "
               f"{SECOND_MACHINE_SHARE}x); CPU: cold {cold.result.cpu:.1f} s, filling {filling.result.cpu:.1f} s, "
               f"second {cpu:.1f} s; {written} writes, {stats['remote_hits']} remote hits, {stats['misses']} misses")
    met &= same_objects(space, "filling against cold", cold, filling)
    met &= same_objects(space, "second machine against cold", cold, second[0])
    return edits(space, repeats) and met


def outage(space: Workspace, repeats: int) -> bool:
    """Cold quick builds, the shortest that ask a server, with none named and with one that is down or hangs."""
    servers = {"refuses connections": cache_servers.refusing, "drops packets": cache_servers.dropping,
               "never answers": cache_servers.hanging}
    with ExitStack() as stack:
        urls = {"": ""} | {state: stack.enter_context(server()) for state, server in servers.items()}
        rounds = [{state: cold_build(space, remote_cache=url) for state, url in urls.items()} for _ in range(repeats)]
    met = True
    alone = min(builds[""].result.wall for builds in rounds)
    for state in servers:
        wall = min(builds[state].result.wall for builds in rounds)
        cpu = min(builds[state].result.cpu for builds in rounds) / min(builds[""].result.cpu for builds in rounds)
        if "the remote cache" not in rounds[0][state].result.errors:
            raise Failure(f"no line told of the server that {state}")
        is_slow = servers[state] is cache_servers.hanging
        target = "slow, not down: no target" if is_slow else f"target {OUTAGE_RATIO}x"
        met &= show(space.project.name, is_slow or wall <= OUTAGE_RATIO * alone,
                    f"a server that {state}: {wall / alone:.2f}x wall, {cpu:.2f}x CPU ({target}; "
                    f"{alone:.1f} s with none)")
        met &= same_objects(space, f"a server that {state}", rounds[0][""], rounds[0][state])
    return met


def faults(space: Workspace) -> bool:
    """Whatever a server does to honest entries, the build ends with the objects of a cold one."""
    cold = cold_build(space)
    met = True
    with cache_servers.faulty(space.folder) as (url, fault_file):
        cold_build(space, remote_cache=url)
        for label, fault in FAULTS.items():
            fault_file.write_text(fault)
            build = cold_build(space, remote_cache=url, remote_read_only="1")
            errors = space.holdfast("cache", "stats", "--json")["remote_errors"]
            met &= same_objects(space, f"{label} ({errors} errors)", cold, build) and errors > 0
    return met

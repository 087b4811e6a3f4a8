"""Draws rewrites of a project's loops, and checks that they keep its behaviour."""
import random
import shutil
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

from edits import effects
from edits.edit import Edit
from edits.restyle import Rewrite
from edits.subjects import Subject
from edits.syntax import Source, write_source
from measure import Failure, run
from projects import MAVEN_OPENS, PROJECTS


def candidates(kind: str, rewrite: Rewrite, sources: list[Source], chance: random.Random) -> Iterator[Edit]:
    places = [(source, *place) for source in sources for place in source.nodes_in_loops()]
    seen = []
    for source, function, node in chance.sample(places, len(places)):
        replacements = rewrite(source, node) if effects.is_spelled_out(source, node) else []
        if replacements and (source.file, replacements) not in seen:
            seen.append((source.file, replacements))
            yield Edit.of(kind, source, function, replacements)


def draw(subject: Subject, kinds: dict[str, Rewrite], seed: int, count: int) -> list[Edit]:
    """Rewrites that compile, the kinds taking turns for as long as each has places."""
    streams = deque(candidates(kind, rewrite, subject.sources, random.Random(f"{seed} {subject.name} {kind}"))
                    for kind, rewrite in kinds.items())
    drawn: list[Edit] = []
    with tempfile.TemporaryDirectory() as folder:
        tree = subject.copy(Path(folder))
        while streams and len(drawn) < count:
            stream = streams.popleft()
            if edit := next((edit for edit in stream if subject.code(tree, edit, edited=True)), None):
                drawn.append(edit)
                streams.append(stream)
    return drawn


def overlap(one: Edit, other: Edit) -> bool:
    return one.file == other.file and one.function_start == other.function_start


def batches(edits: list[Edit]) -> list[list[Edit]]:
    found: list[list[Edit]] = []
    for edit in edits:
        batch = next((batch for batch in found if not any(overlap(edit, other) for other in batch)), None)
        if batch is None:
            found.append([edit])
        else:
            batch.append(edit)
    return found


def behaviour(subject: Subject, edits: list[Edit], folder: Path) -> list[bytes]:
    """Runs the tests on a tree with all these edits. For C, returns what the program prints for a real load."""
    shutil.rmtree(folder / subject.name, ignore_errors=True)
    tree = subject.copy(folder)
    for file in {edit.file for edit in edits}:
        replacements = [one for edit in edits if edit.file == file for one in edit.replacements]
        write_source(tree / file, Edit("", file, "", 0, 0, replacements).apply(subject.text(file)))
    project = PROJECTS.get(subject.name)
    if not project:
        if edits:
            tests = ",".join(sorted({f"{Path(edit.file).stem}*Test" for edit in edits}))
            command = ["mvn", "-B", "-q", "-Drat.skip", "-Djacoco.skip", f"-Dtest={tests}", "test"]
            run(command, tree, {"JDK_JAVA_OPTIONS": f"{MAVEN_OPENS} -XX:TieredStopAtLevel=1", "LC_ALL": "C.UTF-8"})
        return []
    if configure := project.configure_command("gcc", "-O0"):
        run(configure, tree, {})
    make = ["make", *project.make_arguments("gcc", "-O0")]
    run(make, tree, {})
    project.test(tree, make, {})
    corpus = b"".join(path.read_bytes() for path in sorted(subject.original.glob("*.[ch]")))
    return [result.output for result in project.work(tree, corpus)]


def check_behaviour(subject: Subject, edits: list[Edit]) -> None:
    """Raises Failure unless the rewritten project passes its tests and prints what the original prints."""
    with tempfile.TemporaryDirectory() as folder:
        expected = behaviour(subject, [], Path(folder))
        for batch in batches(edits):
            if behaviour(subject, batch, Path(folder)) != expected:
                places = ", ".join(f"{edit.file}:{edit.line}" for edit in batch)
                raise Failure(f"a rewrite changes what {subject.name} prints, among {places}")

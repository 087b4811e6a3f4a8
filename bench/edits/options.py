"""The command-line options that bench/mutants and bench/rewrites share, the gate that those choose, and how
both list an edit."""
import argparse
import tempfile
from pathlib import Path

from edits.edit import Edit
from edits.gate import BaseGate, FactsGate, build_digest
from edits.ledger import Column, Result
from edits.subjects import NAMES, Subject, open_subject


def common_parser(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sources", type=Path, help="the folder given to bench/fetch and to bench/fetch --java")
    parser.add_argument("--work", type=Path, help="where edits and results are kept (default: SOURCES/edits)")
    parser.add_argument("--prefix", type=Path, default=Path(__file__).resolve().parents[2] / "build",
                        help="Holdfast's build folder or installation (default: build/)")
    parser.add_argument("--project", action="append", choices=NAMES, help="only this one; may be repeated")
    parser.add_argument("--seed", type=int, default=1, help="default: 1")
    parser.add_argument("--only", type=int, action="append", metavar="N", help="only the edit with this number")
    parser.add_argument("--accept-effort", choices=("quick", "deep"), default="quick",
                        help="for the baseline; edits are always built at quick")
    parser.add_argument("--base", action="store_true", help="measure diff --base, and not the facts file")
    parser.add_argument("--alone", action="store_true",
                        help="with --base, give it the edited C file without its neighbours, which is quicker")
    parser.add_argument("--timeout", type=int, metavar="SECONDS", help="with --base, for each edit; default: none")
    parser.add_argument("--list", action="store_true", help="print each edit, and what was said of it")
    return parser


def chosen_subjects(arguments: argparse.Namespace) -> list[Subject]:
    work = (arguments.work or arguments.sources / "edits").resolve()
    return [open_subject(name, arguments.sources.resolve(), work) for name in dict.fromkeys(arguments.project or NAMES)]


def gate_column(subject: Subject, arguments: argparse.Namespace) -> Column:
    if arguments.base:
        version = f"{build_digest(arguments.prefix)} {arguments.alone} {arguments.timeout}"
        return Column(subject.work / "base.jsonl", version)
    return Column(subject.work / "holdfast.jsonl", f"{build_digest(arguments.prefix)} {arguments.accept_effort}")


def fill_gate_column(column: Column, subject: Subject, edits: list[Edit], arguments: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory(prefix="holdfast-bench-") as folder:
        gate = (BaseGate(subject, Path(folder), arguments.prefix, arguments.alone, arguments.timeout) if arguments.base
                else FactsGate(subject, Path(folder), arguments.prefix, arguments.accept_effort))
        gate.prepare([edit for edit in edits if not column.get(edit)])
        column.fill(edits, gate.measure)


def numbered(edits: list[Edit], arguments: argparse.Namespace) -> dict[int, Edit]:
    return {number: edit for number, edit in enumerate(edits, 1) if not arguments.only or number in arguments.only}


def list_edit(subject: Subject, number: int, edit: Edit, results: dict[str, Result], most_notes: int) -> None:
    print(f"{subject.name} {number}: {edit.kind}, {edit.file}:{edit.line}, {edit.function}")
    for line in edit.changed_lines(subject.text(edit.file)):
        print(f"    {line}")
    for column, result in results.items():
        counts = ", ".join(f"{count} {status}" for status, count in result.get("summary", {}).items() if count)
        detail = result.get("error", counts)
        print(f"  {column}: {'flagged' if result['caught'] else 'passed'}" + (f" ({detail})" if detail else ""))
        for note in result.get("notes", [])[:most_notes]:
            print(f"      {note}")

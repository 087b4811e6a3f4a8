"""The command-line options that bench/mutants and bench/rewrites share, and how both list an edit."""
import argparse
from pathlib import Path

from edits.edit import Edit
from edits.ledger import Result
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
    parser.add_argument("--list", action="store_true", help="print each edit, and what was said of it")
    return parser


def chosen_subjects(arguments: argparse.Namespace) -> list[Subject]:
    work = (arguments.work or arguments.sources / "edits").resolve()
    return [open_subject(name, arguments.sources.resolve(), work) for name in dict.fromkeys(arguments.project or NAMES)]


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

"""Plants a seeded sample of Cosmic Ray's mutants in a copy of the tree, and lists those that no test catches.

`cosmic-ray exec` would run one test command against every mutant, in the checkout. This script draws a sample, and
runs only the tests that reach each mutant's line. docs/development/testing.md has the method.
"""

import argparse
import compileall
import hashlib
import json
import os
import random
import re
import shutil
import signal
import subprocess
import sys
from collections import Counter, defaultdict
from difflib import unified_diff
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast_from_path
from cosmic_ray.mutating import use_mutation
from cosmic_ray.operators.operator import Operator
from cosmic_ray.operators.provider import OperatorProvider
from coverage import CoverageData

ROOT = Path(__file__).resolve().parent.parent
WORK = ROOT / ".venv" / "mutants"
COPY = WORK / "tree"

#: Each area's sources in nova_tui/, and the tests in tests/ that must catch its mutants.
AREAS = {
    "web": (["web/*.py", "phones/*.py"], ["web/test_*.py"]),
    "campaign": (["campaign/*.py"], ["campaign/test_*.py", "handouts/test_story.py", "exchange/test_packing.py"]),
    "rules": (
        [f"systems/nova/{part}.py" for part in ("objectives/*", "effects/*", "*/**/objectives", "*/**/cues")],
        [
            *("effects/test_*.py", "content/test_wordings.py", "sparks/test_homebrew.py", "test_scenarios.py"),
            *(f"nova/test_{part}*.py" for part in ("cue", "objective", "condition", "mission", "keyword")),
        ],
    ),
    "exchange": (["exchange/**/*.py"], ["exchange/test_*.py"]),
    "simulation": (["simulation/**/*.py"], ["simulation/test_*.py", "ui/play/test_suggested_turn.py"]),
}
#: A mutant of addresses.py could send the tests' requests off loopback. prep/ only reads files.
LEFT_OUT = re.compile(r"web/addresses\.py|nova/prep/")
#: Slips that nobody makes, such as `<<` for `+`. Nearly all crash or change nothing, so they say little of the tests.
UNLIKELY = re.compile(r"Operator_\w+_(Pow|[LR]Shift|BitXor|Mod|Invert|UAdd)$|(Eq|[LG]tE?)_Is|_Is(Not)?_(?!Is)")
OPERATORS = [
    operator()
    for name in OperatorProvider()
    if not (operator := OperatorProvider()[name]).arguments() and not UNLIKELY.search(name)
]
#: Most mutants fall to the quickest few tests, which then spares pytest from collecting the rest.
FIRST_TESTS = 15


class Mutant(NamedTuple):
    source: str
    operator: Operator
    #: Which of the operator's places in the file it is.
    occurrence: int
    line: int
    runs_on_import: bool


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("areas", nargs="*", default=list(AREAS), help=f"any of: {', '.join(AREAS)}")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--each", type=int, default=12, help="how many mutants to draw from each area")
    parser.add_argument("--only", type=int, nargs="+", help="the numbers of the mutants to run, such as survivors")
    parser.add_argument("--seconds", type=int, default=40, help="how long the tests of one mutant may take in all")
    args = parser.parse_args()
    copy_tree()
    for area in args.areas:
        sources, test_files = (files(*pair) for pair in zip(("nova_tui", "tests"), AREAS[area], strict=True))
        tests = measured_tests(area, sources, test_files)
        outcomes = Counter()
        mutants = sample(sources, random.Random(f"{area} {args.seed}"))
        for number, mutant in zip(range(1, args.each + 1), mutants, strict=False):
            if not args.only or number in args.only:
                outcomes[try_mutant(f"{area} {number}", mutant, tests, args.seconds)] += 1
        print(f"{area}, seed {args.seed}: {dict(outcomes)}", flush=True)


def copy_tree():
    shutil.rmtree(COPY, ignore_errors=True)
    shutil.copytree(ROOT, COPY, ignore=shutil.ignore_patterns(".*"))
    compileall.compile_dir(COPY, quiet=1)


def files(folder, patterns):
    found = {path.relative_to(COPY).as_posix() for pattern in patterns for path in (COPY / folder).glob(pattern)}
    return sorted(path for path in found if not LEFT_OUT.search(path))


def pytest(arguments, seconds=None):
    """Its exit code, or None if it ran out of time. Its output is in WORK/pytest.log."""
    (WORK / "arguments").write_text("\n".join(arguments), encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-q", "--tb=line", "--assert=plain", f"@{WORK / 'arguments'}"]
    # Cached bytecode could outlive its mutant. With no PATH there is no Chromium, so the browser tests are skipped.
    env = os.environ | {"PYTHONPATH": str(COPY), "PYTHONDONTWRITEBYTECODE": "1", "PATH": ""}
    with (
        (WORK / "pytest.log").open("w") as log,
        subprocess.Popen(command, cwd=COPY, env=env, stdout=log, stderr=log, start_new_session=True) as process,
    ):
        try:
            return process.wait(seconds)
        except subprocess.TimeoutExpired:
            return None
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)


def measured_tests(area, sources, test_files):
    """Each test's seconds and the lines that it runs. A file is measured again once it or the sources change."""
    kept = {name: WORK / f"{area}-{digest([name, *sources])}.json" for name in test_files}
    if stale := [name for name, path in kept.items() if not path.exists()]:
        tests = measure(sources, stale)
        for name in stale:
            own = {test: found for test, found in tests.items() if test.startswith(f"{name}::")}
            kept[name].write_text(json.dumps(own))
    return {test: found for path in kept.values() for test, found in json.loads(path.read_text()).items()}


def digest(names):
    return hashlib.sha256(b"".join((COPY / name).read_bytes() for name in names)).hexdigest()[:16]


def measure(sources, test_files):
    (COPY / ".coveragerc").write_text("[run]\ninclude = " + ",".join(sources))
    if pytest([*test_files, "--cov", "--cov-context=test", "--cov-report=", "--report-log=report.jsonl"]):
        sys.exit(f"The tests fail with no mutant planted: see {WORK / 'pytest.log'}")
    reports = map(json.loads, (COPY / "report.jsonl").read_text(encoding="utf-8").splitlines())
    tests = defaultdict(lambda: {"seconds": 0, "lines": defaultdict(list)})
    for report in reports:
        if "duration" in report:
            tests[report["nodeid"]]["seconds"] += report["duration"]
    data = CoverageData(COPY / ".coverage")
    data.read()
    for source in sources:
        for line, contexts in data.contexts_by_lineno(str(COPY / source)).items():
            for context in filter(None, contexts):
                tests[context.rpartition("|")[0]]["lines"][source].append(line)
    return tests


def sample(sources, rng):
    """Every place in the code is as likely as any other, however many mutants Cosmic Ray has for it."""
    nodes = {source: list(ast_nodes(get_ast_from_path(COPY / source))) for source in sources}
    places = [(source, index) for source in sources for index in range(len(nodes[source]))]
    rng.shuffle(places)
    for source, index in places:
        node = nodes[source][index]
        found = [(one, nth, start) for one in OPERATORS for nth, (start, _) in enumerate(one.mutation_positions(node))]
        if found and not is_annotation(node):
            operator, nth, (line, _) = rng.choice(found)
            earlier = sum(1 for other in nodes[source][:index] for _ in operator.mutation_positions(other))
            runs_on_import = node.type == "decorator" or not node.search_ancestor("suite", "lambdef") or is_field(node)
            yield Mutant(source, operator, earlier + nth, line, runs_on_import)


def is_annotation(node):
    while node.parent:
        if node.get_previous_sibling() in (":", "->") and node.parent.type in ("tfpdef", "annassign", "funcdef"):
            return node.type != "suite"
        node = node.parent
    return False


def is_field(node):
    """A class's field or a parameter's default."""
    return node.search_ancestor("funcdef", "parameters", "classdef").type != "funcdef"


def try_mutant(name, mutant, tests, seconds):
    reaching = tests_reaching(mutant, tests)
    totals = accumulate(tests[test]["seconds"] for test in reaching)
    chosen = [test for test, total in zip(reaching, totals, strict=True) if total <= seconds] or reaching[:1]
    with use_mutation(COPY / mutant.source, mutant.operator, mutant.occurrence) as (before, after):
        outcome, failure = run_tests(chosen, tests)
    print(f"{name}: {outcome}: {mutant.source}:{mutant.line} ({len(chosen)} of {len(reaching)} tests)", flush=True)
    if failure:
        print(f"    {failure[:150]}", flush=True)
    else:
        changes = list(unified_diff(before.splitlines(), after.splitlines(), n=0))[3:]
        print(*(f"    {change[0]} {change[1:].strip()}" for change in changes), sep="\n", flush=True)
    return outcome


def tests_reaching(mutant, tests):
    """The quickest first. Coverage cannot tell which test runs a line on import, or in a worker process."""
    quickest = sorted(tests, key=lambda test: tests[test]["seconds"])
    in_file = [test for test in quickest if mutant.source in tests[test]["lines"]]
    if mutant.runs_on_import or mutant.source.endswith("worker.py"):
        return in_file or quickest
    return [test for test in in_file if mutant.line in tests[test]["lines"][mutant.source]]


def run_tests(chosen, tests):
    """The outcome, and pytest's line about the failure, by which to tell a catch from an unsteady test."""
    for batch in filter(None, (chosen[:FIRST_TESTS], chosen[FIRST_TESTS:])):
        code = pytest(["-x", *batch], seconds=45 + 2 * sum(tests[test]["seconds"] for test in batch))
        if code is None:
            return "timed out", ""
        if code:
            # pytest also exits with a fault if it cannot find a test, and that catches nothing.
            failures = re.findall("^(?:FAILED|ERROR|E) .*", (WORK / "pytest.log").read_text(), re.M)
            return ("caught", failures[-1]) if failures else ("not run", "")
    return "survived" if chosen else "not reached", ""


if __name__ == "__main__":
    main()

"""Asks `troupe bench` questions whose answers are known, many times, and counts how often it is right."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

GATE_PERCENT = 25
GATE_TRIALS, FEWEST_PASSES = 20, 19
SEARCHES, MOST_SPREAD = 5, 1.15
VERDICT_RUNS = 10
BOUND_SCENES = {"spawn": "cpu", "uploads": "upload", "sprites": "vertices", "pixels": "fill"}


class Bench:
    """`troupe bench` on one backend."""

    def __init__(self, build: Path, backend: str) -> None:
        self.command = [str(build / "bin" / "troupe"), "bench", "--json", "--backend", backend]

    def run(self, *words: object) -> tuple[list[Any], bool]:
        """What it printed, and whether it passed."""
        done = subprocess.run([*self.command, *map(str, words)], capture_output=True, text=True, check=False)
        if not done.stdout:
            sys.exit(done.stderr.strip())
        return json.loads(done.stdout), done.returncode == 0


def try_gate(bench: Bench, scene: str, actors: int) -> bool:
    passes = {1: 0, 2: 0}
    ratios: dict[int, list[float]] = {1: [], 2: []}
    with tempfile.TemporaryDirectory() as folder:
        baseline = Path(folder) / "baseline.json"
        for _ in range(GATE_TRIALS):
            baseline.write_text(json.dumps(bench.run(scene, "--times-only", "--actors", actors)[0]), encoding="utf-8")
            for work in passes:
                gate = ["--baseline", baseline, "--fail-over", GATE_PERCENT]
                (result,), passed = bench.run(scene, "--times-only", "--actors", work * actors, *gate)
                passes[work] += passed
                ratios[work].append(result["baseline"]["ratio"])
    for work, name in ((1, "the same work"), (2, "twice the work")):
        print(f"gate: {name} passed {passes[work]} of {GATE_TRIALS}, at {min(ratios[work]):.2f} to "
              f"{max(ratios[work]):.2f} times the baseline")
    return passes[1] >= FEWEST_PASSES and passes[2] == 0


def try_search(bench: Bench) -> bool:
    found = [int(bench.run("crowd", "--times-only", "--find-max", 60)[0][0]["max_actors"]) for _ in range(SEARCHES)]
    print(f"find-max: {found}; the largest is {100 * (max(found) / min(found) - 1):.0f}% over the smallest")
    return max(found) <= MOST_SPREAD * min(found)


def try_verdicts(bench: Bench, frames: int) -> bool:
    runs = [bench.run(*BOUND_SCENES, "--frames", frames)[0] for _ in range(VERDICT_RUNS)]
    right = True
    for place, (scene, bound) in enumerate(BOUND_SCENES.items()):
        verdicts = Counter(results[place]["bound"] for results in runs)
        print(f"verdicts: {scene}, bound by {bound}: {dict(verdicts)}")
        right &= set(verdicts) <= {bound, "unclear"}
    return right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="an optimised build (default: build)")
    parser.add_argument("--backend", default="auto")
    parser.add_argument("--scene", default="smoke", help="for the gate (default: smoke)")
    parser.add_argument("--actors", type=int, default=20000, help="for the gate (default: 20000)")
    parser.add_argument("--frames", type=int, default=30, help="for the verdicts (default: 30)")
    parser.add_argument("--only", choices=["gate", "find-max", "verdicts"])
    options = parser.parse_args()
    bench = Bench(options.build, options.backend)
    trials: dict[str, Callable[[], bool]] = {
        "gate": lambda: try_gate(bench, options.scene, options.actors),
        "find-max": lambda: try_search(bench),
        "verdicts": lambda: try_verdicts(bench, options.frames),
    }
    outcomes = [trial() for name, trial in trials.items() if options.only in (None, name)]
    return 0 if all(outcomes) else 1


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Times troupe, SDL's renderers and pixman in turn on the benchmark scenes, and checks that they draw the same pictures."""

from __future__ import annotations

import argparse
import contextlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

# Rasterisers round a sprite's corner differently, so that a few sprites in a thousand land one pixel apart.
CHANNEL_SLACK = 3
MOST_DIFFERING = 0.01
SDL_SOFTWARE_SLACK = 12  # It rounds each blend down, which adds up in smoke.

SDL_RENDERERS = (("2", "opengl", "gl"), ("3", "opengl", "gl"), ("3", "vulkan", "vulkan"), ("3", "gpu", "vulkan"))
SDL_SOFTWARE = (("2", "software", "cpu"), ("3", "software", "cpu"))
NAMED_SCENES = ("spin",)  # `troupe bench` runs these only when asked.
PEERLESS_SCENES = ("bullets", "sparks", "march", "tiles")
SDL_METHODS = ("copy", "geometry")
TRIAL_SHARE = 10  # The trial that picks each renderer's faster method draws one actor in this many.
RUN_MILLISECONDS = 800
FEWEST_FRAMES, MOST_FRAMES = 3, 100


class Failure(Exception):
    """Ends the comparison, with a message for the user."""


@dataclass
class Entry:
    """One way to draw one scene, and what it has measured so far."""

    name: str
    command: list[str | Path]
    method: str = ""
    medians: list[float] = field(default_factory=list)  # Milliseconds a frame, one for each round.
    api: str = ""
    device: str = ""
    software: bool = False
    drawn: int = 0

    @property
    def milliseconds(self) -> float:
        return statistics.median(self.medians)

    def run(self, *arguments: object) -> None:
        (result,) = run_json(*self.command, *arguments)
        self.medians.append(result["frame_ms"]["median"])
        self.api, self.device, self.drawn = result["backend"], result["device"], result["drawn"]
        self.software = result.get("software", False)


@dataclass
class Contest:
    """Every entry on one scene. The first peer is SDL2."""

    scene: str
    troupe: list[Entry]
    peers: list[Entry]

    def rival(self, entry: Entry, same_api: bool) -> Entry | None:
        if not same_api:
            return self.peers[0]
        return min((peer for peer in self.peers if peer.api == entry.api), key=lambda p: p.milliseconds, default=None)


def run_json(*command: object) -> Any:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, encoding="utf-8", errors="replace", check=False)
    except OSError as error:
        raise Failure(f"{words[0]}: {error.strerror}; build it first, or run ./dev bench") from error
    if done.returncode != 0:
        raise Failure(f"{' '.join(words)}: {done.stderr.strip() or f'ended with status {done.returncode}'}")
    return json.loads(done.stdout)


@contextlib.contextmanager
def display_for_sdl() -> Iterator[None]:
    """SDL wants a window even to draw off screen. Its offscreen driver serves OpenGL, but not every Vulkan driver."""
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER"))):
        yield
    elif shutil.which("Xvfb") is None:
        os.environ["SDL_VIDEODRIVER"] = "offscreen"
        yield
    else:
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
            try:
                number = server.stdout.readline().strip() if server.stdout else ""
                os.environ.update(DISPLAY=f":{number}", SDL_VIDEODRIVER="x11" if number else "offscreen")
                yield
            finally:
                server.terminate()


def usable_peers(programs: Path, backends: Sequence[str], threads: int) -> list[Entry]:
    """SDL2's OpenGL renderer, which must work, and each other peer that does the job of one of the backends."""
    peers: list[Entry] = []
    if not (programs / "bench_sdl3").exists():
        print("SDL3 is left out: it was not found when the build was configured.")
    candidates = [
        Entry(f"SDL{version} {renderer}", [programs / f"bench_sdl{version}", "--renderer", renderer], api=api)
        for version, renderer, api in (*SDL_RENDERERS, *SDL_SOFTWARE)
        if version == "2" or (programs / "bench_sdl3").exists()
    ]
    for peer in [*candidates, Entry("pixman", [programs / "bench_pixman"], api="cpu")]:
        if peers and peer.api not in backends:
            continue
        peer.command += ["--threads", str(threads)]
        try:
            (result,) = run_json(*peer.command, "crowd", "--actors", 1, "--warmup", 0, "--frames", 1)
        except Failure as failure:
            if not peers:
                raise
            print(f"{peer.name} is left out: {failure}")
            continue
        print(f"{peer.name:<14} {result['device']}, version {result['version']}")
        peers.append(peer)
    return peers


def usable_backends(programs: Path, asked: Sequence[str] | None) -> list[str]:
    listed = run_json(programs / "troupe", "devices", "--json")
    backends = list(asked or dict.fromkeys(device["backend"] for device in listed["devices"]))
    for unusable in [] if asked else listed["unusable"]:
        print(f"troupe {unusable['backend']} is left out: {unusable['reason']}")
    for backend in backends:
        entry = Entry(f"troupe {backend}", [programs / "troupe", "bench", "--times-only", "--rounds", "1", "crowd", "--json", "--backend", backend])
        entry.run("--actors", 1, "--warmup", 0, "--frames", 1)
        print(f"{entry.name:<14} {entry.device}{' [software: the CPU does the drawing]' if entry.software else ''}")
    return backends


def at_its_best(peer: Entry, scene: str, actors: int) -> tuple[Entry, float]:
    """The peer with its faster method, and a guess at its milliseconds a frame."""
    trials = [Entry(peer.name, [*peer.command, scene, "--method", method], method) for method in SDL_METHODS]
    if not peer.name.startswith("SDL"):
        trials = [Entry(peer.name, [*peer.command, scene])]
    for trial in trials:
        trial.run("--actors", max(1, actors // TRIAL_SHARE), "--warmup", 1, "--frames", 5)
    best = min(trials, key=lambda trial: trial.milliseconds)
    return Entry(best.name, best.command, best.method), best.milliseconds * TRIAL_SHARE


def picture_path(folder: Path, scene: str, entry: Entry) -> Path:
    return folder / f"{scene} {entry.name}.png".replace(",", "").replace(" ", "-")


def hold_contest(options: argparse.Namespace, scene: str, backends: Sequence[str], peers: Sequence[Entry]) -> Contest:
    bench = [options.programs / "troupe", "bench", "--times-only", "--rounds", "1", scene, "--json", "--threads", options.threads]
    actors = options.actors or run_json(*bench, "--backend", "null", "--warmup", 0, "--frames", 1)[0]["actors"]
    # That renderer neither filters a triangle nor takes premultiplied alpha.
    peers = [peer for peer in peers if scene != "spin" or not peer.name.endswith("software")]
    tuned, guesses = zip(*(at_its_best(peer, scene, actors) for peer in peers))
    frames = options.frames or max(FEWEST_FRAMES, min(MOST_FRAMES, round(RUN_MILLISECONDS / guesses[0])))
    warmup = max(1, frames // 4) if options.warmup is None else options.warmup
    troupe = [
        Entry(f"troupe {backend}, occlusion {occlusion}", [*bench, "--backend", backend, "--occlusion", occlusion])
        for backend in backends
        for occlusion in ("off", "on")
    ]
    print(f"\n{scene}: {actors:,} actors, {frames} frames after {warmup} to warm up", flush=True)
    entries = [*tuned, *troupe]
    for number in range(options.rounds):
        # Taking turns, forwards and then backwards, spreads any drift in the machine's speed over all of them.
        for entry in entries if number % 2 == 0 else reversed(entries):
            save = ["-o", picture_path(options.pictures, scene, entry)] if number == 0 else []
            entry.run("--actors", actors, "--warmup", warmup, "--frames", frames, *save)
            if not options.frames and entry.medians[-1] * frames < RUN_MILLISECONDS / 4:
                # The pictures are of one frame, but so few of a quick renderer's are too short a time.
                more = min(MOST_FRAMES, round(RUN_MILLISECONDS / entry.medians.pop()))
                entry.run("--actors", actors, "--warmup", max(warmup, more // 4), "--frames", max(frames, more))
    return Contest(scene, troupe, list(tuned))


def ratios(entry: Entry, rival: Entry) -> list[float]:
    return [theirs / ours for ours, theirs in zip(entry.medians, rival.medians)]


def with_spread(values: Sequence[float], unit: str = "") -> str:
    return f"{statistics.median(values):.2f}{unit} ({min(values):.2f}-{max(values):.2f})"


def print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows)]
    for name, *cells in rows:
        print("  ".join(["", name.ljust(widths[0]), *map(str.rjust, cells, widths[1:])]).rstrip(), flush=True)


def report_contest(options: argparse.Namespace, contest: Contest) -> list[str]:
    """Prints one scene's table, and returns a complaint for each picture that is not SDL2's."""
    rows = [["", "ms a frame", "drawn", "pixels unlike SDL2's", "against SDL2", "against the fastest on its API"]]
    complaints = []
    for entry in [*contest.peers, *contest.troupe]:
        pictures = [picture_path(options.pictures, contest.scene, each) for each in (contest.peers[0], entry)]
        slack = SDL_SOFTWARE_SLACK if entry.name.endswith("software") else CHANNEL_SLACK
        counts = run_json(options.programs / "bench_difference", *pictures, "--slack", slack)
        share = counts["differing"] / max(1, counts["covered"])
        if share > MOST_DIFFERING:
            complaints.append(f"{contest.scene}: {entry.name} differs from SDL2 in {share:.1%} of the covered pixels")
        against = ["", ""]
        if entry in contest.troupe:
            fastest = contest.rival(entry, same_api=True)
            against[0] = with_spread(ratios(entry, contest.peers[0]), "x")
            against[1] = f"{fastest.name} {with_spread(ratios(entry, fastest), 'x')}" if fastest else "-"
        name = f"{entry.name}, {entry.method}" if entry.method else entry.name
        differing = f"{counts['differing']:,} ({share:.2%})"
        rows.append([name, with_spread(entry.medians), f"{entry.drawn:,}", differing, *against])
    print_table(rows)
    return complaints


def report_summary(contests: Sequence[Contest], same_api: bool) -> None:
    print(f"\nTimes as fast as {'the fastest peer on the same API, or on the CPU' if same_api else 'SDL2'}:")
    rows = [["", *(contest.scene for contest in contests), "geometric mean"]]
    for entries in zip(*(contest.troupe for contest in contests)):
        rivals = [contest.rival(entry, same_api) for contest, entry in zip(contests, entries)]
        medians = [statistics.median(ratios(entry, rival)) for entry, rival in zip(entries, rivals) if rival]
        if len(medians) == len(contests):
            rows.append([entries[0].name, *(f"{r:.2f}" for r in [*medians, statistics.geometric_mean(medians)])])
        else:
            rows.append([entries[0].name, *["-"] * (len(contests) + 1)])
    print_table(rows)


def compare(options: argparse.Namespace) -> None:
    listing = ["bench", "--times-only", "--rounds", "1", "--json", "--backend", "null", "--actors", 1, "--warmup", 0, "--frames", 1]
    known = [result["scene"] for result in run_json(options.programs / "troupe", *listing)] + list(NAMED_SCENES)
    for scene in options.scenes:
        if scene in PEERLESS_SCENES:
            raise Failure(f"{scene} needs what no peer has; time it with `troupe bench {scene}`")
        if scene not in known:
            raise Failure(f"there is no scene {scene!r}; choose from {', '.join(known)}")
    backends = usable_backends(options.programs, options.backends)
    peers = usable_peers(options.programs, backends, options.threads)
    print(f"Each figure is the median of {options.rounds} round(s), with the least and the most in brackets.")
    contests, complaints = [], []
    for scene in options.scenes or known:
        contests.append(hold_contest(options, scene, backends, peers))
        complaints += report_contest(options, contests[-1])
    report_summary(contests, same_api=False)
    report_summary(contests, same_api=True)
    tolerance = f"at most {MOST_DIFFERING:.0%} of the covered pixels may be off by more than {CHANNEL_SLACK} levels"
    if complaints:
        raise Failure("\n  ".join([f"the pictures do not agree; {tolerance}:", *complaints]))
    print(f"\nThe pictures agree: {tolerance}.")


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: ./dev bench crowd mixed --backend gl")
    add = parser.add_argument
    add("scenes", nargs="*", metavar="SCENE", help="scenes of `troupe bench` (default: all that the peers can draw)")
    add("--build", type=Path, default=Path("build"), metavar="DIR", help="a Release build's folder (default: build)")
    add("--backend", dest="backends", action="append", choices=("vulkan", "gl", "cpu"), help="may be repeated")
    add("--threads", type=int, default=os.cpu_count() or 1, metavar="N", help="for the cpu backend and its peers")
    add("--rounds", type=int, default=3, metavar="N", help="turns that each renderer gets (default: 3)")
    add("--frames", type=int, metavar="N", help="timed frames in a turn (default: about a second's worth)")
    add("--warmup", type=int, metavar="N", help="frames before those (default: a quarter as many)")
    add("--actors", type=int, metavar="N", help="in place of each scene's own number")
    add("--pictures", type=Path, metavar="DIR", help="keep each renderer's last picture here")
    options = parser.parse_intermixed_args()
    for name, least in (("rounds", 1), ("frames", 1), ("warmup", 0), ("actors", 1), ("threads", 1)):
        if getattr(options, name) is not None and getattr(options, name) < least:
            parser.error(f"--{name} must be at least {least}")
    options.programs = options.build.resolve() / "bin"
    return options


def main() -> int:
    options = parse_options()
    try:
        with tempfile.TemporaryDirectory() as scratch, display_for_sdl():
            options.pictures = options.pictures or Path(scratch)
            options.pictures.mkdir(parents=True, exist_ok=True)
            compare(options)
    except (Failure, OSError) as failure:
        print(f"compare.py: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())

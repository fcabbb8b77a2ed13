#!/usr/bin/env python3
"""Checks and times troupe on each device, beside SDL where that draws on the same one, and writes the tables."""

from __future__ import annotations

import argparse
import datetime
import json
import os
import platform
import statistics
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from compare import (SDL_RENDERERS, PEERLESS_SCENES, Entry, Failure, at_its_best, display_for_sdl, ratios, run_json,
                     with_spread)

RUN_MILLISECONDS = 250
FEWEST_FRAMES, MOST_FRAMES = 3, 200
HUGE_CROWD = 10_000_000
ONE_SPRITE = ("--actors", 1, "--warmup", 0, "--frames", 1)

# With these, a driver compiles each shader as it would on a player's first run.
UNCACHED = {"MESA_SHADER_CACHE_DISABLE": "true", "__GL_SHADER_DISK_CACHE": "0"}


@dataclass(frozen=True)
class Device:
    backend: str
    index: int
    name: str
    software: bool

    @property
    def flags(self) -> list[str]:
        return ["--backend", self.backend, "--device", str(self.index)]

    def is_called(self, name: str) -> bool:
        """OpenGL adds to the name that Vulkan gives a device."""
        return name != "" and (name.startswith(self.name) or self.name.startswith(name))


def find_devices(programs: Path) -> list[Device]:
    """Of the CPU's instruction sets, only the fastest."""
    listed = run_json(programs / "troupe", "devices", "--json")["devices"]
    listed = [each for each in listed if each["backend"] != "cpu" or each["index"] == 0]
    devices = [Device(each["backend"], each["index"], each["name"], each["software"]) for each in listed]
    return sorted(devices, key=lambda device: device.software)


def find_peers(programs: Path) -> list[Entry]:
    """Each SDL renderer that runs here, with the device that it chooses."""
    peers = []
    for version, renderer, _ in SDL_RENDERERS:
        program = programs / f"bench_sdl{version}"
        peer = Entry(f"SDL{version} {renderer}", [program, "--renderer", renderer])
        try:
            peer.run("crowd", *ONE_SPRITE)
            peers.append(peer)
        except Failure as failure:
            reason = failure if program.exists() else "it was not found when the build was configured"
            print(f"{peer.name} is left out: {reason}", file=sys.stderr)
    return peers


def check(programs: Path, device: Device, report: Path) -> tuple[bool, str]:
    """Whether the device draws right, and a sentence that says so."""
    command = [str(programs / "troupe"), "check", *device.flags, "--json", "--report", str(report)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if not done.stdout:
        return False, f"**`troupe check` did not finish:** {done.stderr.strip() or f'status {done.returncode}'}"
    scenes = json.loads(done.stdout)["scenes"]
    failed = [scene["name"] for scene in scenes if scene["status"] == "failed"]
    if failed:
        return False, f"**`troupe check` fails** {', '.join(failed)}; see {report.name}."
    passed = sum(scene["status"] == "passed" for scene in scenes)
    return True, f"`troupe check` passes {passed} scenes, and skips {len(scenes) - passed}."


def frames_for(milliseconds: float) -> list[object]:
    frames = max(FEWEST_FRAMES, min(MOST_FRAMES, round(RUN_MILLISECONDS / milliseconds)))
    return ["--warmup", max(2, frames // 4), "--frames", frames]


def row(*cells: object) -> str:
    return f"| {' | '.join(map(str, cells))} |"


class Survey:
    """The benchmarks of one run."""

    def __init__(self, options: argparse.Namespace) -> None:
        self.programs: Path = options.build.resolve() / "bin"
        self.rounds: int = options.rounds
        self.resized: bool = options.actors is not None
        self.peers = find_peers(self.programs)
        self.rivals: dict[tuple[str, tuple[str, ...]], tuple[Entry, float]] = {}
        sizes = ["--actors", options.actors] if self.resized else []
        listed = run_json(*self.bench(*options.scenes), "--backend", "null", "--warmup", 0, "--frames", 1, *sizes)
        self.scenes: dict[str, int] = {result["scene"]: result["actors"] for result in listed}

    def bench(self, *words: str) -> list[str | Path]:
        return [self.programs / "troupe", "bench", "--times-only", "--rounds", "1", "--json", *words]

    def rival(self, device: Device, scene: str) -> tuple[Entry, float] | None:
        """The fastest SDL renderer on that device, of any API, and a guess at its milliseconds a frame."""
        peers = [peer for peer in self.peers if device.is_called(peer.device) and scene not in PEERLESS_SCENES]
        key = (scene, tuple(peer.name for peer in peers))
        if peers and key not in self.rivals:
            tuned = [at_its_best(peer, scene, self.scenes[scene]) for peer in peers]
            self.rivals[key] = min(tuned, key=lambda pair: pair[1])
        return self.rivals.get(key)

    def time_scene(self, device: Device, scene: str, actors: int, rival: tuple[Entry, float] | None) -> str:
        bench = [*self.bench(scene, *device.flags), "--actors", actors]
        (trial,) = run_json(*bench, "--warmup", 2, "--frames", FEWEST_FRAMES)
        ours = Entry("troupe", [])
        theirs = Entry(rival[0].name, rival[0].command) if rival else None
        results: list[Any] = []
        for _ in range(self.rounds):
            results += run_json(*bench, *frames_for(trial["frame_ms"]["median"]))
            ours.medians.append(results[-1]["frame_ms"]["median"])
            if rival and theirs:
                theirs.run("--actors", actors, *frames_for(rival[1]))
        times = [result["gpu_ms"]["median"] for result in results if result["gpu_ms"]]
        on_device = f"{statistics.median(times):.2f}" if times else ""
        peer = ["", "", ""]
        if theirs:
            peer = [theirs.name, f"{theirs.milliseconds:.2f}", with_spread(ratios(ours, theirs))]
        return row(scene, f"{actors:,}", results[-1]["draw_calls"], with_spread(ours.medians), on_device, *peer)

    def time_scenes(self, device: Device) -> Iterator[str]:
        yield row("Scene", "Actors", "Calls", "Frame ms", "Device ms", "Fastest SDL", "Its ms", "Times as fast")
        yield "|---|--:|--:|--:|--:|---|--:|--:|"
        for scene, actors in self.scenes.items():
            yield self.time_scene(device, scene, actors, self.rival(device, scene))
        if not device.software and not self.resized:
            yield self.time_scene(device, "idle", HUGE_CROWD, None)

    def time_driver(self, device: Device) -> Iterator[str]:
        """The tables of bench_device. On a software device they would take minutes."""
        yield "```"
        for measure in ("uploads", "textures", "stalls", "warmed"):
            command = [str(self.programs / "bench_device"), measure, *device.flags]
            done = subprocess.run(command, capture_output=True, text=True, env=os.environ | UNCACHED, check=False)
            if done.returncode != 0:
                raise Failure(f"{' '.join(command)}: {done.stderr.strip()}")
            yield from done.stdout.splitlines()[1:]
        yield "```"


def survey_devices(options: argparse.Namespace, lines: list[str]) -> bool:
    """Prints each line and adds it to `lines`. Returns whether every device is right."""

    def add(*more: str) -> None:
        lines.extend(more)
        print(*more, sep="\n", flush=True)

    survey = Survey(options)
    devices = [each for each in find_devices(survey.programs) if each.backend in (options.backends or [each.backend])]
    if not devices:
        raise Failure("there is no such device; `troupe devices` says why")
    version = subprocess.check_output([survey.programs / "troupe", "--version"], text=True).strip()
    add(f"{version} on {platform.system()} {platform.machine()} with {os.cpu_count()} cores, {datetime.date.today()}.")
    add(f"Each figure is the median of {options.rounds} round(s), with their range in brackets.")
    all_right = True
    for device in devices:
        kind = "a **software** device" if device.software else "hardware"
        add("", f"### {device.name}: {device.backend} {device.index}, {kind}", "")
        right, verdict = check(survey.programs, device, options.output / f"check-{device.backend}-{device.index}.html")
        all_right &= right
        add(verdict, "")
        try:
            for line in survey.time_scenes(device):
                add(line)
            if not device.software:
                add("", *survey.time_driver(device))
        except Failure as failure:
            all_right = False
            add("", f"**A benchmark failed:** {failure}")
    return all_right


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Example: ./dev hardware crowd army --backend vulkan")
    add = parser.add_argument
    add("scenes", nargs="*", metavar="SCENE", help="scenes of `troupe bench` (default: all)")
    add("--build", type=Path, default=Path("build"), metavar="DIR", help="a Release build's folder (default: build)")
    add("--output", type=Path, metavar="DIR", help="for hardware.md and the check's reports (default: BUILD/hardware)")
    add("--backend", dest="backends", action="append", choices=("vulkan", "gl", "cpu"), help="may be repeated")
    add("--rounds", type=int, default=3, metavar="N", help="turns that each renderer gets (default: 3)")
    add("--actors", type=int, metavar="N", help="in place of each scene's own number")
    options = parser.parse_intermixed_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    options.output = options.output or options.build / "hardware"
    return options


def main() -> int:
    options = parse_options()
    lines: list[str] = []
    try:
        options.output.mkdir(parents=True, exist_ok=True)
        with display_for_sdl():
            all_right = survey_devices(options, lines)
        (options.output / "hardware.md").write_text("\n".join([*lines, ""]), encoding="utf-8")
    except (Failure, OSError) as failure:
        print(f"hardware.py: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    print(f"\nhardware: {options.output / 'hardware.md'}")
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())

"""Breaks one documented rule at a time, in a copy of the project, and checks that a test notices."""
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent


class Mutation(NamedTuple):
    rule: str
    program: str  # The test program that must fail.
    file: str
    right: str
    wrong: str


MUTATIONS = [
    Mutation("The device's time covers every pass of a frame", "test_profiler", "src/frame/profiler.c",
             "add_time(&flight->time, landed->time);", "flight->time = landed->time;"),
    Mutation("The pivot is (0.5, 0.5) by default", "test_sheet_definitions", "src/sheet/frames.c",
             "*pivot = (trp_vec2){0.5F, 0.5F};", "*pivot = (trp_vec2){0.5F, 1};"),
    Mutation("A rectangle has a width above 0", "test_sheet_definitions", "src/sheet/frames.c",
             "rect.width <= 0 ||", "rect.width < 0 ||"),
    Mutation("A trimmed frame draws where the loose image would", "test_random_scenes", "src/scene/frame_table.c",
             "frame->trim.x + margins[0]", "margins[0]"),
    Mutation("A higher depth is in front", "test_draw_order", "src/scene/order.c",
             "trp_radix_key(scene->ranks[slot].depth)", "trp_radix_key(-scene->ranks[slot].depth)"),
    Mutation("An actor that changes layer keeps its place in the order of creation", "test_random_edits",
             "src/scene/layer.c", "layer->shuffled |= store->births[slot] < layer->latest_birth;", ""),
    Mutation("A patched list breaks ties as a sort does", "test_random_edits", "src/view/ordered_list.c",
             "if (following == next->depth_and_y) {", "if (following == next->depth_and_y && next->place == 0) {"),
    Mutation("A gap draws nothing", "test_random_edits", "shaders/sprite.vert",
             "quad < run.y && listed != TRP_GAP ?", "quad < run.y ?"),
    Mutation("One change sorts nothing else", "test_change_cost", "src/view/layer_list.c",
             "*patchable = has_every_edit(list, query);", "*patchable = false;"),
    Mutation("A cell does not draw a tile that has become an actor", "test_cell_actors", "src/tiles/lifting.c",
             "    trp_tile_sprites_touch(tiles, chunk);\n", ""),
    Mutation("An overview follows the edits of its cells", "test_tilemap_views", "src/tiles/overview.c",
             "    hand_out_edits(scene->tiles, map);", "    (void)hand_out_edits;"),
    Mutation("Memory returns", "test_memory_returns", "src/scene/upkeep.c",
             "trp_workspace_free(&scene->work, allocator);", ""),
    Mutation("No filter shows a texel from outside the frame", "test_culling", "shaders/sprite.frag",
             "clamp(point - 0.5, vec2(0.0), vec2(crop.zw))", "(point - 0.5)"),
    Mutation("`troupe check` fails when a shader ignores mip levels", "test_check", "shaders/sprite.frag",
             "textureSize(page, 0)), level)", "textureSize(page, 0)), 0.0)"),
    Mutation("Occlusion changes no pixel on the CPU", "test_cpu_sameness", "renderer/cpu/kernels/brush.h",
             "others |= without(solid, texels);", ""),
    Mutation("A target keeps its pixels when an effect moves its renderer", "test_cpu_choice", "src/frame/migration.c",
             "!= NULL; targets += trp_page_bytes(page)) {", "!= NULL;) {"),
    Mutation("Setting a value that is already set uploads nothing", "test_frame_cost", "src/scene/edits.c",
             "if (look->first_frame != first ||", "if (first != 0 ||"),
    Mutation("A stale handle is refused after its slot is reused", "test_actor_handles", "src/base/handles.h",
             "(generation ^ (uint32_t)(id >> 32)) |", ""),
    Mutation("Infinity is refused", "test_actor_handles", "src/scene/properties.h",
             "return isfinite(given->number);", "return !isnan(given->number);"),
    Mutation("Playing the clip that is paused does nothing", "test_playback_states", "src/scene/controls.c",
             "TRP_PLAY_PLAYING || player->state == TRP_PLAY_PAUSED;", "TRP_PLAY_PLAYING;"),
    Mutation("A negative step is refused", "test_playback_time", "src/scene/advance.c",
             "!(seconds >= 0) ||", ""),
    Mutation("Destroying an actor reports no completion", "test_playback_states", "src/scene/actors.c",
             "trp_finishes_remove(&scene->finishes, store, slot);", ""),
    Mutation("An actor shows what it did until its new source is ready", "test_threads_model", "src/scene/sources.c",
             "        hold_still(scene, slot);", "trp_edit_frames(scene, slot, TRP_EMPTY_FRAME, 1, false);"),
    Mutation("Other decode options make a second entry", "test_cache_sources", "src/cache/cache.c",
             "desc->premultiplied | desc->mipmaps << 1", "desc->mipmaps << 1"),
    Mutation("The final release destroys the entry", "test_cache_sharing", "src/cache/cache.c",
             "if (--entry->leases > 0) {", "if (--entry->leases > 0 || entry->crops.count > 0) {"),
    Mutation("Unused crops are reclaimed past the limit", "test_cache_sharing", "src/cache/crops.c",
             "entry->crops.count > cache->desc.views_per_image",
             "entry->crops.count / 64 > cache->desc.views_per_image"),
    Mutation("The device's sort takes the two zeros as equal", "test_device_ordering", "shaders/sort.comp",
             "bits > 0x80000000U ?", "bits >= 0x80000000U ?"),
    Mutation("A family that the device sorts has its root's depth", "test_device_ordering", "src/view/sequence.c",
             "trp_radix_key(scene->ranks[root].depth)", "trp_radix_key(scene->ranks[slot].depth)"),
    Mutation("A child that has gone with its parent reports nothing", "test_motion_events", "src/scene/endings.c",
             "if (!lives(scene, slot)) {\n            continue;\n        }\n        if (ending.what",
             "if (ending.what"),
]


def first_failure(copy: Path, programs: list[str]) -> str | None:
    """Builds and runs those test programs, and names the first that fails."""
    build = ["cmake", "--build", copy / "build", "--target", "troupe_cli", *programs]
    subprocess.run(build, stdout=subprocess.DEVNULL, check=True)
    pattern = f"^({'|'.join(programs)})$"
    command = ["ctest", "-R", pattern, "--stop-on-failure", "--output-on-failure", "--parallel", "2"]
    # A broken rule can damage the heap, and cmocka would hang in malloc() if it went on to the next test.
    run = subprocess.run(command, cwd=copy / "build", env=os.environ | {"CMOCKA_TEST_ABORT": "1"},
                         capture_output=True, text=True, errors="replace", check=False)
    named = re.search(r"(?s).*\[ RUN      \] (\w+)", run.stdout) or re.search(r"\d+ - (\w+ \(.*\))", run.stdout)
    return None if run.returncode == 0 else named[1] if named else run.stderr


def is_noticed(copy: Path, mutation: Mutation) -> bool:
    file = copy / mutation.file
    text = file.read_text(encoding="utf-8")
    if text.count(mutation.right) != 1:
        sys.exit(f"{mutation.file} no longer has exactly one of: {mutation.right}")
    file.write_text(text.replace(mutation.right, mutation.wrong), encoding="utf-8")
    failure = first_failure(copy, [mutation.program])
    file.write_text(text, encoding="utf-8")
    print(f"{mutation.rule}: {failure or 'NO TEST FAILED'}", flush=True)
    return failure is not None


def main(copy: Path) -> str | None:
    shutil.copytree(ROOT, copy, ignore=lambda folder, names: [
        name for name in names if Path(folder) == ROOT and name.startswith(("build", ".git"))])
    subprocess.run(["cmake", "-S", copy, "-B", copy / "build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Debug"],
                   stdout=subprocess.DEVNULL, check=True)
    failure = first_failure(copy, sorted({each.program for each in MUTATIONS}))
    if failure is not None:
        return f"{failure} fails with no rule broken"
    missed = sum(not is_noticed(copy, mutation) for mutation in MUTATIONS)
    return f"{missed} of {len(MUTATIONS)} broken rules went unnoticed" if missed else None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(Path(scratch) / "troupe"))

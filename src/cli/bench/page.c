// The results as one HTML page.
#include "bench/results.h"

#include "bench/plots.h"
#include "common/html.h"
#include <inttypes.h>
#include <math.h>

static const char style[] =
    "dl{display:flex;flex-wrap:wrap;gap:8px 28px}dd{margin:0}\n"
    ".plots{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(400px,100%),1fr));gap:16px}\n"
    "svg{display:block;width:100%;aspect-ratio:16/9}text{fill:var(--faint);font-size:12px}\n"
    ".rule{stroke:var(--rule)}rect,circle{fill:var(--c)}\n"
    ".line{fill:none;stroke:var(--c);stroke-width:2;stroke-linecap:round;stroke-linejoin:round}\n"
    ".map path{stroke:var(--c);shape-rendering:crispEdges}\n"
    ".legend{display:flex;flex-wrap:wrap;gap:0 12px;margin:6px 0 0}i{background:var(--c)}\n"
    ".legend i{display:inline-block;width:10px;height:10px;margin-right:4px;outline:1px solid var(--rule)}\n"
    ".shares{display:flex;height:14px;margin-top:8px;border-radius:4px;overflow:hidden}\n"
    ".frame,.fill{--c:var(--blue)}.cpu{--c:var(--orange)}.gpu,.vertices{--c:var(--green)}.upload{--c:var(--purple)}\n"
    ".budget{--c:var(--faint);stroke-dasharray:3 6}\n"
    ".heat0{--c:var(--none)}.heat1{--c:#27307a}.heat2{--c:#5b3a9e}.heat3{--c:#95419e}.heat4{--c:#c94f82}"
    ".heat5{--c:#ee6f58}.heat6{--c:#faa040}.heat7{--c:#fbd24e}.heat8{--c:#fdf7b4}\n";

static void write_count(FILE *stream, double count) {
    char digits[32];
    const int length = snprintf(digits, sizeof digits, "%" PRIu64, (uint64_t)round(count));
    for (int i = 0; i < length; i++) {
        fprintf(stream, "%s%c", i > 0 && (length - i) % 3 == 0 ? "," : "", digits[i]);
    }
}

static void write_introduction(FILE *stream, const measurement *measured) {
    const trp_device_info *device = &measured->typical.device;
    fputs("<p>", stream);
    write_html_device(stream, device);
    fprintf(stream, ". Timed frames for each scene: %u.</p>\n", measured->count);
    if (device->backend == TRP_BACKEND_NULL) {
        fputs("<p class='notice'>The null backend draws no pixels. These times are the library's own.</p>\n", stream);
    } else if (device->software) {
        fputs("<p class='notice'>This is a software device: the CPU does the drawing. These times say little about a "
              "GPU.</p>\n",
              stream);
    }
}

static void write_summary(FILE *stream, profile_list all) {
    fputs("<div class='scroll'><table><tr><th>Scene<th>Actors<th>Drawn<th>Draw calls<th>Median ms<th>p95<th>Max"
          "<th>Library ms<th>Bound by\n",
          stream);
    for (size_t i = 0; i < all.count; i++) {
        const profile *found = &all.items[i];
        const measurement *measured = &found->measured;
        fprintf(stream, "<tr><td><a href='#scene%zu'>", i);
        write_html_text(stream, found->name);
        fputs("</a><td>", stream);
        write_count(stream, (double)measured->typical.frame.actors);
        fputs("<td>", stream);
        write_count(stream, (double)measured->typical.frame.drawn);
        fprintf(stream, "<td>%zu<td>%.3f<td>%.3f<td>%.3f<td>%.3f<td>%s\n", measured->typical.frame.draw_calls,
                measured->frame.median, measured->frame.p95, measured->frame.max, measured->cpu.median,
                found->diagnosed ? bottleneck_name(found->bound.largest) : "-");
    }
    fputs("</table></div>\n", stream);
}

static void write_fact(FILE *stream, const char *name, double count) {
    fprintf(stream, "<div><dt>%s<dd>", name);
    write_count(stream, count);
    fputs("</div>\n", stream);
}

static void write_facts(FILE *stream, const profile *found) {
    const trp_frame_stats *stats = &found->measured.typical.frame;
    fprintf(stream, "<dl><div><dt>Size<dd>%d × %d</div>\n", found->measured.size.width, found->measured.size.height);
    write_fact(stream, "Drawn", (double)stats->drawn);
    write_fact(stream, "Culled", (double)stats->culled);
    write_fact(stream, "Hidden", (double)stats->hidden);
    fprintf(stream, "<div><dt>Ordering<dd>%s</div>\n", ordering_name(found->ordering));
    write_fact(stream, "Ordered on the device", (double)stats->device_ordered);
    write_fact(stream, "Bytes uploaded", (double)stats->upload_bytes);
    write_fact(stream, "Pixels shaded", (double)found->shaded.pixels);
    write_fact(stream, "Sprites a second", per_second(found, (double)stats->drawn));
    write_fact(stream, "Pixels a second", per_second(found, (double)found->shaded.pixels));
    if (found->wanted_fps > 0) {
        char name[48];
        snprintf(name, sizeof name, "Most actors at %g fps", found->wanted_fps);
        write_fact(stream, name, found->most_actors);
    }
    fputs("<div><dt>Draw calls, by cause<dd>", stream);
    print_draw_causes(stream, stats);
    fputs("</div></dl>\n", stream);
}

static void write_diagnosis(FILE *stream, const diagnosis *bound) {
    static const char *const advice[BOTTLENECK_COUNT] = {
        "<b>Bound by the CPU.</b> The time in each stage, below, shows where.",
        "<b>Bound by uploads.</b> Changing fewer actors or images in each frame would help most.",
        "<b>Bound by vertices.</b> Drawing fewer sprites would help most.",
        "<b>Bound by fill.</b> Smaller sprites, less overdraw or a smaller target would help most.",
    };
    fprintf(stream, "<div>%s</div><div class='shares'>", advice[bound->largest]);
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        fprintf(stream, "<i class='%s' style='flex:%.0f'></i>", bottleneck_name(kind), 1e6 * bound->shares[kind]);
    }
    fputs("</div><p class='legend'>", stream);
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        fprintf(stream, "<span><i class='%s'></i>%s %.3f ms</span>", bottleneck_name(kind), bottleneck_name(kind),
                bound->shares[kind]);
    }
    fputs("</p>\n", stream);
}

static void write_plots(FILE *stream, const profile *found) {
    fputs("<div class='plots'><figure><figcaption>Frame time</figcaption>\n", stream);
    plot_frame_times(stream, &found->measured);
    fputs("</figure><figure><figcaption>Scaling <small>medians</small></figcaption>\n", stream);
    plot_scaling(stream, found);
    fputs("</figure><figure><figcaption>Time in each stage <small>medians</small></figcaption>\n", stream);
    plot_stages(stream, &found->measured);
    fprintf(stream,
            "</figure><figure><figcaption>Overdraw <small>%.2f on average, %u at most; squares of %d px</small>"
            "</figcaption>\n",
            mean_overdraw(found), found->shaded.most, found->shaded.cell);
    plot_overdraw(stream, &found->shaded);
    fputs("</figure></div>\n", stream);
}

void write_report(FILE *stream, profile_list all) {
    begin_page(stream, "troupe bench", style);
    write_introduction(stream, &all.items[0].measured);
    write_summary(stream, all);
    for (size_t i = 0; i < all.count; i++) {
        fprintf(stream, "<h2 id='scene%zu'>", i);
        write_html_text(stream, all.items[i].name);
        fputs("</h2>\n", stream);
        if (all.items[i].diagnosed) {
            write_diagnosis(stream, &all.items[i].bound);
        }
        write_facts(stream, &all.items[i]);
        write_plots(stream, &all.items[i]);
    }
    end_page(stream);
}

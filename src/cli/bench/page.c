// The results as one HTML page.
#include "bench/results.h"

#include "bench/baseline.h"
#include "bench/plots.h"
#include "bench/throughput.h"
#include "common/chart.h"
#include "common/html.h"

static void write_introduction(FILE *stream, const profile_list *all) {
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const trp_device_info *device = &found->measured.typical.device;
        if (is_first_on_its_device(all, found)) {
            fputs("<p>", stream);
            write_html_device(stream, device);
            fputs(".</p>\n", stream);
            write_device_notice(stream, trp_backend_name(device->backend), device->software);
        }
    }
    fprintf(stream, "<p>Rounds of each scene: %u, of %u timed frames. %s</p>\n", all->rounds, all->run.frames,
            all->rounds >= FEWEST_SURE_ROUNDS ? "A ± reaches the further end of a 90% interval for the rounds' median."
            : all->rounds > 1                 ? "A ± covers the rounds, which are too few to be sure of."
                                              : "One round says nothing of the noise.");
}

static void begin_table(FILE *stream, const char *headings) {
    fprintf(stream, "<div class='scroll'><table><tr><th>Scene%s\n", headings);
}

static void begin_row(FILE *stream, const profile_list *all, const profile *found) {
    fprintf(stream, "<tr><td><a href='#scene%td'>", found - all->items);
    write_html_text(stream, found->label);
    fputs("</a>", stream);
}

static void write_cell(FILE *stream, interval figure, int decimals) {
    fputs("<td>", stream);
    write_interval(stream, figure, decimals);
}

static void end_table(FILE *stream) {
    fputs("</table></div>\n", stream);
}

static void write_summary(FILE *stream, const profile_list *all) {
    begin_table(stream, "<th>Actors<th>Drawn<th>Draw calls<th>Median ms<th>p95<th>Max<th>Library ms<th>Bound by");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const trp_frame_stats *stats = &found->measured.typical.frame;
        const size_t counts[] = {stats->actors, stats->drawn, stats->draw_calls};
        begin_row(stream, all, found);
        for (size_t i = 0; i < COUNT_OF(counts); i++) {
            fputs("<td>", stream);
            write_count(stream, (double)counts[i]);
        }
        write_cell(stream, frame_time(found), 3);
        write_cell(stream, median_of(&found->frame.p95), 3);
        write_cell(stream, without_bounds(slowest_of(&found->frame)), 3);
        write_cell(stream, median_of(&found->cpu.median), 3);
        fprintf(stream, "<td>%s\n", is_diagnosed(found) ? bottleneck_name(verdict_of(found->shares)) : "-");
    }
    end_table(stream);
}

static void write_change(FILE *stream, const profile *found) {
    const change *compared = &found->compared;
    write_cell(stream, median_of(&compared->before), 3);
    write_cell(stream, frame_time(found), 3);
    fprintf(stream, "<td>%+.1f%%", percent_of(compared->ratio.value));
    if (has_bounds(compared->ratio)) {
        fprintf(stream, " <small>%+.1f to %+.1f</small>", percent_of(compared->ratio.low),
                percent_of(compared->ratio.high));
    }
    fprintf(stream, "<td>%s%s<td>%s\n", change_name(compared), compared->fails ? ", <b>failed</b>" : "",
            compared->differences);
}

static void write_changes(FILE *stream, const profile_list *all) {
    fputs("<h2>Changes since ", stream);
    write_html_text(stream, all->baseline);
    fputs("</h2>\n", stream);
    begin_table(stream, "<th>Before ms<th>Now ms<th>Change<th>Verdict<th>Settings that differ");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        begin_row(stream, all, found);
        if (found->compared.is_known) {
            write_change(stream, found);
        } else {
            fputs("<td><td><td><td>new<td>\n", stream);
        }
    }
    end_table(stream);
}

static void write_throughput(FILE *stream, const profile_list *all) {
    fputs("<h2>Throughput</h2>\n", stream);
    begin_table(stream, "<th>Millions a second<th>Of<th>Cost beside plain pixels");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        begin_row(stream, all, found);
        write_cell(stream, scaled(throughput_of(found), 1e-6), 3);
        fprintf(stream, "<td>%s<td>", unit_name(found->probe->unit));
        if (has_relative_cost(found)) {
            write_interval(stream, relative_cost(all, found), 2);
        }
        fputc('\n', stream);
    }
    end_table(stream);
}

static void write_fact(FILE *stream, const char *name, interval count) {
    begin_fact(stream, name);
    write_count(stream, count.value);
    if (has_bounds(count)) {
        fputs(" <small>±", stream);
        write_count(stream, margin_of(count));
        fputs("</small>", stream);
    }
    end_fact(stream);
}

static void write_facts(FILE *stream, const profile *found, double wanted_fps) {
    const trp_frame_stats *stats = &found->measured.typical.frame;
    fprintf(stream, "<dl><div><dt>Size<dd>%d × %d</div>\n", found->measured.size.width, found->measured.size.height);
    write_fact(stream, "Drawn", without_bounds((double)stats->drawn));
    write_fact(stream, "Culled", without_bounds((double)stats->culled));
    write_fact(stream, "Hidden", without_bounds((double)stats->hidden));
    fprintf(stream, "<div><dt>Ordering<dd>%s</div>\n", choice_at(ORDERING_CHOICES, found->desc.renderer.ordering).text);
    write_fact(stream, "Ordered on the device", without_bounds((double)stats->device_ordered));
    write_fact(stream, "Bytes uploaded", without_bounds((double)stats->upload_bytes));
    write_fact(stream, "Pixels shaded", without_bounds((double)found->shaded.pixels));
    write_fact(stream, "Sprites a second", per_second(found, (double)stats->drawn));
    write_fact(stream, "Pixels a second", per_second(found, (double)found->shaded.pixels));
    if (wanted_fps > 0) {
        char name[48];
        snprintf(name, sizeof name, "Most actors at %g fps", wanted_fps);
        write_fact(stream, name, median_of(&found->most_actors));
        write_fact(stream, "Drawn of those", median_of(&found->most_drawn));
    }
    begin_fact(stream, "Draw calls, by cause");
    print_draw_causes(stream, stats);
    end_fact(stream);
    fputs("</dl>\n", stream);
}

static void write_diagnosis(FILE *stream, const per_round shares[BOTTLENECK_COUNT]) {
    static const char *const advice[] = {
        "<b>Bound by the CPU.</b> The time in each stage, below, shows where.",
        "<b>Bound by uploads.</b> Changing fewer actors or images in each frame would help most.",
        "<b>Bound by vertices.</b> Fewer sprites or draw calls would help most.",
        "<b>Bound by fill.</b> Smaller sprites, less overdraw or a smaller target would help most.",
        "<b>No clear bound.</b> No share leads the others by more than these rounds' noise.",
    };
    fprintf(stream, "<div>%s</div><div class='shares'>", advice[verdict_of(shares)]);
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        fprintf(stream, "<i class='%s' style='flex:%.0f'></i>", bottleneck_name(kind),
                1e6 * median_of(&shares[kind]).value);
    }
    fputs("</div>", stream);
    begin_legend(stream);
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        fprintf(stream, "<span><i class='%s'></i>%s ", bottleneck_name(kind), bottleneck_name(kind));
        write_interval(stream, median_of(&shares[kind]), 3);
        fputs(" ms</span>", stream);
    }
    end_legend(stream);
}

static void write_sweeps(FILE *stream, const profile_list *all) {
    for (const profile *first = all->items; first < all->items + all->count; first += all->sweeps.combinations) {
        fputs("<h2>Sweep of ", stream);
        write_html_text(stream, first->desc.name);
        fputs("</h2>\n<div class='plots'>", stream);
        plot_sweeps(stream, &all->sweeps, first);
        fputs("</div>\n", stream);
    }
}

static void write_scene(FILE *stream, const profile_list *all, const profile *found) {
    fprintf(stream, "<h2 id='scene%td'>", found - all->items);
    write_html_text(stream, found->label);
    fputs("</h2>\n", stream);
    if (is_diagnosed(found)) {
        write_diagnosis(stream, found->shares);
    }
    write_facts(stream, found, all->wanted_fps);
    fputs("<div class='plots'>", stream);
    plot_frame_times(stream, found);
    if (found->scaling_count > 0) {
        plot_scaling(stream, found, all->wanted_fps);
    }
    plot_stages(stream, found);
    plot_overdraw(stream, found);
    fputs("</div>\n", stream);
}

void write_report(FILE *stream, const profile_list *all) {
    begin_page(stream, "troupe bench", chart_style, plots_style);
    write_introduction(stream, all);
    write_summary(stream, all);
    if (all->baseline != NULL) {
        write_changes(stream, all);
    }
    // Each combination of a throughput has a size of its own, so their frame times do not compare.
    if (all->items[0].probe != NULL) {
        write_throughput(stream, all);
    } else if (all->sweeps.count > 0) {
        write_sweeps(stream, all);
    }
    for (size_t i = 0; i < all->count; i++) {
        write_scene(stream, all, &all->items[i]);
    }
    end_page(stream);
}

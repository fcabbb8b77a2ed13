// The results as tables for a terminal. Under each row of times, a second row has their margins.
#include "bench/results.h"

#include "bench/baseline.h"
#include "bench/throughput.h"
#include <string.h>

enum { NAME_COLUMN = 9 };

typedef struct cell {
    int width, decimals;
    interval figure; ///< A value that is not a number is shown as a dash.
} cell;

static cell count_cell(int width, size_t count) {
    return (cell){width, 0, without_bounds((double)count)};
}

static void print_name(const profile_list *all, const char *name) {
    size_t width = NAME_COLUMN;
    for (size_t i = 0; i < all->count; i++) {
        const size_t length = strlen(all->items[i].label);
        width = length > width ? length : width;
    }
    for (size_t shown = print_text(stdout, "%s", name); shown < width; shown++) {
        putchar(' ');
    }
}

// Leaves the line open.
static void print_values(const profile_list *all, const profile *found, const cell *cells, size_t count) {
    print_name(all, found->label);
    for (const cell *shown = cells; shown < cells + count; shown++) {
        if (isnan(shown->figure.value)) {
            printf(" %*s", shown->width, "-");
        } else {
            printf(" %*.*f", shown->width, shown->decimals, shown->figure.value);
        }
    }
}

static void print_margins(const profile_list *all, const cell *cells, size_t count) {
    putchar('\n');
    while (count > 0 && !has_bounds(cells[count - 1].figure)) {
        count--;
    }
    if (count == 0) {
        return;
    }
    print_name(all, "");
    for (const cell *shown = cells; shown < cells + count; shown++) {
        char margin[32] = "";
        if (has_bounds(shown->figure)) {
            snprintf(margin, sizeof margin, "±%.*f", shown->decimals, margin_of(shown->figure));
        }
        // The sign takes two bytes.
        printf(" %*s", shown->width + has_bounds(shown->figure), margin);
    }
    putchar('\n');
}

static bool is_same_device(const profile *first, const profile *second) {
    const trp_device_info *one = &first->measured.typical.device;
    const trp_device_info *other = &second->measured.typical.device;
    return one->backend == other->backend && one->index == other->index;
}

bool is_first_on_its_device(const profile_list *all, const profile *found) {
    const profile *first = all->items;
    while (!is_same_device(first, found)) {
        first++;
    }
    return first == found;
}

static void print_device_of(const profile *found) {
    printf("%s on ", trp_backend_name(found->measured.typical.device.backend));
    print_device(&found->measured.typical.device);
}

static void print_heading(const profile_list *all) {
    if (!is_swept(&all->sweeps, "backend") && !is_swept(&all->sweeps, "device")) {
        print_device_of(all->items);
        fputs(", ", stdout);
    }
    if (!is_swept(&all->sweeps, "ordering")) {
        printf("ordering %s, ", choice_at(ORDERING_CHOICES, all->items[0].desc.renderer.ordering).text);
    }
    printf("%u round%s of %u frames after %u to warm up\n\n", all->rounds, all->rounds == 1 ? "" : "s", all->run.frames,
           all->run.warmup);
    print_name(all, "scene");
    printf(" %8s %8s %5s %9s %9s %9s %8s %9s %9s\n", "actors", "drawn", "calls", "frame ms", "p95", "max", "cpu ms",
           "device ms", "upload kB");
}

void print_times_row(const profile_list *all, size_t index) {
    const profile *found = &all->items[index];
    const trp_frame_stats *stats = &found->measured.typical.frame;
    if (index == 0) {
        print_heading(all);
    }
    const cell cells[] = {
        count_cell(8, stats->actors),
        count_cell(8, stats->drawn),
        count_cell(5, stats->draw_calls),
        {9, 3, frame_time(found)},
        {9, 3, median_of(&found->frame.p95)},
        {9, 3, without_bounds(slowest_of(&found->frame))},
        {8, 3, median_of(&found->cpu.median)},
        {9, 3, found->gpu.median.count > 0 ? median_of(&found->gpu.median) : without_bounds(NAN)},
        {9, 1, without_bounds((double)stats->upload_bytes / 1000)},
    };
    print_values(all, found, cells, COUNT_OF(cells));
    print_margins(all, cells, COUNT_OF(cells));
}

void print_draw_causes(FILE *stream, const trp_frame_stats *stats) {
    const char *separator = "";
    for (trp_cause cause = 0; cause < TRP_CAUSE_COUNT; cause++) {
        if (stats->draw_causes[cause] > 0) {
            fprintf(stream, "%s%zu %s", separator, stats->draw_causes[cause], trp_cause_name(cause));
            separator = ", ";
        }
    }
    fputs(stats->draw_calls == 0 ? "none" : "", stream);
}

static void begin_table(const profile_list *all, const char *title) {
    putchar('\n');
    print_name(all, title);
}

static void print_devices(const profile_list *all) {
    putchar('\n');
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        if (is_first_on_its_device(all, found)) {
            print_device_of(found);
            putchar('\n');
        }
    }
}

static void print_work(const profile_list *all) {
    begin_table(all, "work");
    printf(" %8s %8s %9s %9s %8s %10s %9s %11s  %s\n", "culled", "hidden", "on device", "Mpixels", "overdraw",
           "Msprites/s", "Mpixels/s", "size", "draw causes");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const trp_frame_stats *stats = &found->measured.typical.frame;
        const double millions = (double)found->shaded.pixels / 1e6;
        const cell cells[] = {
            count_cell(8, stats->culled),
            count_cell(8, stats->hidden),
            count_cell(9, stats->device_ordered),
            {9, 3, without_bounds(millions)},
            {8, 2, without_bounds(mean_overdraw(found))},
            {10, 3, per_second(found, (double)stats->drawn / 1e6)},
            {9, 1, per_second(found, millions)},
        };
        char size[32];
        snprintf(size, sizeof size, "%dx%d", found->measured.size.width, found->measured.size.height);
        print_values(all, found, cells, COUNT_OF(cells));
        printf(" %11s  ", size);
        print_draw_causes(stdout, stats);
        print_margins(all, cells, COUNT_OF(cells));
    }
}

static void print_stages(const profile_list *all) {
    begin_table(all, "stage ms");
    for (stage part = 0; part < STAGE_COUNT; part++) {
        printf(" %8s", stage_name(part));
    }
    putchar('\n');
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        cell cells[STAGE_COUNT];
        for (stage part = 0; part < STAGE_COUNT; part++) {
            cells[part] = (cell){8, 3, median_of(&found->stages[part].median)};
        }
        print_values(all, found, cells, STAGE_COUNT);
        print_margins(all, cells, STAGE_COUNT);
    }
}

static void print_bounds(const profile_list *all) {
    begin_table(all, "share ms");
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        printf(" %8s", bottleneck_name(kind));
    }
    printf("  bound by\n");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        cell cells[BOTTLENECK_COUNT];
        for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
            cells[kind] = (cell){8, 3, median_of(&found->shares[kind])};
        }
        print_values(all, found, cells, BOTTLENECK_COUNT);
        printf("  %s%s", bottleneck_name(verdict_of(found->shares)),
               all->rounds < FEWEST_ROUNDS_FOR_A_VERDICT ? " (too few rounds)" : "");
        print_margins(all, cells, BOTTLENECK_COUNT);
    }
}

static void print_most_actors(const profile_list *all) {
    printf("\nmost actors at %g frames a second\n", all->wanted_fps);
    print_name(all, "scene");
    printf(" %8s %8s %8s %8s  %s\n", "actors", "from", "to", "drawn", "occlusion");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const interval most = median_of(&found->most_actors);
        const cell cells[] = {
            {8, 0, most}, {8, 0, {most.low}}, {8, 0, {most.high}}, {8, 0, median_of(&found->most_drawn)}};
        print_values(all, found, cells, COUNT_OF(cells));
        printf("  %s%s\n", choice_at(OCCLUSION_CHOICES, found->desc.renderer.occlusion).text,
               most.value == most_actors_of(&found->work) ? "  (the scene's limit)" : "");
    }
}

static void print_throughput(const profile_list *all) {
    begin_table(all, "rate");
    printf(" %17s %9s  %s\n", "millions a second", "cost", "of");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const cell cells[] = {{17, 3, scaled(throughput_of(found), 1e-6)},
                              {9, 2, has_relative_cost(found) ? relative_cost(all, found) : without_bounds(NAN)}};
        print_values(all, found, cells, COUNT_OF(cells));
        printf("  %s", unit_name(found->probe->unit));
        print_margins(all, cells, COUNT_OF(cells));
    }
}

static void print_changes(const profile_list *all) {
    print_line(stdout, "%s", "");
    print_line(stdout, "changes since %s", all->baseline);
    print_name(all, "scene");
    printf(" %9s %9s %8s %8s %8s  %s\n", "before ms", "now ms", "change %", "from", "to", "verdict");
    for (const profile *found = all->items; found < all->items + all->count; found++) {
        const change *compared = &found->compared;
        const interval none = without_bounds(NAN);
        const interval ratio = compared->is_known ? compared->ratio : none;
        const cell cells[] = {{9, 3, compared->is_known ? median_of(&compared->before) : none},
                              {9, 3, frame_time(found)},
                              {8, 1, {percent_of(ratio.value)}},
                              {8, 1, {percent_of(ratio.low)}},
                              {8, 1, {percent_of(ratio.high)}}};
        print_values(all, found, cells, COUNT_OF(cells));
        printf("  %s%s%s%s\n", compared->is_known ? change_name(compared) : "new", compared->fails ? ", FAILED" : "",
               compared->differences[0] != '\0' ? "; other " : "", compared->differences);
    }
}

void print_other_tables(const profile_list *all) {
    if (is_swept(&all->sweeps, "backend") || is_swept(&all->sweeps, "device")) {
        print_devices(all);
    }
    if (all->items[0].probe != NULL) {
        print_throughput(all);
        return;
    }
    print_work(all);
    print_stages(all);
    if (is_diagnosed(all->items)) {
        print_bounds(all);
    }
    if (all->wanted_fps > 0) {
        print_most_actors(all);
    }
    if (all->baseline != NULL) {
        print_changes(all);
    }
}

// The results as tables for a terminal.
#include "bench/results.h"

#include <string.h>

enum { NAME_COLUMN = 8 };

static void print_name(profile_list all, const char *name) {
    size_t width = NAME_COLUMN;
    for (size_t i = 0; i < all.count; i++) {
        const size_t length = strlen(all.items[i].name);
        width = length > width ? length : width;
    }
    for (size_t shown = print_text(stdout, "%s", name); shown < width; shown++) {
        putchar(' ');
    }
}

static void print_heading(profile_list all, const run_options *run) {
    const trp_device_info *device = &all.items[0].measured.typical.device;
    printf("%s on ", trp_backend_name(device->backend));
    print_device(device);
    printf(", ordering %s, %u frames after %u to warm up\n\n", ordering_name(all.items[0].ordering), run->frames,
           run->warmup);
    print_name(all, "scene");
    printf(" %8s %8s %5s %9s %9s %9s %8s %9s %9s\n", "actors", "drawn", "calls", "frame ms", "p95", "max", "cpu ms",
           "device ms", "upload kB");
}

void print_times_row(profile_list all, size_t index, const run_options *run) {
    const measurement *measured = &all.items[index].measured;
    const trp_frame_stats *stats = &measured->typical.frame;
    if (index == 0) {
        print_heading(all, run);
    }
    print_name(all, all.items[index].name);
    printf(" %8zu %8zu %5zu %9.3f %9.3f %9.3f %8.3f", stats->actors, stats->drawn, stats->draw_calls,
           measured->frame.median, measured->frame.p95, measured->frame.max, measured->cpu.median);
    if (measured->has_gpu) {
        printf(" %9.3f", measured->gpu.median);
    } else {
        printf(" %9s", "-");
    }
    printf(" %9.1f\n", (double)stats->upload_bytes / 1000);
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

static void print_work(profile_list all) {
    print_name(all, "work");
    printf(" %8s %8s %9s %11s %9s %8s %10s %9s  %s\n", "culled", "hidden", "on device", "size", "Mpixels", "overdraw",
           "Msprites/s", "Mpixels/s", "draw causes");
    for (const profile *found = all.items; found < all.items + all.count; found++) {
        const trp_frame_stats *stats = &found->measured.typical.frame;
        const double millions = (double)found->shaded.pixels / 1e6;
        char size[32];
        snprintf(size, sizeof size, "%dx%d", found->measured.size.width, found->measured.size.height);
        print_name(all, found->name);
        printf(" %8zu %8zu %9zu %11s %9.3f %8.2f %10.3f %9.1f  ", stats->culled, stats->hidden, stats->device_ordered,
               size, millions, mean_overdraw(found), per_second(found, (double)stats->drawn / 1e6),
               per_second(found, millions));
        print_draw_causes(stdout, stats);
        putchar('\n');
    }
}

static void print_stages(profile_list all) {
    print_name(all, "stage ms");
    for (stage part = 0; part < STAGE_COUNT; part++) {
        printf(" %8s", stage_name(part));
    }
    for (const profile *found = all.items; found < all.items + all.count; found++) {
        putchar('\n');
        print_name(all, found->name);
        for (stage part = 0; part < STAGE_COUNT; part++) {
            printf(" %8.3f", found->measured.stages[part].median);
        }
    }
    putchar('\n');
}

static void print_bounds(profile_list all) {
    print_name(all, "share ms");
    for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
        printf(" %8s", bottleneck_name(kind));
    }
    printf("  bound by\n");
    for (const profile *found = all.items; found < all.items + all.count; found++) {
        print_name(all, found->name);
        for (bottleneck kind = 0; kind < BOTTLENECK_COUNT; kind++) {
            printf(" %8.3f", found->bound.shares[kind]);
        }
        printf("  %s\n", bottleneck_name(found->bound.largest));
    }
}

static void print_most_actors(profile_list all) {
    printf("most actors at %g frames a second\n", all.items[0].wanted_fps);
    for (const profile *found = all.items; found < all.items + all.count; found++) {
        print_name(all, found->name);
        printf(" %8u%s\n", found->most_actors, found->most_actors == MOST_ACTORS ? "  (a scene's limit)" : "");
    }
}

void print_other_tables(profile_list all) {
    putchar('\n');
    print_work(all);
    putchar('\n');
    print_stages(all);
    if (all.items[0].diagnosed) {
        putchar('\n');
        print_bounds(all);
    }
    if (all.items[0].wanted_fps > 0) {
        putchar('\n');
        print_most_actors(all);
    }
}

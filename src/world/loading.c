#include "world/loading.h"

#include "cache/uploads.h"
#include "scene/scene.h"
#include "scene/sync.h"
#include "world/showing.h"
#include "world/world.h"
#include <math.h>
#include <stdio.h>

typedef struct reading {
    trp_world_reader *reader;
    const char *url;
    trp_world_options options;
    trp_monitor monitor;
    trp_world draft; ///< The host's world stays empty until this takes its place, so that no thread shares either.
    trp_recording recording;
} reading;

typedef struct kept_problem {
    trp_severity severity;
    const char *message;
} kept_problem;

/// A reading off the frame.
typedef struct world_load {
    trp_task task;
    reading file;
    trp_arena arena;       ///< The copies of the inputs and of the messages.
    trp_problems problems; ///< The host's.
    TRP_ARRAY(kept_problem) kept;
    bool lost_problem; ///< For want of memory.
    bool has_failed;   ///< The host has been told. The task has the result.
} world_load;

// Null after an error, and for a file with no layouts.
static const trp_node *choose_layout(trp_builder *builder, const trp_place *place, const char *name) {
    const trp_world *world = builder->world;
    if (trp_builder_failed(builder)) {
        return NULL;
    }
    if (name == NULL) {
        return world->first_layout != NULL || world->layouts.count == 0 ? world->first_layout : world->layouts.items[0];
    }
    const trp_node *layout = trp_world_find_layout(world, name);
    if (layout == NULL) {
        trp_report(place, TRP_ERROR_NOT_FOUND, "%s", trp_error_message());
    }
    return layout;
}

static void describe_file(trp_world *world) {
    world->info.root = world->first_node != NULL ? &world->first_node->node : NULL;
    world->info.images = world->images.urls.items;
    world->info.image_count = world->images.urls.count;
    world->info.files = world->files.urls.items;
    world->info.file_count = world->files.urls.count;
    world->info.sheets = world->sheets.items;
    world->info.sheet_count = world->sheets.count;
    world->info.layouts = world->layouts.items;
    world->info.layout_count = world->layouts.count;
}

static void begin_reading(reading *file, const trp_world *world, trp_world_reader *reader, const char *url,
                          const trp_world_options *options) {
    *file = (reading){reader, url, *options, .draft = trp_world_like(world),
                      .recording.strings.allocator = world->read.allocator};
}

static void end_reading(reading *file) {
    trp_recording_free(&file->recording);
    trp_world_clear(&file->draft);
}

static trp_result read_file(reading *file) {
    const trp_world_options *options = &file->options;
    trp_loader loader;
    trp_loader_begin(&loader, &(trp_load_options){.read = file->draft.read,
                                                  .problems = options->problems,
                                                  .content = options->content,
                                                  .allow_missing_images = options->allow_missing_images});
    loader.monitor = &file->monitor;
    trp_builder builder = {&loader, &file->draft, .recording = &file->recording};
    const trp_place *place = file->reader(&builder, file->url, options);
    if (place != NULL) {
        trp_record_layout(&builder, choose_layout(&builder, place, options->layout));
        describe_file(&file->draft);
    }
    return trp_loader_end(&loader);
}

static void report(trp_problems problems, trp_severity severity, const char *message) {
    if (problems.report != NULL) {
        problems.report(problems.context, severity, message);
    }
}

// Reports a failure whose message is this thread's, and which the host's callback may change.
static trp_result report_failure(trp_problems problems, trp_result result) {
    char message[TRP_MESSAGE_SIZE];
    snprintf(message, sizeof message, "%s", trp_error_message());
    report(problems, TRP_SEVERITY_ERROR, message);
    return TRP_FAIL(result, "%s", message);
}

static trp_result enter_scene(trp_world *world, reading *file, trp_problems problems) {
    trp_world *draft = &file->draft;
    draft->scene = world->scene;
    if (file->options.fresh_images) {
        trp_cache_forget(world->scene->cache, &draft->images.seen);
    }
    const trp_result result = trp_world_show(draft, &file->recording);
    if (result != TRP_OK) {
        return report_failure(problems, result);
    }
    *world = *draft;
    *draft = trp_world_like(world);
    world->files_read = file->monitor.files;
    world->bytes_read = file->monitor.bytes;
    return TRP_OK;
}

trp_result trp_world_fill(trp_world *world, trp_world_reader *reader, const char *url,
                          const trp_world_options *options) {
    reading file;
    begin_reading(&file, world, reader, url, options);
    trp_result result = read_file(&file);
    result = result == TRP_OK ? enter_scene(world, &file, options->problems) : result;
    end_reading(&file);
    return result;
}

static world_load *load_of(trp_task *task) {
    return TRP_OWNER(task, world_load, task);
}

static void keep_problem(void *context, trp_severity severity, const char *message) {
    world_load *load = context;
    load->lost_problem = load->lost_problem || trp_arena_keep_text(&load->arena, &message) != TRP_OK ||
                         TRP_RESERVE(&load->arena.allocator, load->kept, load->kept.count + 1) != TRP_OK;
    if (!load->lost_problem) {
        load->kept.items[load->kept.count++] = (kept_problem){severity, message};
    }
}

static trp_result perform(trp_task *task) {
    world_load *load = load_of(task);
    const trp_result result = read_file(&load->file);
    return load->lost_problem ? TRP_FAIL(TRP_ERROR_OUT_OF_MEMORY, "out of memory, in keeping the file's problems")
                              : result;
}

static void empty_load(world_load *load) {
    end_reading(&load->file);
    trp_free(&load->arena.allocator, load->kept.items);
    load->kept.items = NULL;
    trp_arena_free(&load->arena);
}

static void discard(trp_task *task) {
    world_load *load = load_of(task);
    const trp_allocator allocator = load->arena.allocator;
    empty_load(load);
    trp_free(&allocator, load);
}

static trp_result keep_inputs(world_load *load) {
    trp_bytes *content = &load->file.options.content;
    TRP_TRY(trp_arena_keep_text(&load->arena, &load->file.url));
    TRP_TRY(trp_arena_keep_text(&load->arena, &load->file.options.layout));
    if (content->data == NULL) {
        return TRP_OK;
    }
    content->data = trp_arena_copy(&load->arena, content->data, content->size);
    return content->data != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

trp_result trp_world_begin_filling(trp_world *world, trp_world_reader *reader, const char *url,
                                   const trp_world_options *options) {
    trp_load_queue *queue = &world->scene->cache->queue;
    TRP_TRY(trp_load_queue_prepare(queue, true));
    world_load *load = TRP_NEW(&world->read.allocator, world_load);
    if (load == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    load->task = (trp_task){perform, discard, .is_awaited = true};
    load->arena.allocator = world->read.allocator;
    load->problems = options->problems;
    begin_reading(&load->file, world, reader, url, options);
    load->file.options.problems = (trp_problems){options->problems.report != NULL ? keep_problem : NULL, load};
    load->file.monitor.cancelled = &load->task.abandoned;
    if (keep_inputs(load) != TRP_OK) {
        discard(&load->task);
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    world->loading = &load->task;
    trp_load_queue_submit(queue, &load->task);
    return TRP_OK;
}

static trp_result take_in(trp_world *world, world_load *load) {
    trp_task *task = &load->task;
    for (size_t i = 0; i < load->kept.count; i++) {
        report(load->problems, load->kept.items[i].severity, load->kept.items[i].message);
    }
    if (task->result == TRP_OK) {
        return enter_scene(world, &load->file, load->problems);
    }
    trp_error_set(task->result, "%s", task->message);
    return load->lost_problem ? report_failure(load->problems, task->result) : task->result;
}

// Gives what trp_world_load() would, or TRP_OK with the world still loading.
static trp_result finish_reading(trp_world *world, double deadline) {
    trp_task *task = world->loading;
    if (task == NULL || !trp_load_queue_finish(task, deadline)) {
        return TRP_OK;
    }
    world_load *load = load_of(task);
    if (load->has_failed) {
        return TRP_FAIL(task->result, "%s", task->message);
    }
    const trp_result result = take_in(world, load);
    if (result == TRP_OK) {
        discard(task);
        return TRP_OK;
    }
    load->has_failed = true;
    task->result = result;
    snprintf(task->message, sizeof task->message, "%s", trp_error_message());
    empty_load(load);
    return result;
}

trp_result trp_world_wait(trp_world *world, double seconds) {
    TRP_NEED(world);
    double deadline = 0;
    TRP_TRY(trp_deadline_in(seconds, &deadline));
    TRP_TRY(finish_reading(world, deadline));
    if (world->loading != NULL) {
        const char *url = load_of(world->loading)->file.url;
        return trp_error_at(TRP_FAIL(TRP_ERROR_TIMEOUT, "was still being read when the wait ended"),
                            url != NULL ? url : "memory");
    }
    return trp_scene_wait(world->scene, fmax(deadline - trp_os_seconds(), 0));
}

// Waiting ignores the upload budget, so it is left until there is a failure to fetch.
static trp_result check_sources(trp_scene *scene) {
    TRP_TRY(trp_scene_sync(scene));
    return scene->bindings.failed_tracks > 0 ? trp_scene_wait(scene, 0) : TRP_OK;
}

// How many files there are is known only at the end, so each one goes a part of the way that is left.
static float fraction_of(const trp_world_progress *progress) {
    if (progress->status == TRP_STATUS_READY) {
        return 1;
    }
    const float files = (float)progress->files;
    const float images = (float)(progress->images.ready + progress->images.failed);
    return progress->is_built ? 0.5F + 0.5F * images / (float)(progress->images.total + 1) : 0.5F * files / (files + 1);
}

trp_world_progress trp_world_poll(trp_world *world) {
    if (world == NULL) {
        return (trp_world_progress){TRP_STATUS_FAILED, TRP_FAIL(TRP_ERROR_ARGUMENT, "the world is null")};
    }
    trp_world_progress progress = {TRP_STATUS_PENDING, finish_reading(world, 0)};
    const trp_monitor *monitor = world->loading != NULL ? &load_of(world->loading)->file.monitor : NULL;
    progress.is_built = monitor == NULL;
    progress.files = monitor != NULL ? monitor->files : world->files_read;
    progress.bytes = monitor != NULL ? monitor->bytes : world->bytes_read;
    progress.images = progress.is_built ? trp_scene_progress(world->scene) : progress.images;
    if (progress.is_built && progress.images.ready + progress.images.failed == progress.images.total) {
        const trp_result result = check_sources(world->scene);
        progress.status = result == TRP_ERROR_TIMEOUT ? TRP_STATUS_PENDING : TRP_STATUS_READY;
        progress.result = result == TRP_ERROR_TIMEOUT ? TRP_OK : result;
    }
    progress.status = progress.result != TRP_OK ? TRP_STATUS_FAILED : progress.status;
    progress.fraction = fraction_of(&progress);
    return progress;
}

#include "inspect/scene.h"

#include "common/subject.h"
#include <math.h>
#include <stdlib.h>

typedef struct scene_survey {
    survey *found;
    trp_renderer *renderer;
    trp_world *world;           ///< Null if the file is too broken to load.
    const trp_world_info *info; ///< Likewise.
    surveyed_image *images;
} scene_survey;

// A sheet knows how to decode its images, so its leases come first. The renderer ends them all.
static trp_result lease_images_of_sheets(const scene_survey *scene) {
    for (size_t i = 0; i < scene->info->sheet_count; i++) {
        const trp_sheet_desc *sheet = trp_sheet_describe(scene->info->sheets[i]);
        for (uint32_t image = 0; image < sheet->image_count; image++) {
            TRY(trp_image_acquire(scene->renderer, &sheet->images[image], &(trp_image){0}));
        }
    }
    return TRP_OK;
}

static trp_result measure_image(const scene_survey *scene, const char *url, surveyed_image *image) {
    trp_image lease;
    trp_image_info info;
    TRY(trp_image_acquire(scene->renderer, &(trp_image_desc){.url = url}, &lease));
    const trp_result result = trp_image_wait(scene->renderer, lease, INFINITY);
    // The load has reported those that are missing.
    if (result != TRP_OK && result != TRP_ERROR_NOT_FOUND) {
        keep_problem(scene->found, TRP_SEVERITY_ERROR, trp_error_message());
    }
    TRY(trp_image_get_info(scene->renderer, lease, &info));
    *image = (surveyed_image){relative_url(scene->info->file_count > 0 ? scene->info->files[0] : "", url), info.size};
    return image->url != NULL ? TRP_OK : FAIL_OUT_OF_MEMORY();
}

static trp_result check_images(scene_survey *scene) {
    scene->images = calloc(scene->info->image_count + 1, sizeof *scene->images);
    if (scene->images == NULL) {
        return FAIL_OUT_OF_MEMORY();
    }
    TRY(lease_images_of_sheets(scene));
    for (size_t i = 0; i < scene->info->image_count; i++) {
        TRY(measure_image(scene, scene->info->images[i], &scene->images[i]));
    }
    // What is left to find is a frame that ends outside its image.
    if (scene->found->error_count == 0 && trp_scene_wait(trp_world_scene(scene->world), INFINITY) != TRP_OK) {
        keep_problem(scene->found, TRP_SEVERITY_ERROR, trp_error_message());
    }
    return TRP_OK;
}

// A file that cannot be read or parsed is no scene, and has no problems yet.
static trp_result survey_scene(scene_survey *scene, const char *url, const trp_load_options *load, const char *layout,
                               bool *is_world) {
    TRY(trp_renderer_create(&(trp_renderer_desc){.backend = TRP_BACKEND_NULL, .io = load->read.io}, &scene->renderer));
    const trp_world_options strict = {.problems = {keep_problem, scene->found},
                                      .content = load->content,
                                      .layout = layout,
                                      .allow_other_files = true};
    // If only the images are at fault, there is still a scene to show.
    const trp_world_options lenient = {.content = load->content, .layout = layout, .allow_missing_images = true};
    if (trp_world_load(scene->renderer, url, &strict, &scene->world) == TRP_OK) {
        *is_world = is_scene(scene->world);
    } else if (trp_world_detect(url, load, is_world) == TRP_OK && *is_world) {
        (void)trp_world_load(scene->renderer, url, &lenient, &scene->world);
    } else {
        forget_problems(scene->found);
    }
    if (is_scene(scene->world)) {
        scene->info = trp_world_describe(scene->world);
        TRY(check_images(scene));
    }
    return scene->found->out_of_memory ? FAIL_OUT_OF_MEMORY() : TRP_OK;
}

// The scene's own count has an actor for each glyph, and so would not be the sum of the layers'.
static size_t count_actors(const scene_survey *scene) {
    size_t count = 0;
    for (size_t i = 0; i < scene->info->layer_count; i++) {
        count += scene->info->layers[i].actors;
    }
    return count;
}

static bool is_visible(const scene_survey *scene, const trp_world_layer *layer) {
    trp_layer_desc desc;
    return trp_layer_get(trp_world_scene(scene->world), layer->layer, &desc) == TRP_OK && desc.visible;
}

static void describe_lists(cJSON *root, const scene_survey *scene) {
    const trp_world_info *info = scene->info;
    cJSON *images = cJSON_AddArrayToObject(root, "images");
    for (size_t i = 0; i < info->image_count; i++) {
        cJSON *image = add_object(images);
        cJSON_AddStringToObject(image, "url", scene->images[i].url);
        cJSON_AddNumberToObject(image, "width", scene->images[i].size.width);
        cJSON_AddNumberToObject(image, "height", scene->images[i].size.height);
    }
    cJSON *layouts = cJSON_AddArrayToObject(root, "layouts");
    for (size_t i = 0; i < info->layout_count; i++) {
        cJSON *layout = add_object(layouts);
        cJSON_AddStringToObject(layout, "name", layout_name(info->layouts[i]));
        cJSON_AddBoolToObject(layout, "shown", info->layouts[i] == info->layout);
    }
    cJSON *layers = cJSON_AddArrayToObject(root, "layers");
    for (size_t i = 0; i < info->layer_count; i++) {
        cJSON *layer = add_object(layers);
        cJSON_AddStringToObject(layer, "name", info->layers[i].name);
        cJSON_AddNumberToObject(layer, "actors", (double)info->layers[i].actors);
        cJSON_AddBoolToObject(layer, "visible", is_visible(scene, &info->layers[i]));
    }
}

static trp_result print_scene_json(const scene_survey *scene) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "kind", "scene");
    if (scene->info != NULL) {
        cJSON_AddStringToObject(root, "format", scene->info->format);
        cJSON_AddNumberToObject(root, "width", scene->info->size.width);
        cJSON_AddNumberToObject(root, "height", scene->info->size.height);
        cJSON_AddNumberToObject(root, "actors", (double)count_actors(scene));
        describe_lists(root, scene);
    }
    return print_json_with_problems(root, scene->found);
}

static void print_scene(const scene_survey *scene, const char *url) {
    const trp_world_info *info = scene->info;
    print_line(stdout, "%s: %s format, %d x %d, %zu actor%s in %zu layer%s", url, info->format, info->size.width,
               info->size.height, count_actors(scene), plural(count_actors(scene)), info->layer_count,
               plural(info->layer_count));
    fputs(info->image_count > 0 ? "\nImages\n" : "", stdout);
    for (size_t i = 0; i < info->image_count; i++) {
        print_image(i, &scene->images[i]);
        putchar('\n');
    }
    fputs(info->layout_count > 0 ? "\nLayouts\n" : "", stdout);
    for (size_t i = 0; i < info->layout_count; i++) {
        print_line(stdout, "%6zu  %s%s", i, layout_name(info->layouts[i]),
                   info->layouts[i] == info->layout ? " (listed here)" : "");
    }
    fputs(info->layer_count > 0 ? "\nLayers, back to front\n" : "", stdout);
    for (size_t i = 0; i < info->layer_count; i++) {
        const trp_world_layer *layer = &info->layers[i];
        print_line(stdout, "%6zu  %8zu actor%-1s  %s%s", i, layer->actors, plural(layer->actors), layer->name,
                   is_visible(scene, layer) ? "" : " (hidden)");
    }
    putchar('\n');
}

static trp_result report(const scene_survey *scene, const char *url, bool as_json) {
    if (as_json) {
        return print_scene_json(scene);
    }
    if (scene->info != NULL) {
        print_scene(scene, url);
    }
    print_warnings(scene->found);
    return TRP_OK;
}

trp_result inspect_scene(const char *url, const trp_load_options *load, const char *layout, bool as_json, survey *found,
                         bool *is_world) {
    scene_survey scene = {found};
    trp_result result = survey_scene(&scene, url, load, layout, is_world);
    if (result == TRP_OK && *is_world && load->image_url != NULL) {
        forget_problems(found);
        result = check_not_scene(&(subject){.file = url}, "--image");
    } else if (result == TRP_OK && *is_world) {
        result = report(&scene, url, as_json);
    }
    for (size_t i = 0; scene.images != NULL && i < scene.info->image_count; i++) {
        free(scene.images[i].url);
    }
    free(scene.images);
    trp_world_destroy(scene.world);
    trp_renderer_destroy(scene.renderer);
    return result;
}

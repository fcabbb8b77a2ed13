#include "common/statistics.h"

statistics gather_statistics(const trp_renderer *renderer) {
    return (statistics){*trp_renderer_device(renderer), trp_renderer_frame_stats(renderer),
                        trp_renderer_cache_stats(renderer)};
}

void add_device(cJSON *object, const trp_device_info *device) {
    cJSON_AddStringToObject(object, "backend", trp_backend_name(device->backend));
    cJSON_AddStringToObject(object, "device", device->name);
    cJSON_AddBoolToObject(object, "software", device->software);
}

cJSON *add_statistics(cJSON *object, const statistics *figures) {
    add_device(object, &figures->device);
    cJSON_AddNumberToObject(object, "actors", (double)figures->frame.actors);
    cJSON_AddNumberToObject(object, "drawn", (double)figures->frame.drawn);
    cJSON_AddNumberToObject(object, "draw_calls", (double)figures->frame.draw_calls);
    cJSON_AddNumberToObject(object, "upload_bytes", (double)figures->frame.upload_bytes);
    cJSON_AddNumberToObject(object, "images", (double)figures->cache.images);
    cJSON_AddNumberToObject(object, "views", (double)figures->cache.views);
    cJSON_AddNumberToObject(object, "gpu_bytes", (double)figures->cache.gpu_bytes);
    return object;
}

void print_device(const trp_device_info *device) {
    print_text(stdout, "%s%s", device->name, device->software ? " [software]" : "");
}

void print_statistics(const statistics *figures) {
    printf("backend       %s\ndevice        ", trp_backend_name(figures->device.backend));
    print_device(&figures->device);
    printf("\nactors        %zu\n", figures->frame.actors);
    printf("drawn         %zu\n", figures->frame.drawn);
    printf("draw calls    %zu\n", figures->frame.draw_calls);
    printf("upload bytes  %zu\n", figures->frame.upload_bytes);
    printf("images        %zu\n", figures->cache.images);
    printf("views         %zu\n", figures->cache.views);
    printf("device bytes  %zu\n", figures->cache.gpu_bytes);
}

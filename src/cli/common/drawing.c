#include "common/drawing.h"

option backend_option(drawing_options *drawing) {
    return (option){"--backend", "auto|vulkan|gl|cpu", "What draws; auto takes hardware, or else cpu",
                    .backend = &drawing->renderer.backend};
}

option device_option(drawing_options *drawing) {
    return (option){"--device",
                    "N",
                    "A device, as `troupe devices` numbers them",
                    .whole = &drawing->renderer.device,
                    .most = UINT16_MAX,
                    .given = &drawing->renderer.has_device};
}

option threads_option(uint32_t *threads) {
    return (option){
        "--threads",      "N",        "Threads that the cpu backend draws on (default: one for each core, up to 16)",
        .whole = threads, .least = 1, .most = TRP_MAX_THREADS};
}

option occlusion_option(drawing_options *drawing) {
    return (option){"--occlusion", OCCLUSION_CHOICES, "Drop or trim hidden sprites; the picture is the same",
                    .choice = &drawing->renderer.occlusion};
}

option ordering_option(drawing_options *drawing) {
    return (option){"--ordering", ORDERING_CHOICES, "What culls and sorts y-sorted layers; only Vulkan has device",
                    .choice = &drawing->renderer.ordering};
}

option variants_option(drawing_options *drawing) {
    return (option){"--variants", VARIANTS_CHOICES, "When shaders are compiled; the picture is the same",
                    .choice = &drawing->renderer.variants};
}

option validate_option(drawing_options *drawing) {
    return (option){"--validate", NULL, "Turn on the driver's checks, and fail on any message",
                    .flag = &drawing->validate};
}

option network_option(trp_io *io) {
    return (option){"--allow-network", NULL, "Fetch http: and https: URLs", .flag = &io->allow_network};
}

static void report_validation(void *context, const char *message) {
    drawing_options *drawing = context;
    drawing->validation_messages++;
    print_line(stderr, "troupe: validation: %s", message);
}

trp_renderer_desc drawing_renderer_desc(drawing_options *drawing) {
    trp_renderer_desc desc = drawing->renderer;
    if (drawing->validate) {
        desc.validation = (trp_validation){report_validation, drawing};
    }
    return desc;
}

exit_code drawing_exit_code(const drawing_options *drawing, trp_result result) {
    const size_t messages = drawing->validation_messages;
    if (result == TRP_OK && messages > 0) {
        result = FAIL(TRP_ERROR_DEVICE, "validation gave %zu message%s", messages, messages == 1 ? "" : "s");
    }
    return exit_code_of(result);
}

#include "conformance/evidence.h"

#include "common/report.h"
#include <stdlib.h>
#include <string.h>

bool is_pixel_wrong(const oracle_canvas *canvas, const trp_picture *drawn, const trp_picture *twin, size_t index) {
    const bool must_agree = canvas->tolerance->steady || !canvas->pixels[index].smoothed;
    return oracle_judge_pixel(canvas, drawn, index) == ORACLE_WRONG ||
           (must_agree && memcmp(drawn->rgba + index * 4, twin->rgba + index * 4, 4) != 0);
}

static trp_rgba mark(const oracle_canvas *canvas, const trp_picture *drawn, const trp_picture *twin, size_t index) {
    if (is_pixel_wrong(canvas, drawn, twin, index)) {
        return (trp_rgba){255, 48, 48, 255};
    }
    if (oracle_judge_pixel(canvas, drawn, index) == ORACLE_MASKED) {
        return (trp_rgba){40, 80, 160, 255};
    }
    const uint8_t grey = canvas->pixels[index].covered ? 56 : 24;
    return (trp_rgba){grey, grey, grey, 255};
}

trp_result gather_evidence(const oracle_canvas *canvas, const trp_picture *drawn, const trp_picture *twin,
                           evidence *pictures) {
    const size_t area = (size_t)drawn->width * (size_t)drawn->height;
    *pictures = (evidence){.expected = {drawn->width, drawn->height, malloc(area * 4)},
                           .drawn = {drawn->width, drawn->height, malloc(area * 4)},
                           .marked = {drawn->width, drawn->height, malloc(area * 4)}};
    if (pictures->expected.rgba == NULL || pictures->drawn.rgba == NULL || pictures->marked.rgba == NULL) {
        destroy_evidence(pictures);
        return FAIL_OUT_OF_MEMORY();
    }
    memcpy(pictures->drawn.rgba, drawn->rgba, area * 4);
    for (size_t i = 0; i < area; i++) {
        const trp_rgba expected = oracle_canvas_color(canvas, i);
        const trp_rgba marked = mark(canvas, drawn, twin, i);
        memcpy(pictures->expected.rgba + i * 4, &expected, 4);
        memcpy(pictures->marked.rgba + i * 4, &marked, 4);
    }
    return TRP_OK;
}

void destroy_evidence(evidence *pictures) {
    free(pictures->expected.rgba);
    free(pictures->drawn.rgba);
    free(pictures->marked.rgba);
    *pictures = (evidence){0};
}

#include "formats/mesh.h"

#include "formats/common/json.h"
#include "formats/common/text.h"
#include <math.h>
#include <string.h>

// Real triangles do not overlap. This bounds the work of cutting out those that do.
enum { MOST_COVERINGS = 16, SPARE_PIXELS = 1 << 12 };

typedef struct numbers {
    TRP_ARRAY(float) all;
    bool damaged;
} numbers;

static void add_number(numbers *found, trp_field field) {
    double number = 0;
    found->damaged |= !trp_field_to_number(field, &number) || fabs(number) > TRP_MOST_WHOLE;
    const float kept = found->damaged ? 0 : (float)number;
    found->damaged |= !TRP_APPEND(field.place.loader, found->all, kept);
}

static void add_words(numbers *found, trp_field field) {
    static const char separators[] = "," TRP_SPACES;
    char *next = trp_loader_copy(field.place.loader, field.text, strlen(field.text));
    while (next != NULL && *(next += strspn(next, separators)) != '\0') {
        field.text = next;
        next += strcspn(next, separators);
        if (*next != '\0') {
            *next++ = '\0';
        }
        add_number(found, field);
    }
}

static void add_numbers(numbers *found, trp_field field) {
    if (field.text != NULL) {
        add_words(found, field);
    } else if (cJSON_IsArray(field.json) || cJSON_IsObject(field.json)) {
        TRP_JSON_EACH(item, &field) {
            add_numbers(found, item);
        }
    } else {
        add_number(found, field);
    }
}

// About how many pixels cutting it out visits.
static double cost_of(const trp_vec2 corners[3], trp_rect rect) {
    const double area = fabs((double)(corners[1].x - corners[0].x) * (corners[2].y - corners[0].y) -
                             (double)(corners[2].x - corners[0].x) * (corners[1].y - corners[0].y));
    const double rows = fmaxf(fabsf(corners[1].y - corners[0].y), fabsf(corners[2].y - corners[0].y)) * 2;
    return fmin(area / 2, (double)rect.width * rect.height) + fmin(rows, rect.height);
}

static bool make_triangles(const numbers *points, const numbers *indices, trp_rect rect, trp_triangle *triangles) {
    double cost = 0;
    for (size_t i = 0; i < indices->all.count; i++) {
        const double index = indices->all.items[i];
        if (index < 0 || index != floor(index) || 2 * index + 1 >= (double)points->all.count) {
            return false;
        }
        const float *point = &points->all.items[2 * (size_t)index];
        triangles[i / 3].corners[i % 3] = (trp_vec2){point[0], point[1]};
        cost += i % 3 == 2 ? cost_of(triangles[i / 3].corners, rect) : 0;
    }
    return cost <= (double)rect.width * rect.height * MOST_COVERINGS + SPARE_PIXELS;
}

void trp_read_mesh(const trp_place *place, trp_field points, trp_field indices, trp_frame_desc *frame,
                   trp_treatment *treatment) {
    if (!trp_field_exists(points) || !trp_field_exists(indices)) {
        frame->fault = trp_report_fault(place, "is a polygon that lacks verticesUV or triangles, so it cannot be told "
                                               "from its neighbours; pack with a trim mode other than Polygon");
        return;
    }
    numbers coordinates = {0};
    numbers corners = {0};
    add_numbers(&coordinates, points);
    add_numbers(&corners, indices);
    const size_t count = corners.all.count / 3;
    trp_triangle *triangles = trp_loader_allocate(place->loader, count, sizeof *triangles);
    if (triangles == NULL || coordinates.damaged || corners.damaged || corners.all.count != 3 * count ||
        !make_triangles(&coordinates, &corners, frame->rect, triangles)) {
        frame->fault = trp_report_fault(place, "its verticesUV and triangles do not make a polygon");
        return;
    }
    // A mesh of no triangles shows nothing, as one with no area does.
    static const trp_triangle nothing = {0};
    treatment->triangles = count > 0 ? triangles : &nothing;
    treatment->triangle_count = (uint32_t)TRP_MAX(count, 1);
}

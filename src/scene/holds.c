#include "scene/holds.h"

#include "scene/scene.h"

static trp_result add_holds(trp_bindings *bindings, trp_sheet *sheet, size_t count) {
    trp_binding *binding = NULL;
    TRP_TRY(trp_bind_sheet(bindings, sheet, &binding));
    binding->holds += count;
    binding->users += count;
    return TRP_OK;
}

static void remove_holds(trp_bindings *bindings, trp_binding *binding, size_t count) {
    binding->holds -= count;
    trp_binding_leave(bindings, binding, count);
}

trp_result trp_holds_follow_sheets(trp_bindings *bindings) {
    for (trp_link *link = bindings->of_sheets.first; link != NULL; link = link->next) {
        trp_binding *binding = TRP_OWNER(link, trp_binding, sheet_link);
        if (binding->holds > 0 && trp_binding_is_outdated(binding)) {
            TRP_TRY(add_holds(bindings, binding->sheet, binding->holds));
            remove_holds(bindings, binding, binding->holds);
        }
    }
    return TRP_OK;
}

trp_result trp_scene_hold_sheet(trp_scene *scene, trp_sheet *sheet) {
    TRP_NEED(scene);
    TRP_NEED(sheet);
    return add_holds(&scene->bindings, sheet, 1);
}

trp_result trp_scene_drop_sheet(trp_scene *scene, const trp_sheet *sheet) {
    TRP_NEED(scene);
    TRP_NEED(sheet);
    for (trp_link *link = scene->bindings.of_sheets.first; link != NULL; link = link->next) {
        trp_binding *binding = TRP_OWNER(link, trp_binding, sheet_link);
        if (binding->sheet == sheet && binding->holds > 0) {
            remove_holds(&scene->bindings, binding, 1);
            trp_bindings_sweep(&scene->bindings);
            return TRP_OK;
        }
    }
    return TRP_FAIL(TRP_ERROR_ARGUMENT, "the scene does not hold that sheet");
}

// Shader modules, and the fragment shaders of effects.
#include "core.h"
#include "spirv.h"

trp_result trp_vk_create_module(const trp_vk_core *core, trp_bytes words, VkShaderModule *module) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
        .codeSize = words.size,
        .pCode = words.data,
    };
    return TRP_VK_MAKE(*module, core->vk.CreateShaderModule(core->device, &info, core->callbacks, module),
                       "load a shader");
}

static trp_result create_linked_module(const trp_vk_core *core, const trp_spirv *code, trp_shader *shader) {
    trp_spirv linked = {0};
    TRP_TRY(trp_spirv_link(&core->allocator, code, &linked));
    const trp_result result =
        trp_vk_create_module(core, (trp_bytes){linked.words, linked.count * sizeof *linked.words}, &shader->module);
    trp_free(&core->allocator, linked.words);
    return result;
}

static trp_result load_effect(trp_vk_core *core, const trp_spirv *code, trp_shader **shader) {
    TRP_TRY(trp_spirv_vet(&core->allocator, code));
    trp_shader *made = TRP_NEW(&core->allocator, trp_shader);
    if (made == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    trp_list_append(&core->effects, &made->link);
    trp_result result = create_linked_module(core, code, made);
    if (result == TRP_OK) {
        result = trp_vk_meet_effect(core, made);
    }
    if (result != TRP_OK) {
        trp_vk_destroy_shader(core, made);
        return result;
    }
    *shader = made;
    return TRP_OK;
}

trp_result trp_vk_create_shader(trp_vk_core *core, const trp_effect_desc *desc, trp_shader **shader) {
    trp_spirv code = {0};
    TRP_TRY(desc->spirv.size > 0 || desc->glsl == NULL ? trp_spirv_copy(&core->allocator, desc->spirv, &code)
                                                       : trp_spirv_compile(&core->allocator, desc->glsl, &code));
    const trp_result result = load_effect(core, &code, shader);
    trp_free(&core->allocator, code.words);
    return result;
}

void trp_vk_destroy_shader(trp_vk_core *core, trp_shader *shader) {
    if (shader != NULL) {
        trp_vk_forget_pipelines(core, VK_NULL_HANDLE, shader);
        trp_list_remove(&core->effects, &shader->link);
        core->vk.DestroyShaderModule(core->device, shader->module, core->callbacks);
        trp_free(&core->allocator, shader);
    }
}

// Culling and sorting a batch with sort.comp, ahead of the pass that draws it.
#include "core.h"

static const uint32_t texel_keys[] = {
#include "texel_keys.inc"
};
static const uint32_t storage_keys[] = {
#include "storage_keys.inc"
};
static const uint32_t texel_sort[] = {
#include "texel_sort.inc"
};
static const uint32_t storage_sort[] = {
#include "storage_sort.inc"
};

enum { KEY_PASSES = 4, MOST_WORKGROUPS = 65535 };

// The scratch takes a texel for each place, and less than as much again for the rest.
size_t trp_vk_most_sorted(const trp_vk_core *core) {
    const size_t texels = TRP_MIN(core->base.max_buffer_texels, core->limits.maxStorageBufferRange / 16);
    return core->computes ? TRP_MIN(texels / 2, (size_t)MOST_WORKGROUPS * TRP_SORT_THREADS) : 0;
}

trp_result trp_vk_build_sort_step(const trp_vk_core *core, uint32_t step, VkPipeline *pipeline) {
    static const trp_bytes codes[2][2] = {{{texel_sort, sizeof texel_sort}, {texel_keys, sizeof texel_keys}},
                                          {{storage_sort, sizeof storage_sort}, {storage_keys, sizeof storage_keys}}};
    const trp_bytes code = codes[core->stream_type == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER][step == TRP_SORT_KEYS];
    VkShaderModule module = VK_NULL_HANDLE;
    TRP_TRY(trp_vk_create_module(core, code, &module));
    const uint32_t values[] = {TRP_FEATURE_GENERAL, step};
    const VkSpecializationMapEntry entries[] = {{0, 0, sizeof *values}, {1, sizeof *values, sizeof *values}};
    const VkComputePipelineCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage =
            {
                .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = "main",
                .pSpecializationInfo = &(VkSpecializationInfo){TRP_COUNT_OF(entries), entries, sizeof values, values},
            },
        .layout = core->sort_layout,
    };
    const trp_result result = TRP_VK_MAKE(
        *pipeline,
        core->vk.CreateComputePipelines(core->device, core->pipeline_cache, 1, &info, core->callbacks, pipeline),
        "make a pipeline");
    core->vk.DestroyShaderModule(core->device, module, core->callbacks);
    return result;
}

trp_result trp_vk_plan_sort(trp_vk_core *core, const trp_batch *batch, trp_vk_sort *sort) {
    TRP_TRY(trp_vk_compile_sorter(core, true));
    const trp_buffer *scratch = batch->sort.scratch;
    *sort = (trp_vk_sort){
        .passes = batch->sort.keys == TRP_SORT_BY_DEPTH_AND_Y ? 2 * KEY_PASSES : KEY_PASSES,
        .scratch = scratch->handle,
        .draw_at = (uint32_t)(scratch->bytes / sizeof(uint32_t)) - (batch->sort.layer + 1) * TRP_SORT_DRAW_WORDS,
    };
    return trp_vk_describe(core, batch, &sort->set);
}

// Each step reads what the one before wrote, and the first overwrites what an earlier sort or draw may still read.
static void run_step(const trp_vk_core *core, uint32_t step, size_t workgroups) {
    const VkPipelineStageFlags drawing =
        step == TRP_SORT_KEYS ? VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT : 0;
    trp_vk_barrier(core, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | drawing, VK_ACCESS_SHADER_WRITE_BIT,
                   VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);
    core->vk.CmdBindPipeline(core->commands, VK_PIPELINE_BIND_POINT_COMPUTE, core->sort_steps[step]);
    core->vk.CmdDispatch(core->commands, (uint32_t)workgroups, 1, 1);
}

static void begin_pass(const trp_vk_core *core, const trp_vk_call *call, uint32_t pass) {
    const float left = call->constants.tile.x + (float)call->scissor.x;
    const float top = call->constants.tile.y + (float)call->scissor.y;
    const trp_vk_sort_constants constants = {
        call->constants,    left, top, left + (float)call->scissor.width, top + (float)call->scissor.height, pass,
        call->sort.draw_at,
    };
    core->vk.CmdPushConstants(core->commands, core->sort_layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants,
                              &constants);
}

static void record_sort(const trp_vk_core *core, const trp_vk_call *call) {
    const size_t rows = (call->constants.count + TRP_SORT_THREADS - 1) / TRP_SORT_THREADS;
    const size_t tiles = trp_sort_tiles(call->constants.count);
    core->vk.CmdBindDescriptorSets(core->commands, VK_PIPELINE_BIND_POINT_COMPUTE, core->sort_layout, 0, 1,
                                   &call->sort.set, 0, NULL);
    begin_pass(core, call, 0);
    run_step(core, TRP_SORT_KEYS, rows);
    for (uint32_t pass = 0; pass < call->sort.passes; pass++) {
        run_step(core, TRP_SORT_COUNT, tiles);
        run_step(core, TRP_SORT_SCAN, TRP_SORT_DIGITS);
        run_step(core, TRP_SORT_SCATTER, tiles);
        begin_pass(core, call, pass + 1);
    }
    run_step(core, TRP_SORT_FINISH, rows);
    trp_vk_barrier(core, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT,
                   VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT,
                   VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT);
}

void trp_vk_record_sorts(const trp_vk_core *core) {
    for (size_t i = 0; i < core->calls.count; i++) {
        if (core->calls.items[i].sort.passes > 0) {
            record_sort(core, &core->calls.items[i]);
        }
    }
}

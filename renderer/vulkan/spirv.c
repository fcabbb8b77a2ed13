// Drivers trust their SPIR-V, and may crash on any that is cut short or does not fit the pipeline.
#include "spirv.h"

#include "spirv_numbers.h"
#include <string.h>

// What vulkan.glsl and sprite.frag declare. The mark is "TRP" and the interface's version. The first
// version lacks only the last varying.
enum { MARK = 0x54525000, VERSION_MASK = 0xff, INTERFACE_VERSION = 2, PAGES_BINDING = 9, VARYINGS = 8 };

// What is known of an id.
enum { CALLED = 1, DEFINED = 2, HOLDS_FEATURES = 4 };

enum { OPERANDS = 4 };

typedef struct survey {
    uint8_t *ids;
    uint32_t bound;
    bool has_main;
    size_t outputs, bindings;
    uint32_t mark;
    const char *excess; ///< Something that it needs and is not given.
} survey;

static trp_result damaged(void) {
    return TRP_FAIL(TRP_ERROR_FORMAT, "the SPIR-V is cut short or damaged");
}

// An id that is out of range counts as 0, which no valid module has.
static uint8_t *facts_of(const survey *found, uint32_t id) {
    return &found->ids[id < found->bound ? id : 0];
}

static void note_decoration(survey *found, uint32_t id, uint32_t decoration, uint32_t value) {
    if (decoration == DECORATION_SPEC_ID && value == 0) {
        *facts_of(found, id) |= HOLDS_FEATURES;
    } else if ((decoration == DECORATION_SET && value != 0) ||
               (decoration == DECORATION_BINDING && (value != PAGES_BINDING || ++found->bindings > 1))) {
        found->excess = "a uniform or a texture of its own";
    } else if (decoration == DECORATION_LOCATION && value >= VARYINGS) {
        found->excess = "an input or an output of its own";
    }
}

static bool is_always_there(uint32_t capability) {
    return capability == CAPABILITY_MATRIX || capability == CAPABILITY_SHADER || capability == CAPABILITY_IMAGE_QUERY ||
           capability == CAPABILITY_DERIVATIVE_CONTROL;
}

static void note(survey *found, uint32_t opcode, const uint32_t operands[OPERANDS]) {
    switch (opcode) {
    case OP_CAPABILITY:
    case OP_EXTENSION:
        if (opcode == OP_EXTENSION || !is_always_there(operands[0])) {
            found->excess = "an optional feature of the device";
        }
        break;
    case OP_ENTRY_POINT:
        found->has_main |= operands[0] == MODEL_FRAGMENT && operands[2] == MAIN_NAME && operands[3] == 0;
        *facts_of(found, operands[1]) |= CALLED;
        break;
    case OP_DECORATE:
        note_decoration(found, operands[0], operands[1], operands[2]);
        break;
    case OP_SPEC_CONSTANT:
        found->mark = (*facts_of(found, operands[1]) & HOLDS_FEATURES) != 0 ? operands[2] : found->mark;
        break;
    case OP_VARIABLE:
        if (operands[2] == STORAGE_OUTPUT && ++found->outputs > 1) {
            found->excess = "an input or an output of its own";
        }
        break;
    case OP_FUNCTION:
        *facts_of(found, operands[1]) |= DEFINED;
        break;
    case OP_FUNCTION_CALL:
        *facts_of(found, operands[2]) |= CALLED;
        break;
    default:
        break;
    }
}

static trp_result walk(const trp_spirv *module, survey *found) {
    uint32_t opcode = 0;
    for (size_t place = HEADER_WORDS; place < module->count;) {
        const size_t length = module->words[place] >> 16;
        if (length == 0 || length > module->count - place) {
            return damaged();
        }
        uint32_t operands[OPERANDS] = {0};
        memcpy(operands, module->words + place + 1, TRP_MIN(length - 1, OPERANDS) * sizeof *operands);
        opcode = module->words[place] & 0xffff;
        note(found, opcode, operands);
        place += length;
    }
    // A module that is cut between two functions lacks one that it calls.
    for (uint32_t id = 0; id < found->bound; id++) {
        if ((found->ids[id] & (CALLED | DEFINED)) == CALLED) {
            return damaged();
        }
    }
    return opcode == OP_FUNCTION_END && found->ids[0] == 0 ? TRP_OK : damaged();
}

static trp_result judge(const survey *found) {
    if (!found->has_main) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the SPIR-V is not a fragment shader that starts at main");
    }
    if ((found->mark & ~(uint32_t)VERSION_MASK) != MARK) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the SPIR-V is not an effect: compile it with troupe's effect.glsl in front");
    }
    if ((found->mark & VERSION_MASK) > INTERFACE_VERSION) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED,
                        "the SPIR-V is for version %u of effect.glsl, and this troupe has version %d: compile it again",
                        found->mark & VERSION_MASK, INTERFACE_VERSION);
    }
    return found->excess == NULL ? TRP_OK : TRP_FAIL(TRP_ERROR_UNSUPPORTED, "an effect cannot use %s", found->excess);
}

trp_result trp_spirv_vet(const trp_allocator *allocator, const trp_spirv *module) {
    const uint32_t *header = module->words;
    if (module->count == 0 || header[HEADER_MAGIC] != MAGIC) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the bytes are not SPIR-V in this machine's byte order");
    }
    if (module->count < HEADER_WORDS || header[HEADER_BOUND] == 0 || header[HEADER_BOUND] > MOST_IDS) {
        return damaged();
    }
    if (header[HEADER_VERSION] > VERSION_1_3) {
        return TRP_FAIL(TRP_ERROR_UNSUPPORTED, "the SPIR-V is newer than 1.3: compile it with --target-env vulkan1.1");
    }
    survey found = {.ids = trp_allocate_zeroed(allocator, header[HEADER_BOUND], 1), .bound = header[HEADER_BOUND]};
    if (found.ids == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    const trp_result result = walk(module, &found);
    trp_free(allocator, found.ids);
    return result == TRP_OK ? judge(&found) : result;
}

trp_result trp_spirv_copy(const trp_allocator *allocator, trp_bytes bytes, trp_spirv *module) {
    if (bytes.size % sizeof *module->words != 0) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "SPIR-V comes in words of 4 bytes, and this has %zu bytes", bytes.size);
    }
    *module = (trp_spirv){trp_duplicate(allocator, bytes.data, bytes.size), bytes.size / sizeof *module->words};
    return module->words != NULL ? TRP_OK : TRP_ERROR_OUT_OF_MEMORY;
}

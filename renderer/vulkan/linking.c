// Users keep SPIR-V that knows nothing of shapes, clip rectangles or masks. So the code for those is a shell of the
// library's own, which is linked round each effect. Only the shell's ids change, so only its instructions need be
// known.
#include "spirv.h"

#include "spirv_numbers.h"
#include <string.h>

// It has no debugging names. Its one call of a function that returns nothing stands for that of the effect's `main`.
static const uint32_t shell_words[] = {
#include "shell_frag.inc"
};

/// Whole instructions.
typedef struct listing {
    const uint32_t *start, *end;
} listing;

/// A module's sections, in order. `preamble` runs from the memory model to the last decoration.
typedef struct sections {
    listing capabilities, imports, preamble, globals, functions;
} sections;

typedef struct linker {
    sections effect, shell;
    uint32_t *ids; ///< What each of the shell's becomes.
    uint32_t first_new_id;
    uint32_t *next; ///< Where the linked module ends so far.
} linker;

enum { ENTRY_FUNCTION = 2, ENTRY_NAME, ENTRY_INTERFACE = 5, VARIABLE_ID = 2, VARIABLE_STORAGE };

static uint32_t opcode_of(const uint32_t *instruction) {
    return instruction[0] & 0xffff;
}

static uint32_t length_of(const uint32_t *instruction) {
    return instruction[0] >> 16;
}

// The first with an opcode from `least` to `most`, or the end.
static const uint32_t *find(listing in, uint32_t least, uint32_t most) {
    while (in.start < in.end && (opcode_of(in.start) < least || opcode_of(in.start) > most)) {
        in.start += length_of(in.start);
    }
    return in.start;
}

static sections sections_of(const uint32_t *words, size_t count) {
    const uint32_t *end = words + count;
    const uint32_t *imports = find((listing){words + HEADER_WORDS, end}, OP_EXT_INST_IMPORT, OP_MEMORY_MODEL);
    const uint32_t *preamble = find((listing){imports, end}, OP_MEMORY_MODEL, OP_MEMORY_MODEL);
    const uint32_t *globals = find((listing){preamble, end}, OP_TYPE_VOID, OP_TYPE_FUNCTION);
    const uint32_t *functions = find((listing){globals, end}, OP_FUNCTION, OP_FUNCTION);
    return (sections){{words + HEADER_WORDS, imports},
                      {imports, preamble},
                      {preamble, globals},
                      {globals, functions},
                      {functions, end}};
}

static bool is_id(uint32_t opcode, uint32_t word) {
    static const struct {
        uint16_t opcode, first, last;
    } literals[] = {
        {OP_CAPABILITY, 1, 1},
        {OP_EXT_INST_IMPORT, 2, UINT16_MAX},
        {OP_DECORATE, 2, UINT16_MAX},
        {OP_TYPE_INT, 2, 3},
        {OP_TYPE_FLOAT, 2, 2},
        {OP_TYPE_VECTOR, 3, 3},
        {OP_TYPE_IMAGE, 3, UINT16_MAX},
        {OP_TYPE_POINTER, 2, 2},
        {OP_CONSTANT, 3, UINT16_MAX},
        {OP_SPEC_CONSTANT, 3, UINT16_MAX},
        {OP_SPEC_CONSTANT_OP, 3, 3},
        {OP_VARIABLE, 3, 3},
        {OP_FUNCTION, 3, 3},
        {OP_EXT_INST, 4, 4},
        {OP_VECTOR_SHUFFLE, 5, UINT16_MAX},
        {OP_COMPOSITE_EXTRACT, 4, UINT16_MAX},
        {OP_COMPOSITE_INSERT, 5, UINT16_MAX},
        {OP_IMAGE_SAMPLE_EXPLICIT_LOD, 5, 5},
        {OP_IMAGE_FETCH, 5, 5},
        {OP_SELECTION_MERGE, 2, 2},
    };
    for (size_t i = 0; i < TRP_COUNT_OF(literals); i++) {
        if (literals[i].opcode == opcode) {
            return word < literals[i].first || word > literals[i].last;
        }
    }
    return true;
}

static uint32_t linked_word(const linker *with, const uint32_t *instruction, uint32_t word) {
    return word > 0 && is_id(opcode_of(instruction), word) ? with->ids[instruction[word]] : instruction[word];
}

static bool is_input_or_output(const uint32_t *instruction) {
    return opcode_of(instruction) == OP_VARIABLE && length_of(instruction) > VARIABLE_STORAGE &&
           (instruction[VARIABLE_STORAGE] == STORAGE_INPUT || instruction[VARIABLE_STORAGE] == STORAGE_OUTPUT);
}

// UINT32_MAX for none.
static uint32_t location_of(listing preamble, const uint32_t *variable) {
    for (const uint32_t *next = preamble.start; next < preamble.end; next += length_of(next)) {
        if (opcode_of(next) == OP_DECORATE && length_of(next) == 4 && next[1] == variable[VARIABLE_ID] &&
            next[2] == DECORATION_LOCATION) {
            return next[3];
        }
    }
    return UINT32_MAX;
}

static bool is_same_varying(const linker *with, const uint32_t *shells, const uint32_t *effects) {
    return is_input_or_output(shells) && is_input_or_output(effects) &&
           shells[VARIABLE_STORAGE] == effects[VARIABLE_STORAGE] &&
           location_of(with->shell.preamble, shells) == location_of(with->effect.preamble, effects);
}

// A module must not declare such a type twice.
static bool is_unique_type(const uint32_t *instruction) {
    const uint32_t opcode = opcode_of(instruction);
    return opcode >= OP_TYPE_VOID && opcode <= OP_TYPE_FUNCTION && (opcode < OP_TYPE_ARRAY || opcode > OP_TYPE_STRUCT);
}

static bool is_same_type(const linker *with, const uint32_t *shells, const uint32_t *effects) {
    bool same = shells[0] == effects[0];
    for (uint32_t word = 2; same && word < length_of(shells); word++) {
        same = linked_word(with, shells, word) == effects[word];
    }
    return same;
}

static void share_globals(const linker *with) {
    for (const uint32_t *own = with->shell.globals.start; own < with->shell.globals.end; own += length_of(own)) {
        const listing theirs = with->effect.globals;
        for (const uint32_t *other = theirs.start; other < theirs.end; other += length_of(other)) {
            if (is_unique_type(own) && is_same_type(with, own, other)) {
                with->ids[own[1]] = other[1];
            } else if (is_same_varying(with, own, other)) {
                with->ids[own[VARIABLE_ID]] = other[VARIABLE_ID];
            }
        }
    }
}

static uint32_t find_stand_in(const sections *shell) {
    const uint32_t nothing = find(shell->globals, OP_TYPE_VOID, OP_TYPE_VOID)[1];
    const uint32_t *call = find(shell->functions, OP_FUNCTION_CALL, OP_FUNCTION_CALL);
    while (call[1] != nothing) {
        call = find((listing){call + length_of(call), shell->functions.end}, OP_FUNCTION_CALL, OP_FUNCTION_CALL);
    }
    return call[3];
}

// Null if it is not where the specification puts it.
static const uint32_t *find_main(listing preamble) {
    for (const uint32_t *next = preamble.start; next < preamble.end; next += length_of(next)) {
        if (opcode_of(next) == OP_ENTRY_POINT && length_of(next) >= ENTRY_INTERFACE && next[1] == MODEL_FRAGMENT &&
            next[ENTRY_NAME] == MAIN_NAME && next[ENTRY_NAME + 1] == 0) {
            return next;
        }
    }
    return NULL;
}

static void copy(linker *with, listing words) {
    memcpy(with->next, words.start, (size_t)(words.end - words.start) * sizeof *words.start);
    with->next += words.end - words.start;
}

static bool is_shared(const linker *with, uint32_t id) {
    return with->ids[id] < with->first_new_id;
}

// Leaves out what declares or decorates something that is now the effect's.
static void copy_shell(linker *with, listing words) {
    for (const uint32_t *next = words.start; next < words.end; next += length_of(next)) {
        const uint32_t opcode = opcode_of(next);
        if (opcode == OP_FUNCTION && is_shared(with, next[2])) {
            next = find((listing){next, words.end}, OP_FUNCTION_END, OP_FUNCTION_END);
            continue;
        }
        const bool repeats = (opcode == OP_DECORATE || is_unique_type(next))
                                 ? is_shared(with, next[1])
                                 : is_input_or_output(next) && is_shared(with, next[VARIABLE_ID]);
        for (uint32_t word = 0; !repeats && word < length_of(next); word++) {
            *with->next++ = linked_word(with, next, word);
        }
    }
}

static void copy_preamble(linker *with, const uint32_t *entry) {
    const uint32_t *shells = find_main(with->shell.preamble);
    const uint32_t function = with->ids[shells[ENTRY_FUNCTION]];
    for (const uint32_t *next = with->effect.preamble.start; next < with->effect.preamble.end;
         next += length_of(next)) {
        uint32_t *copied = with->next;
        copy(with, (listing){next, next + length_of(next)});
        if (opcode_of(next) == OP_EXECUTION_MODE && length_of(next) > 1 && next[1] == entry[ENTRY_FUNCTION]) {
            copied[1] = function;
        }
        for (uint32_t word = ENTRY_INTERFACE; next == entry && word < length_of(shells); word++) {
            if (!is_shared(with, shells[word])) {
                *with->next++ = with->ids[shells[word]];
                copied[0] += 1 << 16;
                copied[ENTRY_FUNCTION] = function;
            }
        }
    }
    copy_shell(with, (listing){find(with->shell.preamble, OP_DECORATE, OP_DECORATE), with->shell.preamble.end});
}

static void write_sections(linker *with, const uint32_t *entry) {
    copy_shell(with, with->shell.capabilities);
    copy(with, with->effect.capabilities);
    copy(with, with->effect.imports);
    copy_shell(with, with->shell.imports);
    copy_preamble(with, entry);
    copy(with, with->effect.globals);
    copy_shell(with, with->shell.globals);
    copy(with, with->effect.functions);
    copy_shell(with, with->shell.functions);
}

trp_result trp_spirv_link(const trp_allocator *allocator, const trp_spirv *effect, trp_spirv *linked) {
    const size_t count = TRP_COUNT_OF(shell_words);
    linker with = {sections_of(effect->words, effect->count), sections_of(shell_words, count),
                   .first_new_id = effect->words[HEADER_BOUND]};
    const uint32_t *entry = find_main(with.effect.preamble);
    if (entry == NULL) {
        return TRP_FAIL(TRP_ERROR_FORMAT, "the SPIR-V is damaged: its sections are out of order");
    }
    // The ids' table lies past the module's end.
    uint32_t *words = trp_allocate(allocator, effect->count + count + shell_words[HEADER_BOUND], sizeof *words);
    if (words == NULL) {
        return TRP_ERROR_OUT_OF_MEMORY;
    }
    with.ids = words + effect->count + count;
    for (uint32_t id = 0; id < shell_words[HEADER_BOUND]; id++) {
        with.ids[id] = with.first_new_id + id;
    }
    share_globals(&with);
    with.ids[find_stand_in(&with.shell)] = entry[ENTRY_FUNCTION];
    with.next = words;
    copy(&with, (listing){shell_words, shell_words + HEADER_WORDS});
    words[HEADER_BOUND] += with.first_new_id;
    write_sections(&with, entry);
    *linked = (trp_spirv){words, (size_t)(with.next - words)};
    return TRP_OK;
}

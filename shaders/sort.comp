// Culls one batch's sprites, sorts the rest, and writes the arguments of the draw that follows. The sort is a stable
// radix sort, a byte at a time: four passes for y, and then four for depth if that is a key. Each step is a dispatch of
// its own, so no workgroup waits for another, and none needs subgroups.
layout(local_size_x = TRP_SORT_THREADS) in;
layout(constant_id = 1) const uint STEP = 0U;

layout(set = 0, binding = 17, std430) readonly buffer depths_block { uint depths[]; };
layout(set = 0, binding = 18, std430) writeonly buffer sorted_block { uint sorted[]; };
// A header, whose first word counts the sprites in view; the total of each digit; the count of each digit in each tile;
// and two arrays of items, between which the passes go back and forth. The draws' arguments lie at the end.
layout(set = 0, binding = 19, std430) buffer scratch_block { uint scratch[]; };

#define FIRST constants[4].x
#define PLACES constants[4].y
#define TILES ((PLACES + TRP_SORT_TILE - 1U) / TRP_SORT_TILE)
#define IN_VIEW scratch[0]
#define TOTAL(digit) scratch[TRP_SORT_HEADER + (digit)]
#define COUNT(digit, tile) scratch[TRP_SORT_HEADER + TRP_SORT_DIGITS + (digit) * TILES + (tile)]
#define THREAD gl_LocalInvocationIndex
#define GROUP gl_WorkGroupID.x

const uint MASK_WORDS = TRP_SORT_THREADS / 32U;
const uint DIGITS_A_THREAD = TRP_SORT_DIGITS / TRP_SORT_THREADS;

shared uint sums[TRP_SORT_THREADS];
shared uint tallies[TRP_SORT_DIGITS];
shared uint holders[TRP_SORT_DIGITS * MASK_WORDS]; // For each digit, a bit for each thread whose item has it.

// An item is its key and its place, which is TRP_GAP if it is not to be drawn. Pass n reads array n % 2.
uint word_of_item(uint reading_pass, uint index) {
    return TRP_SORT_HEADER + TRP_SORT_DIGITS * (1U + TILES) + ((reading_pass & 1U) * PLACES + index) * 2U;
}

void write_item(uint reading_pass, uint index, uvec2 item) {
    uint word = word_of_item(reading_pass, index);
    scratch[word] = item.x;
    scratch[word + 1U] = item.y;
}

// The first pass leaves the gaps out.
uvec2 read_item(uint index) {
    if (index >= (pass == 0U ? PLACES : IN_VIEW)) {
        return uvec2(0U, TRP_GAP);
    }
    uint word = word_of_item(pass, index);
    return uvec2(scratch[word], scratch[word + 1U]);
}

uint digit_of(uvec2 item) {
    return (pass < 4U ? item.x : depths[item.y]) >> (pass & 3U) * 8U & 0xffU;
}

// Sorts as the number does, with the two zeros equal.
uint key_of(float number) {
    uint bits = floatBitsToUint(number);
    return bits > 0x80000000U ? ~bits : bits | 0x80000000U;
}

void make_key(uint index) {
    uint entry = READ(order, int(FIRST + index)).x;
    instance sprite = instance_of(entry);
    write_item(0U, index, uvec2(key_of(sprite.root_y), entry != TRP_GAP && may_reach(sprite, scissor) ? FIRST + index : TRP_GAP));
}

// The sum of the values of the threads before this one. The last of `sums` is left with the sum of all.
uint sum_before(uint value) {
    sums[THREAD] = value;
    barrier();
    for (uint stride = 1U; stride < TRP_SORT_THREADS; stride *= 2U) {
        uint earlier = THREAD >= stride ? sums[THREAD - stride] : 0U;
        barrier();
        sums[THREAD] += earlier;
        barrier();
    }
    return sums[THREAD] - value;
}

void count_tile() {
    for (uint digit = THREAD; digit < TRP_SORT_DIGITS; digit += TRP_SORT_THREADS) {
        tallies[digit] = 0U;
    }
    barrier();
    for (uint i = THREAD; i < TRP_SORT_TILE; i += TRP_SORT_THREADS) {
        uvec2 item = read_item(GROUP * TRP_SORT_TILE + i);
        if (item.y != TRP_GAP) {
            atomicAdd(tallies[digit_of(item)], 1U);
        }
    }
    barrier();
    for (uint digit = THREAD; digit < TRP_SORT_DIGITS; digit += TRP_SORT_THREADS) {
        COUNT(digit, GROUP) = tallies[digit];
    }
}

// Replaces each of one digit's counts by the sum of those before it.
void scan_digit() {
    uint share = (TILES + TRP_SORT_THREADS - 1U) / TRP_SORT_THREADS;
    uint end = min((THREAD + 1U) * share, TILES);
    uint sum = 0U;
    for (uint tile = THREAD * share; tile < end; tile++) {
        sum += COUNT(GROUP, tile);
    }
    sum = sum_before(sum);
    for (uint tile = THREAD * share; tile < end; tile++) {
        uint count = COUNT(GROUP, tile);
        COUNT(GROUP, tile) = sum;
        sum += count;
    }
    if (THREAD == TRP_SORT_THREADS - 1U) {
        TOTAL(GROUP) = sum;
    }
}

// Leaves in `tallies` where the tile's first item of each digit goes.
void begin_scatter() {
    uint first = THREAD * DIGITS_A_THREAD;
    uint sum = 0U;
    for (uint digit = first; digit < first + DIGITS_A_THREAD; digit++) {
        sum += TOTAL(digit);
    }
    sum = sum_before(sum);
    for (uint digit = first; digit < first + DIGITS_A_THREAD; digit++) {
        tallies[digit] = sum + COUNT(digit, GROUP);
        sum += TOTAL(digit);
    }
    for (uint word = THREAD; word < TRP_SORT_DIGITS * MASK_WORDS; word += TRP_SORT_THREADS) {
        holders[word] = 0U;
    }
    if (pass == 0U && GROUP == 0U && THREAD == TRP_SORT_THREADS - 1U) {
        IN_VIEW = sum;
    }
    barrier();
}

// Each thread moves one item, to after those of its digit that earlier threads have.
void scatter_row(uvec2 item) {
    bool is_drawn = item.y != TRP_GAP;
    uint digit = is_drawn ? digit_of(item) : 0U;
    uint own_word = THREAD / 32U;
    uint own_bit = 1U << THREAD % 32U;
    if (is_drawn) {
        atomicOr(holders[digit * MASK_WORDS + own_word], own_bit);
    }
    barrier();
    uint before = 0U;
    uint alike = 0U;
    for (uint word = 0U; word < MASK_WORDS; word++) {
        uint bits = holders[digit * MASK_WORDS + word];
        before += uint(bitCount(bits & (word < own_word ? ~0U : word == own_word ? own_bit - 1U : 0U)));
        alike += uint(bitCount(bits));
    }
    if (is_drawn) {
        write_item(pass + 1U, tallies[digit] + before, item);
    }
    barrier();
    if (is_drawn && before == 0U) {
        tallies[digit] += alike;
        for (uint word = 0U; word < MASK_WORDS; word++) {
            holders[digit * MASK_WORDS + word] = 0U;
        }
    }
    barrier();
}

// The last instance may draw past the sprites in view, and finds gaps there.
void finish(uint index) {
    uint place = read_item(index).y;
    sorted[FIRST + index] = place != TRP_GAP ? READ(order, int(place)).x : TRP_GAP;
    if (index == 0U) {
        uint instance_quads = constants[4].z & 0xffffU;
        scratch[draw_at] = min(IN_VIEW, instance_quads) * 6U;
        scratch[draw_at + 1U] = (IN_VIEW + instance_quads - 1U) / instance_quads;
        for (uint word = 2U; word < TRP_SORT_DRAW_WORDS; word++) {
            scratch[draw_at + word] = 0U;
        }
    }
}

// The keys have a module of their own, with POSED, since a driver may inline all of a module before it specialises it.
void main() {
    uint index = gl_GlobalInvocationID.x;
#ifdef POSED
    if (index < PLACES) {
        make_key(index);
    }
#else
    if (STEP == TRP_SORT_COUNT) {
        count_tile();
    } else if (STEP == TRP_SORT_SCAN) {
        scan_digit();
    } else if (STEP == TRP_SORT_SCATTER) {
        begin_scatter();
        for (uint i = 0U; i < TRP_SORT_TILE; i += TRP_SORT_THREADS) {
            scatter_row(read_item(GROUP * TRP_SORT_TILE + i + THREAD));
        }
    } else if (index < PLACES) {
        finish(index);
    }
#endif
}

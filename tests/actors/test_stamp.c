// The vectorised inner loop of occlusion against the plain one, and the plain one against single bits.
#include "conformance/dice.h"
#include "support/check.h"
#include "view/stamp.h"

enum { ROWS = 64, TRIALS = 2000 };

typedef struct strips {
    uint64_t left[ROWS], right[ROWS];
} strips;

// Mostly ones or mostly zeros, so that rows are often wholly hidden or wholly empty.
static uint64_t roll_word(dice *rolls, double density) {
    uint64_t word = 0;
    for (int bit = 0; bit < 64; bit++) {
        word |= (uint64_t)roll_chance(rolls, density) << bit;
    }
    return word;
}

static trp_exposure stamp_bit_by_bit(const trp_stamp *stamp) {
    trp_exposure exposure = {0};
    for (uint32_t row = 0; row < stamp->rows; row++) {
        for (uint32_t x = 0; x < 64; x++) {
            const uint32_t column = stamp->shift + x;
            uint64_t *word = column < 64 ? &stamp->left[row] : &stamp->right[row];
            if ((stamp->seen[row] >> x & ~(*word >> column % 64) & 1) != 0) {
                exposure.columns |= (uint64_t)1 << x;
                exposure.rows |= (uint64_t)1 << row;
            }
            *word |= (stamp->solid[row] >> x & 1) << column % 64;
        }
    }
    return exposure;
}

static void every_stamper_finds_and_covers_the_same_bits(void **state) {
    (void)state;
    const trp_stamper stampers[] = {stamp_bit_by_bit, trp_stamp_plain, trp_best_stamper()};
    dice rolls = {1};
    for (uint32_t trial = 0; trial < TRIALS; trial++) {
        uint64_t seen[ROWS];
        uint64_t solid[ROWS];
        strips before;
        const double covered = roll_real(&rolls, 0.9, 1);
        for (int row = 0; row < ROWS; row++) {
            seen[row] = roll_word(&rolls, 0.1);
            solid[row] = seen[row] & roll_word(&rolls, 0.7);
            before.left[row] = roll_word(&rolls, covered);
            before.right[row] = roll_word(&rolls, covered);
        }
        const uint32_t rows = 4 * (1 + roll_below(&rolls, ROWS / 4));
        strips after[COUNT_OF(stampers)];
        trp_exposure found[COUNT_OF(stampers)];
        for (size_t i = 0; i < COUNT_OF(stampers); i++) {
            after[i] = before;
            found[i] = stampers[i](&(trp_stamp){seen, solid, rows, trial % 64, after[i].left, after[i].right});
            assert_memory_equal(&found[i], &found[0], sizeof *found);
            assert_memory_equal(&after[i], &after[0], sizeof *after);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_stamper_finds_and_covers_the_same_bits)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "figures.h"

// clang-format off
static const char *const hero[] = {
    "..rrrr..........",
    ".rrrRRr.........",
    "rrRQQRRY........",
    "rRQ..wwwwWW.....",
    "RQ..wwwwWWWW....",
    "Q..wwwWWWWWWV...",
    "...wWWyyyyyyY...",
    "...WWYSSSSSSS...",
    "...WWYsEssEss...",
    "...WVYsessess...",
    "...VVYpssssps...",
    "....VVSsssss....",
    "...rrrrrrRRR....",
    "..rRQcCyyCD.....",
    ".rRRQcyyyyD.....",
    ".rRQQcCyyCD.....",
    "rRRQQNNYYNN.....",
    "RRQQ.CCCCDD.....", NULL};

static const char *const hero_back[] = {
    ".......rr.......",
    "......rrRR......",
    "......rRRQ......",
    ".....wrRRQW.....",
    "....wwrRRQWW....",
    "...wwwWRQWWWV...",
    "...wWWWRQWWWV...",
    "...yyyyyQYYYY...",
    "...WWWWWWWWVV...",
    "...WWWWWWWVVV...",
    "...VWWWWVVVVV...",
    "....VVVVVVVV....",
    "....rrrrrRRR....",
    "....rrRRRRRQ....",
    "....rRRyyRRQ....",
    "....rRRYYRRQ....",
    "...rrRRRRRQQQ...",
    "...rRRQRRQRQQ...", NULL};

static const char *const lad[] = {
    "...hh.h...",
    ".hhhhhHHH.",
    "hhhHHHHHHH",
    "hHHHHHHHHJ",
    "HHHHSHHSSH",
    "HHSsEssEs.",
    "JHssesses.",
    ".JSpssssp.",
    "..SSssss..",
    "..cCwwCD..",
    "..cCCCCD..",
    "..NNNYNN..",
    "..DDDDDD..", NULL};

static const char *const lass[] = {
    ".rR.hhhH....",
    ".RRhhhHHHH..",
    ".hhhHHHHHHH.",
    ".hHHHHHHHHJ.",
    ".HHHHSSHSSH.",
    "hHHHsEssEsJ.",
    "hHHJsessesJ.",
    "HHHJpssssp..",
    "HHJJSSsss...",
    ".HJcCwwCD...",
    ".J.cCwwCD...",
    "..ccwwwwCD..",
    "..cCCWWCDD..", NULL};

static const char *const farmer[] = {
    ".....yyyY.....",
    "....yyyyYY....",
    "....rrRRRR....",
    ".yyyyyyyyYYYY.",
    "yyyYYYYYYYYYOO",
    "..HHJSSSSSSS..",
    "..HHSsEssEs...",
    "..JHssesses...",
    "...JSpssssp...",
    "....SSssss....",
    "....wCwwCW....",
    "....wCCCCW....",
    "....cCCCCD....",
    "....CCCDDD....", NULL};

static const char *const wizard[] = {
    "...cC.........",
    "..cCCcC.......",
    "..y.cCCD......",
    "....cCCCD.....",
    "....cCCCCD....",
    "...cyyyYYYD...",
    ".cccCCCCCCCDD.",
    "cCCCCCDDDDDDDD",
    "...WWSSSSSS...",
    "...wWsEssEs...",
    "...wWsesses...",
    "...WwwwSSww...",
    "....Wwwwwww...",
    "....cWwwwwD...",
    "....cCWwwCD...",
    "...ccCCWCCDD..",
    "...yYYYYYYOO..", NULL};

static const char *const mushroom[] = {
    "....ccccCC....",
    "..ccwwcCCCCC..",
    ".cccwwCCCwwCD.",
    "ccCCCCCCCwWCDD",
    "cwwCCCwCCCCCDD",
    "CwWCCCCCCCDDDD",
    ".DDDDDDDDDDDD.",
    "...bbbbbbbb...",
    "...baaEaaEa...",
    "...baaeaaea...",
    "...bapaaaap...",
    "....bbaaab....", NULL};

static const char *const sheep[] = {
    "...ww.www..www..",
    ".wwwwwwwwwwwwww.",
    ".wwwwwwwwtTwwwWt",
    "wwwwWwwwTTuuuuuT",
    "wwwwwwwwWWuEuuE.",
    "wwWwwwwwwWueuue.",
    "WwwwwwWwwWuuuuu.",
    "WWwWwwwwWWVUuUU.",
    ".WWWWWWWWVVV....",
    "..VV.VVV.VV.....", NULL};

static const char *const hen[] = {
    "......rR..",
    ".....rRR..",
    "w...wwww..",
    "ww..wwewYY",
    "wWwwwwwwR.",
    "WwwwwwwwR.",
    "WwVWWwww..",
    ".WWVVWWW..",
    "..WWWWV...", NULL};

static const char *const fox[] = {
    "..........M....M..",
    "..........fM..Mf..",
    "ww........fpffpf..",
    "wwf......fffffffF.",
    "wfff.....fffEffEF.",
    ".fffF....wffeffew.",
    ".fffFffffwwwwwwwwk",
    "..FFffffffWwwwww..",
    "....ffffffwwW.....",
    "....FFFFFFWW......", NULL};

static const char *const slime[] = {
    ".....xx.....",
    "...xxxxxx...",
    "..xwwxxxxx..",
    ".xwwxxxxxxX.",
    ".xwxxExxExX.",
    "xxxxxexxexxX",
    "xxxxpxxxxpxX",
    "XxxxxxzzxxXX",
    "XXXxxxxxXXXz",
    ".zXXXXXXXzz.", NULL};

static const char *const frog[] = {
    "....gg..gg..",
    "...gwEggwEg.",
    "...gwegGweG.",
    "..ggggggggG.",
    ".gggpGLLLLp.",
    "gggGGGaaaa..",
    "gGGLGGaaab..",
    "GGLLgGbbgG..", NULL};

static const char *const duck[] = {
    "......www...",
    ".....wwwww..",
    ".....wwwewYY",
    "w....WwwwwOO",
    "ww.wwwWww...",
    "wwwwwwwwww..",
    "WwwVWWwwww..",
    ".WWWVVWWWV..", NULL};
// clang-format on

const figure *figure_of(figure_kind kind) {
    static const figure figures[FIGURE_KINDS] = {
        [FIGURE_HERO] = {hero, GAIT_PERSON, 13, 0x5e3c3c},
        [FIGURE_HERO_BACK] = {hero_back, GAIT_PERSON, 13, 0x5e3c3c},
        [FIGURE_LAD] = {lad, GAIT_PERSON, 9, 0x5e3c3c},
        [FIGURE_LASS] = {lass, GAIT_PERSON, 9, 0x7a4540},
        [FIGURE_FARMER] = {farmer, GAIT_PERSON, 10, 0x5e3c3c},
        [FIGURE_WIZARD] = {wizard, GAIT_PERSON, 13, 0x5e3c3c},
        [FIGURE_MUSHROOM] = {mushroom, GAIT_TODDLE, 7, 0xd9bc9c},
        [FIGURE_SHEEP] = {sheep, GAIT_TROT, 8, 0x5b4f6b},
        [FIGURE_HEN] = {hen, GAIT_TODDLE, 6, 0xf2b24a},
        [FIGURE_FOX] = {fox, GAIT_TROT, 8, 0x5e3c3c},
        [FIGURE_SLIME] = {slime, GAIT_BOUNCE, 7, 0},
        [FIGURE_FROG] = {frog, GAIT_BOUNCE, 6, 0},
        [FIGURE_DUCK] = {duck, GAIT_SWIM, 5, 0},
    };
    return &figures[kind];
}

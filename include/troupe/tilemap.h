// Tilemaps: grids of tiles in a layer, at about 4 bytes a cell. docs/tilemaps.md has the details.
//
// Tiles are drawn as actors are, in the same draw call and the same order, and a frame pays only for those in view.
// Every call that takes a tilemap returns TRP_ERROR_DISPOSED for one that was destroyed or is another scene's.
#ifndef TRP_TILEMAP_H
#define TRP_TILEMAP_H

#include "actor.h"

#ifdef __cplusplus
extern "C" {
#endif

/// A tilemap of one scene. Zero is null.
typedef struct trp_tilemap {
    uint64_t id;
} trp_tilemap;

/// What a cell holds: a tile's number, from 1, with any of the flips below; or 0 for nothing. Tiled's gids are such.
typedef uint32_t trp_tile;

/// Mirrors a tile from left to right.
#define TRP_TILE_FLIP_X 0x80000000U
/// Mirrors it from top to bottom.
#define TRP_TILE_FLIP_Y 0x40000000U
/// Swaps its x and y, before those two. On a hexagonal grid, turns it 60 degrees clockwise, after them.
#define TRP_TILE_FLIP_DIAGONAL 0x20000000U
/// Turns it 120 degrees clockwise, on a hexagonal grid only.
#define TRP_TILE_TURN_120 0x10000000U
/// The bits of a trp_tile that hold its number.
#define TRP_TILE_NUMBER 0x0fffffffU

/// Cells are stored in square chunks of this side, and a scene's tilemaps may have this many that hold a tile.
enum { TRP_TILE_CHUNK_SIDE = 16, TRP_MAX_TILE_CHUNKS = 1 << 21 };

/// How cells lie, as in Tiled.
typedef enum trp_orientation {
    TRP_ORIENTATION_ORTHOGONAL,
    TRP_ORIENTATION_ISOMETRIC, ///< Diamonds. Columns count down to the right, and rows down to the left.
    TRP_ORIENTATION_STAGGERED, ///< Diamonds in lines, of which every other is pushed along by half a cell.
    TRP_ORIENTATION_HEXAGONAL, ///< Hexagons, in such lines.
    TRP_ORIENTATION_OBLIQUE,   ///< Parallelograms.
} trp_orientation;

/// Where cells lie in their layer, in world units. Only `cell` is needed.
typedef struct trp_tile_grid {
    trp_size cell; ///< Of the box round a cell. A staggered or hexagonal grid rounds it down to even numbers.
    trp_orientation orientation;
    trp_vec2 origin;    ///< The top left of the grid; on an isometric one, the top corner of cell (0, 0).
    bool staggers_x;    ///< Columns are pushed down, in place of rows to the right.
    bool staggers_even; ///< The even lines are pushed, in place of the odd ones.
    int32_t side;       ///< How far a hexagon's straight edges reach across its line.
    trp_point skew;     ///< On an oblique grid, how far each row moves to the right, and each column down.
    bool leftwards;     ///< On an orthogonal or oblique grid, each row is drawn from right to left,
    bool upwards;       ///< and the rows from the bottom up.
} trp_tile_grid;

/// What a tile shows. It stands on the bottom left of its cell's box, whatever its frame's pivot, and may be larger.
typedef struct trp_tile_desc {
    trp_sheet *sheet;      ///< With none it shows nothing.
    trp_frame_index frame; ///< If the sheet has a clip with this frame's name, the tile plays that.
    const char *clip;      ///< One to play in its place. All tiles run on their tilemap's time.
    trp_vec2 size;         ///< World units. Default: the frame's; or the cell's, if only its image can tell.
    trp_fit fit;           ///< How frames of another size meet it. Default: they stretch.
    trp_vec2 offset;       ///< Moves its picture.
    float sort_offset;     ///< In a y-sorted layer, it sorts by the middle of its cell plus this.
    float transparency;    ///< 0 to 1, clamped.
    uint64_t user_data;    ///< That of its cells' actors, which hits carry.
} trp_tile_desc;

/// Start from trp_tilemap_desc_default().
typedef struct trp_tilemap_desc {
    trp_tile_grid grid;
    trp_sheet *sheet; ///< Optional: tile 1 is its frame 0, and so on.
    trp_rect cells;   ///< The columns and rows that may hold tiles. Default: 65,536 on each side of (0, 0).
    trp_layer layer;  ///< Its tiles take their places there as if they had been created, in order, with the tilemap.
    float depth;
    trp_rgb tint; ///< Default white.
    trp_blend blend;
    trp_filter filter;
} trp_tilemap_desc;

/// A tilemap as it is now.
typedef struct trp_tilemap_info {
    trp_tile_grid grid;
    trp_rect cells;
    trp_layer layer;
    size_t tiles; ///< Cells that hold one.
    size_t bytes; ///< That its cells take.
} trp_tilemap_info;

/// An untinted tilemap, which still needs the size of its cells. Any thread.
TRP_API trp_tilemap_desc trp_tilemap_desc_default(void);

/// Adds an empty tilemap.
TRP_API trp_result trp_tilemap_create(trp_scene *scene, const trp_tilemap_desc *desc, trp_tilemap *tilemap);

/// Removes the tilemap, and the actors that its cells have become, and releases their leases.
TRP_API trp_result trp_tilemap_destroy(trp_scene *scene, trp_tilemap tilemap);

/// Describes the tilemap.
TRP_API trp_result trp_tilemap_get_info(const trp_scene *scene, trp_tilemap tilemap, trp_tilemap_info *info);

/// Says what `count` tiles show, from number `first` on, each with the frame after that of the one before. A count of 0
/// is all of the rest. It replaces what was said of them before, also in the cells that hold them. Fails as
/// trp_actor_create() does for a frame or a clip that the sheet lacks.
TRP_API trp_result trp_tilemap_define(trp_scene *scene, trp_tilemap tilemap, trp_tile first, uint32_t count,
                                      const trp_tile_desc *desc);

/// Puts a tile, or 0, in the cell at a column and row. From its first use a tile leases its images, until the tilemap
/// ends. Returns TRP_ERROR_ARGUMENT outside the tilemap's `cells`, _NOT_FOUND for a tile that is not defined, and
/// _LIMIT past TRP_MAX_TILE_CHUNKS or more than 16,777,216 units from the layer's origin.
TRP_API trp_result trp_tilemap_set(trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_tile tile);

/// trp_tilemap_set() for every cell of a rectangle.
TRP_API trp_result trp_tilemap_fill(trp_scene *scene, trp_tilemap tilemap, trp_rect cells, trp_tile tile);

/// The same, with a tile for each cell, row after row.
TRP_API trp_result trp_tilemap_write(trp_scene *scene, trp_tilemap tilemap, trp_rect cells, const trp_tile *tiles);

/// What a cell holds. One outside the tilemap holds 0.
TRP_API trp_result trp_tilemap_get(const trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_tile *tile);

/// The same for each cell of a rectangle, row after row.
TRP_API trp_result trp_tilemap_read(const trp_scene *scene, trp_tilemap tilemap, trp_rect cells, trp_tile *tiles);

/// The handle of a cell's tile, as a hit gives it; null for an empty cell. It costs nothing, and neither does reading
/// through it. The first call that is to change it makes the tile an actor, in the same place and order, even if
/// that call then fails. The cell no longer draws that tile, but holds it until it is set, and then has another handle.
TRP_API trp_result trp_tilemap_get_actor(const trp_scene *scene, trp_tilemap tilemap, trp_point cell, trp_actor *actor);

/// The tilemap and the cell that a handle came from. Returns TRP_ERROR_NOT_FOUND for an actor that came from none.
TRP_API trp_result trp_actor_get_cell(const trp_scene *scene, trp_actor actor, trp_tilemap *tilemap, trp_point *cell);

/// The column and row of the cell that holds a point of its layer. Zero for a grid that is null or not valid.
/// Any thread.
TRP_API trp_point trp_tile_grid_to_cell(const trp_tile_grid *grid, trp_vec2 point);

/// The middle of a cell, in its layer. Zero for a grid that is null or not valid. Any thread.
TRP_API trp_vec2 trp_tile_grid_from_cell(const trp_tile_grid *grid, trp_point cell);

#ifdef __cplusplus
}
#endif
#endif

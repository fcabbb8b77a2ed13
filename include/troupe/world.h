// Worlds: whole scenes from an editor's file, a GameKumo or LDtk project, or a Tiled map or world of maps.
// docs/scenes.md has the details.
// A world is a scene, which the host advances, draws and changes as any other, and a read-only tree of what the
// file holds. The tree, and its strings, last as long as the world.
// Calls that return no result take a null world or node as one that holds nothing.
#ifndef TRP_WORLD_H
#define TRP_WORLD_H

#include "image.h"
#include "load.h"
#include "text.h"
#include "tilemap.h"
#include "view.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Owned by its renderer, and used by one thread at a time with it.
typedef struct trp_world trp_world;

/// One object of the file: a layout, a layer, an instance, a behaviour, a shape. The cells of a map have none.
typedef struct trp_node {
    const char *type;              ///< Such as "layer" or "instance".
    const char *id;                ///< Unique in the world; null if it has none.
    const char *name;              ///< Empty if it has none.
    const char *class_name;        ///< Likewise.
    const struct trp_node *parent; ///< Null for the root.
    const struct trp_node *base;   ///< What it inherits from, or null.
    trp_vec2 position;             ///< Where the file puts it in its layer, in the scene's coordinates.
    trp_vec2 size;                 ///< Zero where the file gives none.
    float rotation;
    const trp_vec2 *points; ///< A polygon's or a line's, from `position`.
    size_t point_count;
} trp_node;

/// Which field of an attribute, besides `text`, holds its value.
typedef enum trp_attribute_kind {
    TRP_ATTRIBUTE_TEXT,
    TRP_ATTRIBUTE_INTEGER,
    TRP_ATTRIBUTE_NUMBER,
    TRP_ATTRIBUTE_FLAG,
    TRP_ATTRIBUTE_COLOR,
    TRP_ATTRIBUTE_NODE,
} trp_attribute_kind;

/// A named value of a node. `text` is always set, whatever its kind.
typedef struct trp_attribute {
    const char *name;
    const char *text;
    trp_attribute_kind kind;
    trp_rgba color;
    double number;        ///< 0 or 1 for a flag. In GameKumo, also set for text that reads as a number.
    const trp_node *node; ///< What a reference refers to.
} trp_attribute;

/// How to load a world.
typedef struct trp_world_options {
    trp_problems problems;
    trp_bytes content;         ///< The file itself, in place of reading the URL, which may then be null.
    const char *layout;        ///< The layout to show, by name or id. Default: the one that the file starts with.
    bool allow_missing_images; ///< An image that cannot be found is a warning, not an error.
    trp_filter filter;         ///< For actors whose filter the file leaves open.
    bool force_filter;         ///< Use `filter` whatever the file says.
    /// A file that parses but is no world, such as a sheet or an image, gives an empty world with a null `format`, and
    /// not an error. So a program that opens any file need not parse a map twice, as with trp_world_detect().
    bool allow_other_files;
    /// Reads the images anew, even those that the cache has. Whatever uses them already keeps the old pixels, so an
    /// edited level can load beside the one shown, and fail without harming it.
    bool fresh_images;
} trp_world_options;

/// How far a world has loaded: first its files, then the images of the layout shown.
typedef struct trp_world_progress {
    trp_status status; ///< Ready once the actors are made and all their images have arrived.
    trp_result result; ///< Why it has failed; else TRP_OK.
    /// For a bar: the files fill its first half, and the images the second. It is no measure of time, and is 1 only
    /// when the world is ready.
    float fraction;
    bool is_built;       ///< The tree and the actors are there, as when trp_world_load() returns.
    size_t files, bytes; ///< Of text that has been read so far: the world's own file, its tilesets, its sheets.
    trp_progress images; ///< Zero until it is built.
} trp_world_progress;

/// A layer of the file, and the scene's layer that shows it.
typedef struct trp_world_layer {
    const char *name;
    trp_layer layer;
    size_t actors; ///< As loaded; a text counts as one, and so does each tile.
    const trp_node *node;
} trp_world_layer;

/// What a world holds. Its arrays and strings are the world's.
typedef struct trp_world_info {
    const char *format; ///< "gamekumo", "ldtk" or "tiled".
    const trp_node *root;
    const char *const *images; ///< Resolved URLs, each once, for all layouts.
    size_t image_count;
    const char *const *files; ///< Likewise for the other files that were read, the world's own first.
    size_t file_count;
    trp_sheet *const *sheets; ///< Those that its actors use, in any layout. The world holds them.
    size_t sheet_count;
    const trp_node *const *layouts; ///< An LDtk project's are its levels. A map has none.
    size_t layout_count;

    const trp_node *layout; ///< The one shown, which the fields from here on describe. Null for a map.
    trp_size size;          ///< Of the picture: the game's screen, or the whole level or map.
    trp_camera camera;      ///< Shows that picture on a target of that size. Its anchor is the centre.
    trp_rgba background;
    trp_box bounds;                ///< The whole layout or map, in the scene's coordinates.
    const trp_world_layer *layers; ///< Back to front.
    size_t layer_count;
    /// The columns and rows of a map, of the first map in a world of them, or of a level. An infinite map's may start
    /// anywhere. Zero for GameKumo.
    trp_rect cells;
} trp_world_info;

/// What one cell of a tile layer holds. All zero if it is empty.
typedef struct trp_cell {
    const trp_node *tileset;
    uint32_t id;          ///< The tile's number in its tileset, from 0.
    const trp_node *tile; ///< Its class, properties and collision shapes. Null if its tileset says nothing of it.
    trp_actor actor;      ///< As trp_tilemap_get_actor() gives it. Changing or destroying it leaves the rest as it is.
    uint32_t value;       ///< In an LDtk IntGrid layer, the cell's number, whether or not it has a tile.
} trp_cell;

/// Whether a file is of a kind that trp_world_load() reads, and not, say, a sheet or an image. Of `options`, which may
/// be null, it uses `read`, `content` and `problems`. Fails if the file cannot be read or parsed. Any thread.
TRP_API trp_result trp_world_detect(const char *url, const trp_load_options *options, bool *is_world);

/// Reads a file, blocking, with the renderer's allocator, io and limits, and builds its scene. The renderer owns
/// the world. The images then arrive as any do: see trp_scene_progress(). `options` may be null. On failure the result
/// and the message are the first error's.
TRP_API trp_result trp_world_load(trp_renderer *renderer, const char *url, const trp_world_options *options,
                                  trp_world **world);

/// trp_world_load() without blocking: it copies its inputs, and the files are read where images are; see trp_loading.
/// It fails only for its arguments and for memory. The world and its scene are empty until trp_world_poll() or
/// trp_world_wait() finds the reading done and builds them. That call also gives `problems` all that it is due, on the
/// caller's thread; the callback must not use the world. A world whose files have failed stays empty: destroy it.
TRP_API trp_result trp_world_begin_load(trp_renderer *renderer, const char *url, const trp_world_options *options,
                                        trp_world **world);

/// Builds the world if its files have been read, and says how far it is. Call it each frame, and draw or update the
/// renderer, which takes the images in. It blocks only under TRP_LOADING_INLINE. A failure has the result and the
/// message of trp_world_load(), or once it is built those of trp_scene_wait(). A null world has failed.
TRP_API trp_world_progress trp_world_poll(trp_world *world);

/// Blocks until trp_world_poll() would say ready or failed, ignoring the upload budget, and returns that result.
/// Returns TRP_ERROR_TIMEOUT after `seconds`, which may be 0 or INFINITY.
TRP_API trp_result trp_world_wait(trp_world *world, double seconds);

/// Destroys the world and its scene. Destroying that scene, or the renderer, does the same. It cancels a load, for
/// whose end only the renderer waits. Accepts null.
TRP_API void trp_world_destroy(trp_world *world);

/// The same scene for all of the world's life; null for a null world.
TRP_API trp_scene *trp_world_scene(const trp_world *world);

/// All zero until the world is built. Valid until the layout is switched; null for a null world.
TRP_API const trp_world_info *trp_world_describe(const trp_world *world);

/// Replaces the world's actors with those of a layout, found by name or else by id, and sets the layers, camera and
/// background for it. Images that both layouts use stay loaded, and the host's own actors stay. Showing the same
/// layout starts it afresh. Returns TRP_ERROR_NOT_FOUND for no such layout; on any failure the one shown stays.
TRP_API trp_result trp_world_show_layout(trp_world *world, const char *layout);

/// A point in the file's own coordinates, such as GameKumo's with y up, in the scene's.
TRP_API trp_vec2 trp_world_from_file(const trp_world *world, trp_vec2 point);

/// A point of the scene in the file's own coordinates.
TRP_API trp_vec2 trp_world_to_file(const trp_world *world, trp_vec2 point);

/// The column and row of the map's cell that holds a point of a layer, in any orientation. It may lie outside the map.
/// The grid is that of `trp_world_info.cells`. Zero for a world that has none.
TRP_API trp_point trp_world_to_cell(const trp_world *world, trp_vec2 point);

/// The middle of a cell, in a layer's coordinates. Zero for a world that has no cells.
TRP_API trp_vec2 trp_world_from_cell(const trp_world *world, trp_point cell);

/// Null if no node has that id.
TRP_API const trp_node *trp_world_find(const trp_world *world, const char *id);

/// The hindmost layer of that name in the layout shown. Returns TRP_ERROR_NOT_FOUND if there is none.
TRP_API trp_result trp_world_find_layer(const trp_world *world, const char *name, trp_world_layer *layer);

/// Walks, in file order, the nodes in the layout shown that are of a class, given by name or id, or of one that
/// inherits from it. Classes, templates and tiles, which only define others, are left out. Start with a null
/// `previous`; null comes after the last.
TRP_API const trp_node *trp_world_next_of_class(const trp_world *world, const char *class_name,
                                                const trp_node *previous);

/// The node that an actor, such as a picked one, was made for. Null for a tile and for an actor of the host's.
/// A glyph is known by its label's user_data, for as long as the host leaves that alone.
TRP_API const trp_node *trp_world_node_of(const trp_world *world, trp_actor actor);

/// Null if the node shows no image, or is not in the layout shown.
TRP_API trp_actor trp_node_actor(const trp_node *node);

/// Null if the node shows no text, or is not in the layout shown.
TRP_API trp_label trp_node_label(const trp_node *node);

/// A tile layer's tilemap, by which the host sets its cells. Where tiles are stacked it has several, from 0 at the
/// back. Null past the last, for any other node, and outside the layout shown.
TRP_API trp_tilemap trp_node_tilemap(const trp_node *layer, size_t index);

/// A cell of a map's or a level's layer, by column and row: its frontmost tile, and its value. Empty outside the layer,
/// and for any other node. Outside the layout shown it has only its value.
TRP_API trp_cell trp_node_cell(const trp_node *layer, trp_point cell);

/// Counts from 0, and gives null past the last. The behaviours that a node inherits come first.
TRP_API const trp_node *trp_node_child(const trp_node *node, size_t index);

/// The node's own attribute of that name, else the one that it inherits, else null.
TRP_API const trp_attribute *trp_node_attribute(const trp_node *node, const char *name);

/// That attribute's `number`, or `fallback` if there is no such attribute.
TRP_API double trp_node_number(const trp_node *node, const char *name, double fallback);

/// That attribute's `text`, or `fallback` if there is no such attribute.
TRP_API const char *trp_node_text(const trp_node *node, const char *name, const char *fallback);

/// Walks the node's attributes, its own and then those that it inherits, each name once. Start with a null `previous`;
/// null comes after the last.
TRP_API const trp_attribute *trp_node_next_attribute(const trp_node *node, const trp_attribute *previous);

#ifdef __cplusplus
}
#endif
#endif

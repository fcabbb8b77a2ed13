// Numbers that C and GLSL must agree on. The shaders are built with this file in front, so it holds only macros.
#ifndef TRP_GPU_BITS_H
#define TRP_GPU_BITS_H

// What a batch needs of the shaders. Each set has a variant of its own, which pays for nothing else.
#define TRP_FEATURE_ORDERED 0x001U     // Slots come from the order stream.
#define TRP_FEATURE_TRANSFORMED 0x002U // Rotation or scale.
#define TRP_FEATURE_BOXED 0x004U       // A size or a pivot of the actor's own.
#define TRP_FEATURE_ANIMATED 0x008U
#define TRP_FEATURE_UNEVEN 0x010U   // Clips whose steps differ in length.
#define TRP_FEATURE_RESCALED 0x020U // Frames whose pixels are not world units.
#define TRP_FEATURE_TURNED 0x040U
#define TRP_FEATURE_SMOOTH 0x080U // A filter other than nearest.
#define TRP_FEATURE_MIPMAPPED 0x100U
#define TRP_FEATURE_ADDED 0x200U
#define TRP_FEATURE_PAGES_2 0x400U // At least this many page slots; each implies those before it.
#define TRP_FEATURE_PAGES_4 0x800U
#define TRP_FEATURE_PAGES_8 0x1000U
#define TRP_FEATURE_PAGES_16 0x2000U

#define TRP_FEATURE_LAYERED 0x4000U // Layers with a mapping, opacity or margin of their own.
#define TRP_FEATURE_SNAPPED 0x8000U
#define TRP_FEATURE_TRIMMED 0x10000U // Occlusion has cut hidden texels off the quads.

#define TRP_FEATURE_INDEXED 0x20000U // A backend puts it in place of the PAGES bits, if it can index samplers.

#define TRP_FEATURE_FOREIGN 0x40000U  // A host's texture that is not stored as a page is.
#define TRP_FEATURE_EFFECT 0x80000U   // The shaders are compiled with EFFECT defined, and the effect's text after them.
#define TRP_FEATURE_LINEAR 0x100000U  // The target holds linear light. A backend adds it; either variant takes it.
#define TRP_FEATURE_COARSE 0x200000U  // The rasteriser has fewer than TRP_FINE_SUBPIXEL_BITS.
#define TRP_FEATURE_GENERAL 0x400000U // The vertex shader takes its features from the constants.
#define TRP_FEATURE_ROUNDED 0x800000U // Opaque colours are rounded to whole levels. A backend adds it to every variant.

#define TRP_FEATURE_MOVING 0x1000000U   // Velocities, spins and tweens.
#define TRP_FEATURE_ATTACHED 0x2000000U // Parents.
#define TRP_FEATURE_PARTICLES 0x4000000U

#define TRP_FEATURE_EXTRAS 0x8000000U // Some actor has a shape, a clipping or parameters.
#define TRP_FEATURE_SHAPED 0x10000000U
#define TRP_FEATURE_LINES 0x20000000U   // Lines, polylines and polygons. It implies the one before.
#define TRP_FEATURE_CLIPPED 0x40000000U // Clip rectangles that are upright on the screen.
#define TRP_FEATURE_MASKED 0x80000000U  // Masks, and other clip rectangles. It implies the one before.

#define TRP_FEATURES_PAGES 0x3c00U

// With any of these the shaders are compiled with TRP_CUT defined.
#define TRP_FEATURES_CUT 0xf8000000U

// With any of these the vertex shader is compiled with POSED defined.
#define TRP_FEATURES_POSED 0x7000000U

// The general variant, which can draw any batch that is neither posed nor cut, and with those features any at all. Its
// fragment shader has each feature that sprites can do without.
#define TRP_FEATURES_GENERAL 0x443fc0U

// The features that need more varyings. With any of them the shaders are compiled with RICH defined.
#define TRP_FEATURES_RICH 0xf80e3fc0U

// trp_gpu_look.flags
#define TRP_LOOK_LINEAR 0x01U
#define TRP_LOOK_PIXEL_ART 0x02U
#define TRP_LOOK_ADDITIVE 0x04U
#define TRP_LOOK_STRETCH 0x08U
#define TRP_LOOK_CONTAIN 0x10U
#define TRP_LOOK_PIVOT 0x20U
#define TRP_LOOK_UNEVEN 0x40U
#define TRP_LOOK_POSED 0x80U // Its link counts, and its element of the basis stream is a trp_gpu_shape.
#define TRP_LOOK_SMOOTH (TRP_LOOK_LINEAR | TRP_LOOK_PIXEL_ART)
#define TRP_LOOK_SIZED (TRP_LOOK_STRETCH | TRP_LOOK_CONTAIN)
#define TRP_LOOK_BOXED (TRP_LOOK_SIZED | TRP_LOOK_PIVOT)

// A place in the order stream that draws nothing.
#define TRP_GAP 0xffffffffU

// Any other entry there with this bit is a particle: below it are its lot's texel, and its number in the lot.
#define TRP_PARTICLE 0x80000000U
#define TRP_LOT_BITS 10

// One with this bit, and not that one, is a piece of a shape that has several: below it is the piece's texel.
#define TRP_PIECE 0x40000000U

// trp_gpu_piece.kind
#define TRP_PIECE_BOX 0U
#define TRP_PIECE_SEGMENT 1U
#define TRP_PIECE_TRIANGLE 2U
#define TRP_PIECE_FRINGE 3U // The pixel across a polygon's edge, over which it fades out.
#define TRP_PIECE_KIND 0x03U
#define TRP_PIECE_HARD 0x04U
#define TRP_PIECE_FOLLOWS 0x08U      // Another segment comes before it,
#define TRP_PIECE_LEADS 0x10U        // or after it.
#define TRP_PIECE_SQUARE_START 0x20U // With FOLLOWS, it is the segment before it that starts squarely.
#define TRP_PIECE_SQUARE_END 0x40U   // Likewise with LEADS.

// trp_gpu_mask.mode. Its first byte also has the frame's turn and TRP_FOREIGN_* bits. The third has its TRP_LOOK_SMOOTH
// bits or TRP_PIECE_HARD, and above them its top mip level.
#define TRP_MASK_FRAME 0x04U
#define TRP_MASK_SHAPE 0x08U

#define TRP_CLIPPING_TEXELS 10

// trp_gpu_link.follows, as in trp_follow
#define TRP_LINK_ROTATION 0x01U
#define TRP_LINK_SCALE 0x02U
#define TRP_LINK_FLIP 0x04U
#define TRP_LINK_TINT 0x08U
#define TRP_LINK_OPACITY 0x10U
#define TRP_LINK_TRANSFORM 0x07U

// trp_gpu_motion.mode. The first six kinds are those of trp_tweened.
#define TRP_MOTION_POSITION 0U
#define TRP_MOTION_ROTATION 1U
#define TRP_MOTION_SCALE 2U
#define TRP_MOTION_TINT 3U
#define TRP_MOTION_ADDED 4U
#define TRP_MOTION_OPACITY 5U
#define TRP_MOTION_TRAVEL 6U
#define TRP_MOTION_SPIN 7U
#define TRP_MOTION_KIND 0x07U
#define TRP_MOTION_REPEATS 0x08U
#define TRP_MOTION_RETURNS 0x10U
#define TRP_MOTION_EASE_SHIFT 5

// The curves of trp_ease, which has three forms of each after the linear one.
#define TRP_CURVE_QUART 2U
#define TRP_CURVE_QUINT 3U
#define TRP_CURVE_SINE 4U
#define TRP_CURVE_CIRC 6U
#define TRP_CURVE_BACK 7U
#define TRP_CURVE_ELASTIC 8U
#define TRP_CURVE_BOUNCE 9U

// trp_gpu_wave.flags
#define TRP_WAVE_ROUND 0x01U
#define TRP_WAVE_HOLLOW 0x02U
#define TRP_WAVE_FACES 0x04U
#define TRP_WAVE_FITS 0x08U
#define TRP_WAVE_ONCE 0x10U   // The clip holds its last frame.
#define TRP_WAVE_TRACES 0x20U // The emitter moves by itself, and a particle starts from where it was at the birth.

// The steps of sort.comp. Each pass of the radix sort is a count, a scan and a scatter.
#define TRP_SORT_KEYS 1U
#define TRP_SORT_COUNT 2U
#define TRP_SORT_SCAN 3U
#define TRP_SORT_SCATTER 4U
#define TRP_SORT_FINISH 5U

#define TRP_SORT_THREADS 128U // In a workgroup: the most that every device allows.
#define TRP_SORT_TILE 2048U   // Items that one workgroup counts or scatters.
#define TRP_SORT_DIGITS 256U
#define TRP_SORT_HEADER 4U     // Words at the start of the scratch stream.
#define TRP_SORT_DRAW_WORDS 8U // Room for the arguments of one indirect draw.

// trp_gpu_look.steps_and_layer
#define TRP_STEP_BITS 20
#define TRP_STEP_MASK 0xfffffU

// trp_gpu_frame.spare: the sides on which the visible texels have a transparent neighbour inside the frame.
#define TRP_SPARE_LEFT 0x1U
#define TRP_SPARE_TOP 0x2U
#define TRP_SPARE_RIGHT 0x4U
#define TRP_SPARE_BOTTOM 0x8U

// Above those: how a host's texture differs from a page.
#define TRP_FOREIGN_FLIPPED 0x10U
#define TRP_FOREIGN_STRAIGHT 0x20U
#define TRP_FOREIGN_LINEAR 0x40U

// Under the nearest filter, a straight edge moves to the middle of a cell of this many per pixel.
#define TRP_SUBPIXELS 32

// A slanted one moves left by this many pixels, which takes a diagonal off the pixel centres that it runs through.
#define TRP_SLANT_NUDGE 0.00390625F

// A corner that is less than this many pixels past a tie counts as on it. Scenes put corners exactly on ties, and a
// device's last bit must not decide those. It is several times that error, and no round number.
#define TRP_TIE_SLACK 0.0019F

// At some scales a texel's edge still falls on a pixel's centre, so texels are read this many pixels right of it and
// below it.
#define TRP_TEXEL_SLACK 0.00017F

// A sprite that leans by less than this is upright, as when its rotation and the camera's cancel out.
#define TRP_UPRIGHT_SLOPE 1e-5F

// Vulkan and OpenGL promise 4 sub-pixel bits, and most devices have 8.
#define TRP_COARSE_SUBPIXELS 16
#define TRP_FINE_SUBPIXEL_BITS 8

#endif

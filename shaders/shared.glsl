// What the two stages share. Interpolation bounds the fill rate, so a variant passes only what
// its sprites use. The switches are defined in src/gpu/variant.rs.

// Drivers really compute mediump in 16 bits, which cannot address a large page, and which
// llvmpipe does at half the speed.
precision highp float;
precision highp sampler2D;

varying vec2 v_uv;

#if TINTED && (PLAIN || INDEXED)
varying vec4 v_tint; // premultiplied
#elif TINTED
varying float v_tint; // a mask has only opacity
#endif

#if MASK
// Three bytes of the form RRRGGGBB, as columns of RRR, RRRGGG and RRRGGGBB.
mat3 split_332(vec3 codes) {
    return mat3(floor(codes * (1.0 / 32.0) + 1.0 / 64.0), floor(codes * 0.25 + 0.125), codes);
}
#endif
// Three codes are cheaper to pass than nine channels, but cannot blend between corners.
#if MASK && MERGED
varying mat3 v_mask;
#elif MASK
varying vec3 v_codes;
#endif

#if INDEXED
varying vec2 v_palette; // where entry 0 is; negative for a sprite that has none
#endif

#if FLASHED
varying vec4 v_flash; // colour times amount, and what remains of the sprite
#endif

#if PAGES > 1
varying float v_slot;
#endif

#if EFFECT
varying vec4 v_frame; // where in the frame from 0 to 1, and the frame's size on its page
varying vec4 v_size;  // the frame's in texels, and where on the surface in pixels
varying float v_param;
#endif

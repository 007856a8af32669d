// What the two stages share. Interpolation bounds the fill rate, so a variant passes only what its
// sprites use. src/gpu/variant.rs defines the switches. Every function's name starts with pb_, so
// that an effect is free to use any other.

// Where to sample. With MAGNIFIED it is in texels within the frame. With TWO_WAY, x is negated in
// the blended half, which saves passing that on its own.
varying vec2 v_uv;

#if MAGNIFIED || EFFECT
varying vec4 v_cell; // the frame's corner on its page, and the size of a texel there
#endif

#if TINTED
varying vec4 v_tint; // premultiplied
#elif FADED
varying float v_tint;
#endif

#if MASK
// Three bytes of the form RRRGGGBB, as columns of RRR, RRRGGG and RRRGGGBB.
mat3 pb_split_332(vec3 codes) {
    return mat3(floor(codes * (1.0 / 32.0) + 1.0 / 64.0), floor(codes * 0.25 + 0.125), codes);
}
#endif
// Three codes are cheaper to pass than nine channels, but cannot blend between a quad's corners.
#if MASKED_QUAD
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
varying vec3 v_frame; // where in the frame from 0 to 1, and the sprite's parameter
varying vec4 v_size;  // the frame's in texels, and where on the surface in pixels
#endif

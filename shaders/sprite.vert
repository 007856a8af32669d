// Places a corner, and hands on what the fragment shader needs to colour it.

uniform vec4 u_clip;  // pixels to clip space: scale, offset
uniform vec2 u_depth; // rank to depth: scale, offset
uniform float u_opacity;
uniform float u_palette_step;
uniform vec3 u_pages[PAGES]; // the size of a texel, the page's number

void pb_pass_place(Corner corner, Place place) {
    float depth = 0.0;
#if DEPTH
    depth = corner.rank * u_depth.x + u_depth.y;
#endif
    gl_Position = vec4(place.pixel * u_clip.xy + u_clip.zw, depth, 1.0);

    vec2 texel_size = u_pages[0].xy;
#if PAGES > 1
    v_slot = 0.0;
    for (int slot = 1; slot < PAGES; slot++) {
        if (u_pages[slot].z == corner.page) {
            texel_size = u_pages[slot].xy;
            v_slot = float(slot);
        }
    }
#endif
#if MAGNIFIED
    v_uv = place.texel;
#else
    v_uv = (corner.texel + place.texel) * texel_size;
#endif
#if TWO_WAY
    if (corner.blended) v_uv.x = -v_uv.x;
#endif
#if MAGNIFIED || EFFECT
    v_cell = vec4(corner.texel * texel_size, texel_size);
#endif
#if EFFECT
    v_frame = vec3(corner.side, a_turn.y / 65535.0);
    v_size = vec4(corner.size, place.pixel);
#endif
}

void pb_pass_colors(Corner corner) {
#if MASK && (PLAIN || INDEXED)
    bool masked = corner.row == 1.0;
#else
    const bool masked = MASK == 1;
#endif
#if MASK
    // Among masks, other sprites get pure red, green and blue, which change nothing.
    vec3 codes = masked ? corner.color.rgb : vec3(224.0, 28.0, 3.0);
#if MASKED_QUAD
    v_mask = pb_split_332(codes);
#else
    v_codes = codes;
#endif
#endif

    float opacity = corner.color.a / 255.0 * u_opacity;
#if TINTED
    v_tint = vec4(masked ? vec3(1.0) : corner.color.rgb / 255.0, 1.0) * opacity;
#elif FADED
    v_tint = opacity;
#endif

#if INDEXED
    // Eight palettes lie side by side in each line of a texture 2048 wide.
    float line = floor(corner.row / 8.0);
    v_palette = vec2(corner.row / 8.0 - line + 0.5 / 2048.0, (line + 0.5) * u_palette_step);
#if PLAIN || MASK
    if (corner.row < 2.0) v_palette.x = -1.0;
#endif
#endif

#if FLASHED
    vec4 flash = a_flash / 255.0;
    v_flash = vec4(flash.rgb * flash.a, 1.0 - flash.a);
#endif
}

void main() {
    Corner corner = pb_read_corner();
    pb_pass_place(corner, pb_place(corner));
    pb_pass_colors(corner);
}

// Places a corner from either layout, and decodes its colours.

#if FLASHED
attribute vec4 a_flash;
#endif
#if DEPTH
attribute float a_rank; // the sprite's number in the buffer
uniform vec2 u_depth;   // rank to depth: scale, offset
#endif

uniform vec4 u_axes;   // units to pixels: the x axis, the y axis
uniform vec2 u_origin; // in pixels
uniform float u_zoom;  // pixels a unit, or 0 where the view is rotated and nothing can snap
uniform vec4 u_clip;   // pixels to clip space: scale, offset
uniform float u_opacity;
uniform float u_palette_step;
uniform vec3 u_pages[PAGES]; // the size of a texel, the page's number

void place(Corner corner) {
    vec2 pixel = corner.position.x * u_axes.xy + corner.position.y * u_axes.zw + u_origin;
    float magnification = corner.upright * u_zoom;
    if (magnification > 0.0) {
        // On whole pixels, texels are all one size and neighbours meet exactly. The threshold
        // sits off the half, where positions often fall and rounding errors would decide.
        pixel = floor(pixel + 0.5039);
    }
    float depth = 0.0;
#if DEPTH
    depth = a_rank * u_depth.x + u_depth.y;
#endif
    gl_Position = vec4(pixel * u_clip.xy + u_clip.zw, depth, 1.0);

    // A snapped sprite's pixels lie well inside its frame, and a nudge settles those that fall
    // between two texels. Any other is inset, as GPUs address only 256ths of a texel.
    bool inside = magnification > 0.0 && magnification <= 64.0;
    vec2 texel = corner.texel + (inside ? vec2(1.0 / 512.0) : (1.0 - 2.0 * corner.side) / 256.0);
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
    v_uv = texel * texel_size;
#if EFFECT
    v_frame = vec4(corner.side, corner.size * texel_size);
    v_size = vec4(corner.size, pixel);
    v_param = corner.param / 65535.0;
#endif
}

void paint(Corner corner) {
#if MASK && (PLAIN || INDEXED)
    bool masked = corner.row == 1.0;
#else
    const bool masked = MASK == 1;
#endif
#if MASK
    // Among masks, other sprites get pure red, green and blue, which change nothing.
    vec3 codes = masked ? corner.color.rgb : vec3(224.0, 28.0, 3.0);
#if MERGED
    v_mask = split_332(codes);
#else
    v_codes = codes;
#endif
#endif

    float opacity = corner.color.a / 255.0 * u_opacity;
#if TINTED && (PLAIN || INDEXED)
    v_tint = vec4(masked ? vec3(1.0) : corner.color.rgb / 255.0, 1.0) * opacity;
#elif TINTED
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
    Corner corner = read_corner();
    place(corner);
    paint(corner);
}

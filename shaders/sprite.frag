// Colours a pixel: sample, palette or mask, effect, tint, flash. All colour here is premultiplied.

uniform sampler2D u_page0, u_page1, u_page2, u_page3, u_page4, u_page5, u_page6, u_page7;
uniform sampler2D u_palettes;

// This GLSL cannot index samplers.
vec4 pb_sample_page(vec2 uv) {
#if PAGES > 4
    if (v_slot > 6.5) return texture2D(u_page7, uv);
    if (v_slot > 5.5) return texture2D(u_page6, uv);
    if (v_slot > 4.5) return texture2D(u_page5, uv);
    if (v_slot > 3.5) return texture2D(u_page4, uv);
#endif
#if PAGES > 2
    if (v_slot > 2.5) return texture2D(u_page3, uv);
    if (v_slot > 1.5) return texture2D(u_page2, uv);
#endif
#if PAGES > 1
    if (v_slot > 0.5) return texture2D(u_page1, uv);
#endif
    return texture2D(u_page0, uv);
}

#if INDEXED
// The index is in R. A is 0 where the art is transparent, so that no palette can fill that in, and
// holds the alpha of art whose palette leaves that out.
vec4 pb_look_up(vec4 texel) {
    return texture2D(u_palettes, v_palette + vec2(texel.r * (255.0 / 2048.0), 0.0)) * texel.a;
}
#endif

#if MASK
// The sum of each mask times its colour. Summing first leaves one colour to finish decoding.
vec3 pb_paint_masks(vec3 masks) {
#if MASKED_QUAD
    vec3 sum = masks * v_mask;
#else
    vec3 sum = masks * pb_split_332(v_codes);
#endif
    return (sum - vec3(0.0, 8.0, 4.0) * sum.xxy) * vec3(1.0 / 7.0, 1.0 / 7.0, 1.0 / 3.0);
}
#endif

vec4 pb_resolve(vec2 uv) {
    vec4 color = pb_sample_page(uv);
#if INDEXED && (PLAIN || MASK)
    if (v_palette.x >= 0.0) color = pb_look_up(color);
#elif INDEXED
    color = pb_look_up(color);
#endif
    // Only opaque texels may write their depth from front to back. The test comes before the
    // masks, which llvmpipe then skips.
#if TWO_WAY
    if (color.a < 0.998 && v_uv.x > 0.0) discard;
#elif DEPTH
    if (color.a < 0.998) discard;
#endif
#if MASK
    color.rgb = min(pb_paint_masks(color.rgb), color.a);
#endif
    return color;
}

#if MAGNIFIED || EFFECT
// Aiming at a texel's centre leaves no doubt which one is read.
vec2 pb_center_of(vec2 texel) {
    return v_cell.xy + (floor(texel) + 0.5) * v_cell.zw;
}
#endif

#if EFFECT
// What an effect sees. Its colours have straight alpha. Its own source follows this file.
uniform float u_time;
struct Fragment { vec2 uv; vec2 size; vec2 pixel; float param; float time; };
vec4 effect(vec4 color, Fragment at);

vec4 pb_straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

vec4 color_at(vec2 uv) {
    if (min(uv.x, uv.y) < 0.0 || max(uv.x, uv.y) >= 1.0) return vec4(0.0);
    return pb_straight(pb_resolve(pb_center_of(uv * v_size.xy)));
}
#endif

void main() {
    vec2 uv = v_uv;
#if TWO_WAY
    uv.x = abs(uv.x);
#endif
#if MAGNIFIED
    uv = pb_center_of(uv);
#endif
    vec4 color = pb_resolve(uv);
#if EFFECT
    Fragment at = Fragment(v_frame.xy, v_size.xy, v_size.zw, v_frame.z, u_time);
    color = clamp(effect(pb_straight(color), at), 0.0, 1.0);
    color.rgb *= color.a;
#endif
#if TINTED || FADED
    color *= v_tint;
#endif
#if FLASHED
    color.rgb = color.rgb * v_flash.a + v_flash.rgb * color.a;
#endif

    gl_FragColor = color;
}

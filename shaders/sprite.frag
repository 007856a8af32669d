// Colours a pixel: sample, palette or mask, effect, tint, flash. All colour here is premultiplied.

uniform sampler2D u_page0, u_page1, u_page2, u_page3, u_page4, u_page5, u_page6, u_page7;
uniform sampler2D u_palettes;

// This GLSL cannot index samplers.
vec4 sample_page(vec2 uv) {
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
// The index is in R. A is 0 where the art is transparent, so that no palette can fill that in.
vec4 look_up(vec4 texel) {
    return texture2D(u_palettes, v_palette + vec2(texel.r * (255.0 / 2048.0), 0.0)) * texel.a;
}
#endif

#if MASK
// The sum of each mask times its colour. Summing first leaves one colour to finish decoding.
vec3 paint_masks(vec3 masks) {
#if MERGED
    vec3 sum = masks * v_mask;
#else
    vec3 sum = masks * split_332(v_codes);
#endif
    return (sum - vec3(0.0, 8.0, 4.0) * sum.xxy) * vec3(1.0 / 7.0, 1.0 / 7.0, 1.0 / 3.0);
}
#endif

vec4 resolve(vec2 uv) {
    vec4 color = sample_page(uv);
#if INDEXED && (PLAIN || MASK)
    if (v_palette.x >= 0.0) color = look_up(color);
#elif INDEXED
    color = look_up(color);
#endif
#if DEPTH
    // Before the masks, which llvmpipe then skips.
    if (color.a < 0.5) discard;
#endif
#if MASK
    color.rgb = min(paint_masks(color.rgb), color.a);
#endif
    return color;
}

#if EFFECT
// What an effect sees. Its colours have straight alpha. Its own source follows this file.
uniform float u_time;
struct Fragment { vec2 uv; vec2 size; vec2 pixel; float param; float time; };
vec4 effect(vec4 color, Fragment at);

vec4 straight(vec4 color) {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

vec4 color_at(vec2 uv) {
    if (min(uv.x, uv.y) < 0.0 || max(uv.x, uv.y) >= 1.0) return vec4(0.0);
    // Aiming at a texel's centre keeps the neighbouring frame out.
    vec2 center = (floor(uv * v_size.xy) + 0.5) / v_size.xy;
    return straight(resolve(v_uv + (center - v_frame.xy) * v_frame.zw));
}
#endif

void main() {
    vec4 color = resolve(v_uv);
#if EFFECT
    Fragment at = Fragment(v_frame.xy, v_size.xy, v_size.zw, v_param, u_time);
    color = clamp(effect(straight(color), at), 0.0, 1.0);
    color.rgb *= color.a;
#endif
#if TINTED
    color *= v_tint;
#endif
#if FLASHED
    color.rgb = color.rgb * v_flash.a + v_flash.rgb * color.a;
#endif

    gl_FragColor = color;
}

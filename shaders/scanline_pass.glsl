// The effect behind Material::scanline_pass. It follows nearest.glsl.

uniform sampler2D u_rows; // for each line, where entry 0 of its palette is
uniform vec4 u_pass;      // the size of a texel in u_rows, the last line there, and its width

vec4 effect(vec4 color, Fragment at) {
    float line = clamp(floor(at.uv.y * at.size.y), 0.0, min(u_pass.z, at.size.y - 1.0));
    vec2 texel = vec2(mod(line, u_pass.w), floor(line / u_pass.w));
    return pb_recolor(color, texture2D(u_rows, (texel + 0.5) * u_pass.xy).xy);
}

// The effect behind Material::palette_pass. It follows nearest.glsl.

uniform vec4 u_pass; // where entry 0 of the palette to show is

vec4 effect(vec4 color, Fragment at) {
    return pb_recolor(color, u_pass.xy);
}

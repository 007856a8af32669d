// Burns a sprite away, texel by texel, as its parameter goes from 0 to 1.
vec4 effect(vec4 color, Fragment at) {
    vec2 texel = floor(at.uv * at.size);
    float order = mod(texel.x * texel.x * 7.0 + texel.y * 13.0 + texel.x * texel.y * 3.0 + 0.5, 32.0) / 32.0;
    if (order < at.param) return vec4(0.0);
    return order < at.param * 1.3 ? vec4(1.0, 0.6, 0.2, color.a) : color;
}

// Each line of texels slides by its own amount, as on consoles that scrolled between scan lines.
#include <math>

vec4 effect(vec4 color, Fragment at) {
    float line = floor(at.uv.y * at.size.y);
    float shift = 6.0 * at.param * fast_sin_any(0.35 * line + 3.0 * at.time) / at.size.x;
    return color_at(vec2(fract(at.uv.x + shift), at.uv.y));
}

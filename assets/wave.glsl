// A flag in the wind: each column rises and falls, by as much as the sprite's parameter says.
#include <math>

vec4 effect(vec4 color, Fragment at) {
    return color_at(at.uv + vec2(0.0, 0.04 * at.param * fast_sin_any(6.0 * at.uv.x + 4.0 * at.time)));
}

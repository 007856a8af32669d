// Folds one axis into 32 parts: R is each part's sum, and G its maximum. A parameter of 0 folds the
// counts downwards, which keeps neighbouring pixels' reads together; 1 then folds that across.
// The source fills its page, so it is read directly.
vec4 effect(vec4 color, Fragment at) {
    vec2 axis = vec2(at.param, 1.0 - at.param);
    float extent = dot(at.size, axis), part = floor(dot(at.pixel, axis));
    float start = floor(part * extent / 32.0), count = floor((part + 1.0) * extent / 32.0) - start;
    vec2 stride = axis / extent, first = at.uv * (1.0 - axis) + (start + 0.5) * stride;
    vec2 total = vec2(0.0);
    // Four at a time, so that their reads overlap.
    for (float i = 0.0; i < 512.0; i += 4.0) {
        if (i >= count) break;
        for (float j = 0.0; j < 4.0; j++) {
            vec2 texel = texture2D(u_page0, first + (i + j) * stride).rg * step(i + j + 0.5, count);
            total = vec2(total.x + texel.x, max(total.y, dot(texel, axis.yx)));
        }
    }
    return vec4(total, 0.0, 1.0);
}

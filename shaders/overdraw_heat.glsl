// Black for no layers, then blue, green, yellow, red and white at 1, 2, 4, 8 and 16.
// With a parameter, it paints the legend: one of those, whatever is there.
vec4 effect(vec4 color, Fragment at) {
    float layers = color.r * 1073741824.0;
    float level = at.param > 0.0 ? at.param * 5.0 : layers < 1.0 ? layers : 1.0 + log2(layers);
    vec3 heat = vec3(0.1, 0.2, 0.7) * min(level, 1.0);
    heat = mix(heat, vec3(0.1, 0.7, 0.3), clamp(level - 1.0, 0.0, 1.0));
    heat = mix(heat, vec3(1.0, 0.9, 0.2), clamp(level - 2.0, 0.0, 1.0));
    heat = mix(heat, vec3(0.9, 0.1, 0.1), clamp(level - 3.0, 0.0, 1.0));
    return vec4(mix(heat, vec3(1.0), clamp(level - 4.0, 0.0, 1.0)), 1.0);
}

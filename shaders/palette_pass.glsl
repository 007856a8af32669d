// The effect behind Material::palette_pass: the nearest entry of one palette, shown from another.

uniform vec4 u_rows;   // where entry 0 of each is
uniform float u_count; // how many entries the first has

vec4 entry(vec2 row, float index) {
    return pb_straight(texture2D(u_palettes, row + vec2(index / 2048.0, 0.0)));
}

vec4 effect(vec4 color, Fragment at) {
    float least = 1e9, nearest = 0.0;
    for (float index = 0.0; index < 256.0; index++) {
        if (index >= u_count) break;
        vec4 candidate = entry(u_rows.xy, index);
        vec3 gap = candidate.rgb - color.rgb;
        float cost = dot(gap * gap, vec3(3.0, 4.0, 2.0));
        if (candidate.a > 0.0 && cost < least) {
            least = cost;
            nearest = index;
        }
    }
    return entry(u_rows.zw, nearest) * vec4(1.0, 1.0, 1.0, color.a);
}

// Finds a colour's nearest entry in a palette, in the table that src/color/nearest.rs makes.

uniform sampler2D u_nearest;

// Reads the texel that is `along` one of the runs of 64 that lie eight to a line.
vec4 pb_read_nearest(float run, float along, float lines_per_run, float line) {
    float shelf = floor(run / 8.0);
    vec2 texel = vec2(along + 64.0 * run - 512.0 * shelf, line + lines_per_run * shelf);
    return texture2D(u_nearest, (texel + 0.5) / vec2(512.0, 544.0));
}

// The entry's index, divided by 255.
float pb_nearest(vec3 color) {
    vec3 bytes = min(color, 1.0) * 255.0 + 0.5;
    vec3 cell = floor(bytes / 4.0);
    vec4 found = pb_read_nearest(cell.b, cell.r, 64.0, cell.g);
    if (found.g > 0.5) {
        float within = dot(floor(bytes) - 4.0 * cell, vec3(1.0, 4.0, 16.0));
        found = pb_read_nearest(floor(found.r * 255.0 + 0.5), within, 1.0, 512.0);
    }
    return found.r;
}

// What stands for `color` in the live palette whose entry 0 is at `origin`.
vec4 pb_recolor(vec4 color, vec2 origin) {
    vec2 entry = origin + vec2(pb_nearest(color.rgb) * (255.0 / 2048.0), 0.0);
    return pb_straight(texture2D(u_palettes, entry)) * vec4(1.0, 1.0, 1.0, color.a);
}

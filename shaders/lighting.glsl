// The effect behind Frame::with_lighting. It follows nearest.glsl.

uniform sampler2D u_rows;   // a line for each level from the brightest down, 256 entries wide
uniform sampler2D u_lights;
uniform float u_count;      // how many levels there are
uniform vec4 u_pass;        // the dither's origin in pixels, its cells to a pixel, and its amount

// 0 2
// 3 1
float pb_bayer_2x2(vec2 cell) {
    return 4.0 * fract(0.5 * cell.x + 0.75 * mod(cell.y, 2.0));
}

vec4 effect(vec4 color, Fragment at) {
    vec2 cell = floor((at.pixel - u_pass.xy) * u_pass.z);
    float rank = 4.0 * pb_bayer_2x2(cell) + pb_bayer_2x2(floor(cell / 2.0));
    float threshold = 0.5 + (rank - 7.5) / 16.0 * u_pass.w;

    vec3 light = texture2D(u_lights, at.uv).rgb;
    float level = floor(max(light.r, max(light.g, light.b)) * (u_count - 1.0) + threshold);
    vec2 entry = vec2((pb_nearest(color.rgb) * 255.0 + 0.5) / 256.0, 1.0 - (level + 0.5) / u_count);
    return pb_straight(texture2D(u_rows, entry)) * vec4(1.0, 1.0, 1.0, color.a);
}

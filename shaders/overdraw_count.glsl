// Added into a float target. An effect's output ends at 1, so one layer is 2^-30, which is exact.
uniform float u_count;

vec4 effect(vec4 color, Fragment at) {
    return vec4(u_count / 1073741824.0, 0.0, 0.0, 1.0);
}

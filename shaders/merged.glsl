// Four vertices a sprite, as src/batch/pack.rs writes them.

attribute vec2 a_position;
attribute vec4 a_color;
attribute vec2 a_texel; // twice the texel, plus the side
#if DETAIL >= 2
attribute vec4 a_source; // page, palette row, upright scale, parameter
attribute vec2 a_size;
#endif

Corner read_corner() {
    Corner corner;
    corner.position = a_position;
    corner.texel = floor(a_texel * 0.5);
    corner.side = a_texel - 2.0 * corner.texel;
    corner.color = a_color;
#if DETAIL >= 2
    vec3 source = a_source.xyz;
    corner.param = a_source.w;
    corner.size = a_size;
#else
    vec3 source = vec3(0.0);
#endif
    corner.page = source.x;
    corner.row = source.y;
    corner.upright = source.z;
    return corner;
}

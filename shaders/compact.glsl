// One instanced record a sprite, as src/batch/pack.rs writes it.

attribute vec2 a_side;
attribute vec2 a_position;
attribute vec4 a_color;
attribute vec4 a_ids; // 17 bits of frame, then 15 of palette row
#if DETAIL >= 1
attribute vec2 a_scale;
#endif
#if DETAIL >= 2
attribute vec2 a_turn; // 65536ths of a turn, the parameter
#endif

// Two texels a frame, for its colours and its indices: x + 16384 * page, y, width, height.
uniform sampler2D u_frames;
uniform vec2 u_frame_step;

Corner read_corner() {
    Corner corner;
    float row_low = floor(a_ids.z * 0.5);
    corner.row = row_low + 128.0 * a_ids.w;
    vec2 entry = vec2(2.0 * a_ids.x + step(1.5, corner.row), a_ids.y + 256.0 * a_ids.z - 512.0 * row_low);
    vec4 frame = texture2D(u_frames, (entry + 0.5) * u_frame_step);
    corner.page = floor(frame.x / 16384.0);
    corner.side = a_side;
    corner.texel = vec2(frame.x - 16384.0 * corner.page, frame.y) + a_side * frame.zw;
    corner.size = frame.zw;
    corner.color = a_color;

    vec2 offset = (a_side - 0.5) * frame.zw;
    corner.upright = 1.0;
#if DETAIL >= 1
    offset *= a_scale;
    corner.upright = ceil(max(abs(a_scale.x), abs(a_scale.y)));
#endif
#if DETAIL >= 2
    corner.param = a_turn.y;
    // sin and cos are most accurate around zero.
    float angle = (a_turn.x - 32768.0) * (6.283185307 / 65536.0);
    vec2 direction = -vec2(cos(angle), sin(angle));
    if (fract(a_turn.x / 16384.0) == 0.0) {
        direction = floor(direction + 0.5);
    } else {
        corner.upright = 0.0;
    }
    offset = offset.x * direction + offset.y * vec2(-direction.y, direction.x);
#endif
    corner.position = a_position + offset;
    return corner;
}

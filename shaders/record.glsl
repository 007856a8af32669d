// Reads one corner of one item. src/plan/format.rs describes the attributes.

// Three texels a frame. The first two place its colours and its indices, as x + 16384 * page, y,
// width and height. The third is its visible part, from 0 to 1.
uniform sampler2D u_frames;
uniform vec2 u_frame_step;

struct Corner {
    vec2 side;     // 0 or 1 on each axis: which corner of the frame
    bool quad;
    vec2 position; // a sprite's centre, or a quad's corner
    vec4 color;    // bytes: a tint, or three 3:3:2 colours; then opacity
    float row;     // 0 for a tint, 1 for a mask, or else the palette's row
    float page;
    vec2 texel;    // the frame's top left on that page
    vec2 size;     // the frame's, in texels
    vec4 visible;
    float rank;    // grows or shrinks along the paint order
    int view;
    bool blended;
};

float pb_number(vec3 bytes) {
    return dot(bytes, vec3(1.0, 256.0, 65536.0));
}

Corner pb_read_corner() {
    Corner corner;
    // The corners go clockwise from the top left.
    float turn = fract(a_vertex.x * 0.25) * 4.0;
    corner.side = vec2(step(abs(turn - 1.5), 1.0), step(1.5, turn));

#if TAGGED
    float flags = floor(a_tag.w * 0.125);
    corner.view = int(a_tag.w - 8.0 * flags);
    corner.blended = fract(flags * 0.5) > 0.0;
    corner.quad = QUAD == 1 && flags > 1.5;
    corner.rank = pb_number(a_tag.xyz);
#else
    corner.view = 0;
    corner.blended = false;
    corner.quad = QUAD == 1;
#if MERGED
    corner.rank = floor(a_vertex.x * 0.25) + 64.0 * pb_number(a_vertex.yzw);
#else
    corner.rank = pb_number(a_instance.xyz);
#endif
#endif

    corner.position = a_position;
    corner.color = a_color;
#if QUAD && !MERGED
    if (corner.quad && turn > 0.5) {
        corner.position = turn < 1.5 ? a_position1 : turn < 2.5 ? a_position2 : a_position3;
        corner.color = turn < 1.5 ? a_color1 : turn < 2.5 ? a_color2 : a_color3;
    }
#endif

    float row_low = floor(a_ids.z * 0.5);
    corner.row = row_low + 128.0 * a_ids.w;
    vec2 entry = vec2(3.0 * a_ids.x, a_ids.y + 256.0 * a_ids.z - 512.0 * row_low) + 0.5;
    vec4 frame = texture2D(u_frames, (entry + vec2(step(1.5, corner.row), 0.0)) * u_frame_step);
    corner.page = floor(frame.x / 16384.0);
    corner.texel = vec2(frame.x - 16384.0 * corner.page, frame.y);
    corner.size = frame.zw;
#if TRIMMED
    corner.visible = texture2D(u_frames, (entry + vec2(2.0, 0.0)) * u_frame_step);
#else
    corner.visible = vec4(0.0, 0.0, 1.0, 1.0);
#endif
    return corner;
}

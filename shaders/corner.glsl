// One corner of a sprite. compact.glsl and merged.glsl each read one from their layout.
struct Corner {
    vec2 position;
    vec2 side;     // 0 or 1: which corner of the frame
    vec2 texel;
    vec2 size;     // the frame's, in texels
    float param;   // 0 to 65535
    float page;
    float row;     // 0 for a tint, 1 for a mask, or else the palette's row
    vec4 color;    // bytes: a tint, or three 3:3:2 colours; then opacity
    float upright; // the scale if it is not rotated between quarter turns, or else 0
};

// Finds the pixel that a corner goes to, and the texel that it shows. There are three cases: a
// sprite that snaps to pixels, a slanted one, and a quad. src/plan/occlusion must agree with this.

uniform vec4 u_axes[VIEWS];    // units to pixels: the x axis, the y axis
uniform vec4 u_origins[VIEWS]; // the view's anchor in units, and its pixel

struct Place {
    vec2 pixel;
    vec2 texel; // within the frame
};

// GPUs address 256ths of a texel, and most place corners to 256ths of a pixel.
const float PB_FINE = 1.0 / 256.0;

mat2 pb_axes;
vec2 pb_origin;

vec2 pb_to_pixel(vec2 units) {
    return pb_axes * units + pb_origin;
}

vec2 pb_to_grid(vec2 pixel) {
    return floor(pixel / PB_FINE + 0.5) * PB_FINE;
}

// On whole pixels, texels are all one size and neighbours meet exactly. `reach` takes a point of
// the frame, from -0.5 to 0.5, to its offset from the centre.
Place pb_place_upright(Corner corner, vec2 center, mat2 reach) {
    vec2 along = corner.side;
#if TRIMMED || MAGNIFIED
    // The whole frame snaps first, so that trimming it moves no texel.
    vec2 first = floor(pb_to_pixel(center + reach * vec2(-0.5)) + SNAP);
    vec2 span = floor(pb_to_pixel(center + reach * vec2(0.5)) + SNAP) - first;
    bool sideways = (pb_axes * reach[0]).x == 0.0;
    vec2 extent = max(abs(sideways ? span.yx : span), 1.0);
    vec2 start = floor(corner.visible.xy * extent + 0.25);
    vec2 cut = mix(start, max(ceil(corner.visible.zw * extent - 0.25), start), corner.side);
    vec2 pixel = first + sign(span) * (sideways ? cut.yx : cut);
    along = cut / extent;
#else
    vec2 pixel = floor(pb_to_pixel(center + reach * (corner.side - 0.5)) + SNAP);
#endif
    // A nudge settles the pixels whose centres fall between two texels.
    vec2 nudge = vec2(PB_FINE / 2.0);
#if MAGNIFIED
    nudge = min(nudge, corner.size / extent / 8.0);
#endif
    return Place(pixel, along * corner.size + nudge);
}

#if SLANTED
Place pb_place_slanted(Corner corner, vec2 center, mat2 reach) {
    mat2 edges = pb_axes * reach;
    vec2 extent = max(vec2(length(edges[0]), length(edges[1])), 1e-6);
    // Neighbours' corners are rounded apart, so each grows a little, or pinholes would open.
    vec2 growth = 1.0 + min(4.0 * PB_FINE / extent, 1.0);
    edges = mat2(edges[0] * growth.x, edges[1] * growth.y);
    // The inset keeps the neighbouring frame out, however a corner is rounded.
    vec2 inset = min(PB_FINE * (1.0 + corner.size / extent), corner.size / 2.0);

    vec2 along = corner.side;
#if TRIMMED
    vec2 margin = 2.0 * inset / max(corner.size, 1.0);
    along = clamp(mix(corner.visible.xy - margin, corner.visible.zw + margin, corner.side), 0.0, 1.0);
#endif
    vec2 exact = pb_to_pixel(center) + edges * (along - 0.5);
    vec2 pixel = pb_to_grid(exact);
    // The texel moves with the rounded corner, so that the picture does not depend on rounding.
    vec2 shift = pixel - exact;
    float area = edges[0].x * edges[1].y - edges[0].y * edges[1].x;
    vec2 moved = vec2(shift.x * edges[1].y - shift.y * edges[1].x, shift.y * edges[0].x - shift.x * edges[0].y);
    if (abs(area) > 1e-6) along += moved / area;
    return Place(pixel, inset + along * (corner.size - 2.0 * inset));
}
#endif

Place pb_place_sprite(Corner corner, vec2 center) {
    vec2 size = corner.size, direction = vec2(1.0, 0.0);
    bool upright = pb_axes[0].x * pb_axes[0].y == 0.0 && pb_axes[1].x * pb_axes[1].y == 0.0;
#if SCALED
    size *= a_scale;
#endif
#if TURNED
    // sin and cos are most accurate around zero.
    float angle = (a_turn.x - 32768.0) * (6.283185307 / 65536.0);
    direction = -vec2(cos(angle), sin(angle));
    if (fract(a_turn.x / 16384.0) == 0.0) {
        direction = floor(direction + 0.5);
    } else {
        upright = false;
    }
#endif
    mat2 reach = mat2(size.x * direction, size.y * vec2(-direction.y, direction.x));
#if SLANTED
    if (!upright) return pb_place_slanted(corner, center, reach);
#endif
    return pb_place_upright(corner, center, reach);
}

Place pb_place_quad(Corner corner, vec2 position) {
    vec2 inset = (1.0 - 2.0 * corner.side) * PB_FINE;
    return Place(pb_to_grid(pb_to_pixel(position)), corner.side * corner.size + inset);
}

Place pb_place(Corner corner) {
#if VIEWS > 1
    vec4 axes = u_axes[corner.view], origin = u_origins[corner.view];
#else
    vec4 axes = u_axes[0], origin = u_origins[0];
#endif
    pb_axes = mat2(axes.xy, axes.zw);
    pb_origin = origin.zw;
    vec2 position = corner.position - origin.xy;
    Place place;
    if (QUAD == 1 && (SPRITE == 0 || corner.quad)) {
        place = pb_place_quad(corner, position);
    } else {
        place = pb_place_sprite(corner, position);
    }
    // An axis of one texel is sampled at its centre, however far it is stretched.
    place.texel = mix(vec2(0.5), place.texel, step(1.5, corner.size));
    return place;
}

// Cheap stand-ins for built-in functions. An effect gets them with `#include <math>`.
// This is joined into one line, so every comment must start its own.

// A parabola. On -pi..pi, it is within 0.057.
float fast_sin(float x) {
    return x * (1.27323954 - 0.40528473 * abs(x));
}

// On -pi..pi, it is within 0.057.
float fast_cos(float x) {
    return fast_sin(1.57079633 - abs(x));
}

// For any x, it is within 0.057.
float fast_sin_any(float x) {
    return fast_sin((fract(x * 0.15915494 + 0.5) - 0.5) * 6.28318531);
}

// Within 0.054 on -pi/4..pi/4, and useless far beyond.
float fast_tan(float x) {
    return x * (1.0 + x * x * (1.0 / 3.0));
}

// The Pade form: within 0.0003 on -pi/4..pi/4, and 0.02 on -1.2..1.2.
float pade_tan(float x) {
    return x * (15.0 - x * x) / (15.0 - 6.0 * x * x);
}

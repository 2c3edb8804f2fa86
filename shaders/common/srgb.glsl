// Colours are linear, except in vertices, in baked textures and on the screen, where they are sRGB.

// A cubic that is close to the standard's curve, and needs no power function.
vec3 from_srgb(vec3 encoded) {
    return encoded * encoded * (0.72 + 0.28 * encoded);
}

// The standard's own curve.
vec3 to_srgb(vec3 light) {
    vec3 straight_part = light * 12.92;
    vec3 curved_part = 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055;
    return mix(straight_part, curved_part, step(0.0031308, light));
}

// Close to `to_srgb`, with no power function.
vec3 to_rough_srgb(vec3 light) {
    vec3 root = sqrt(light);
    return root + (1.0 - root) * (root * (0.248 - 0.11 * root) - min(root.g * 0.33, 0.02));
}

// Eyes, brows, lips, beards and glasses, painted on the head by where each point lies at rest.

#include "surface/wardrobe.glsl"

#ifdef FIGURE
struct Face {
    // From the middle of the face, to either side, and above the ground.
    vec2 at_m;
    float pixel_m;
    // 1 on the front of the head, and 0 elsewhere.
    float is_front;
    vec3 hair;
    bool is_feminine;
};

// These, and all measures below, follow the head in `examples/make_figure/head.rs`.
const vec2 EYE_M = vec2(0.031, 1.652);
const vec2 MOUTH_M = vec2(0.0, 1.5845);

// The share of the pixel that lies in an ellipse on the face.
float in_oval(Face face, vec2 centre_m, vec2 radii_m) {
    float from_centre = length((face.at_m - centre_m) / radii_m);
    float pixel = face.pixel_m / min(radii_m.x, radii_m.y);
    return face.is_front * nearer_than(from_centre, 1.0, pixel + 0.1);
}

// 1 at a point of the face, fading to 0 at the edge of an ellipse round it.
float blush_at(Face face, vec2 centre_m, vec2 radii_m) {
    return face.is_front * smoothstep(0.0, 1.0, 1.0 - length((face.at_m - centre_m) / radii_m));
}

vec3 add_eyes(vec3 color, Face face, bool are_dark) {
    const vec3 WHITE = vec3(0.3, 0.26, 0.23);
    const vec3 BROWN = vec3(0.035, 0.016, 0.007);
    const vec3 BLUE = vec3(0.05, 0.08, 0.1);
    vec3 iris = are_dark ? BROWN : BLUE;
    color *= 1.0 - vec3(0.34, 0.42, 0.42) * blush_at(face, EYE_M, vec2(0.03, 0.02));
    float lash_m = face.is_feminine ? 0.0019 : 0.0011;
    float lashes = in_oval(face, EYE_M + vec2(0.0006, lash_m), vec2(0.0145, 0.0052));
    color = mix(color, vec3(0.015), 0.9 * lashes);
    vec3 eye = mix(WHITE, iris, in_oval(face, EYE_M + vec2(0.0, 0.0008), vec2(0.0058)));
    eye *= 1.0 - 0.9 * in_oval(face, EYE_M + vec2(0.0, 0.0008), vec2(0.0025));
    return mix(color, eye, in_oval(face, EYE_M, vec2(0.0128, 0.0044)));
}

vec3 add_brows(vec3 color, Face face) {
    // They arch, and droop at their outer ends.
    float from_arch_m = face.at_m.x - 0.036;
    face.at_m.y += 9.0 * from_arch_m * from_arch_m;
    vec2 radii_m = vec2(0.021, face.is_feminine ? 0.0024 : 0.0038);
    return mix(color, 0.5 * face.hair, 0.85 * in_oval(face, vec2(0.033, 1.6715), radii_m));
}

vec3 add_nose_and_mouth(vec3 color, Face face, float lipstick) {
    vec3 lips = mix(vec3(0.8, 0.55, 0.55), vec3(0.72, 0.24, 0.28), lipstick);
    color *= 1.0 - 0.65 * in_oval(face, vec2(0.0095, 1.6075), vec2(0.005, 0.0022));
    color *= 1.0 - vec3(0.0, 0.2, 0.2) * blush_at(face, vec2(0.044, 1.618), vec2(0.04, 0.032));
    // The corners turn up a little.
    face.at_m.y -= 3.0 * face.at_m.x * face.at_m.x;
    color *= mix(vec3(1.0), lips, in_oval(face, MOUTH_M, vec2(0.0225, 0.008)));
    return color * (1.0 - 0.7 * in_oval(face, MOUTH_M, vec2(0.0245, 0.0011)));
}

// From 0 to 1 over the jaw and the upper lip.
float beard_cover(vec3 at_rest) {
    float top_m = 1.603 + 0.6 * max(abs(at_rest.y) - 0.045, 0.0)
        - 0.5 * clamp(abs(at_rest.y) - 0.02, 0.0, 0.015);
    return ramp(0.006, -0.006, at_rest.z - top_m) * ramp(1.525, 1.545, at_rest.z)
        * ramp(0.0, 0.015, at_rest.x);
}

// From 0 to 1 where strands lie over the brow and the temples. They sweep to one side.
float stray_hair(vec3 at_rest, Wardrobe wardrobe, float pixel_m) {
    vec2 in_noise = vec2(2.2 * (at_rest.y + 0.5 * at_rest.z - 0.4 * at_rest.x), 0.2 * at_rest.z);
    float strands = textureLod(u_noise, in_noise + wardrobe.accent.xy,
        log2(max(pixel_m * 700.0, 1.0))).g;
    float parting_m = (wardrobe.accent.z - 0.5) * 0.5 * at_rest.y;
    float temples_m = 1.9 * ramp(0.062, 0.03, at_rest.x) * max(abs(at_rest.y) - 0.04, 0.0);
    float hairline_z = 1.722 - 0.024 * strands - 0.012 * wardrobe.haircut + parting_m - temples_m;
    return 0.9 * ramp(-0.005, 0.006, at_rest.z - hairline_z)
        * step(0.012, at_rest.x + at_rest.z - 1.67);
}

vec3 add_glasses(vec3 color, Face face, vec3 at_rest, bool are_dark) {
    const vec2 LENS_M = vec2(0.0235, 0.016);
    float lens = in_oval(face, EYE_M, LENS_M);
    float rim = in_oval(face, EYE_M, LENS_M + 0.003) - lens * (are_dark ? 0.08 : 0.9);
    float bridge_and_arms = band(at_rest.z, 1.657, 1.661, face.pixel_m) * step(0.0, at_rest.x);
    return mix(color, vec3(0.012), max(rim, bridge_and_arms * (1.0 - lens)));
}

vec3 face_color(vec3 skin, vec3 hair, vec3 at_rest, Wardrobe wardrobe, float pixel_m) {
    const float FRONT_FROM_M = 0.045;
    vec2 at_m = vec2(abs(at_rest.y), at_rest.z);
    bool is_feminine = wears(wardrobe, LONG_HAIR_BIT);
    Face face = Face(at_m, pixel_m, step(FRONT_FROM_M, at_rest.x), hair, is_feminine);
    float beard = beard_cover(at_rest) * (1.0 - in_oval(face, MOUTH_M, vec2(0.024, 0.009)));
    vec3 color = mix(skin, 0.7 * hair, 0.9 * wardrobe.beard * beard);
    color = mix(color, hair, stray_hair(at_rest, wardrobe, pixel_m));
    // The jaw shades the throat.
    color *= 1.0 - 0.4 * ramp(1.49, 1.545, at_rest.z)
        * ramp(0.0, -0.012, at_rest.z - 1.575 + 0.55 * at_rest.x);
    color = add_nose_and_mouth(color, face, wardrobe.lipstick);
    color = add_brows(add_eyes(color, face, wardrobe.has_dark_eyes), face);
    if (wardrobe.has_glasses) color = add_glasses(color, face, at_rest, wardrobe.has_sunglasses);
    return color;
}
#endif

// What one person wears, as far as both the figure's shape and its paint depend on it.

#include "common/environment.glsl"
#include "common/noise.glsl"

#ifdef FIGURE
// Beyond the accessories' bits.
const int CHILD_BIT = 256;

struct Wardrobe {
    // A bit for each hat, bag or coat that is worn.
    int worn;
    // Random numbers of the wearer's own, from 0 to 1.
    vec4 cut;
    vec4 looks;
};

// The whole part of `code` is the bits, and its fraction picks the rest.
Wardrobe open_wardrobe(float code) {
    uint key = uint(fract(code) * 4096.0);
    return Wardrobe(int(code), random4(key), random4(key + 4096u));
}

bool wears(Wardrobe wardrobe, int bit) {
    return (wardrobe.worn & bit) != 0;
}

// Only in full summer, and under a fair sky.
bool is_warm_weather() {
    return season_foliage() > 0.99 && u_cloud < 0.5;
}

// Whether a garment leaves a point of a limb bare. `at_rest` has x ahead, y to the left and z up.
bool is_bare_limb(Wardrobe wardrobe, int garment, vec3 at_rest) {
    bool is_forearm = abs(at_rest.y) > 0.178 && at_rest.z > 0.88 && at_rest.z < 1.22;
    bool has_short_sleeves = wardrobe.cut.x > 0.62 && !wears(wardrobe, COAT_BIT);
    bool has_bare_shins = wardrobe.cut.w < 0.12 || wears(wardrobe, SKIRT_BIT);
    bool is_bare_arm = garment == GARMENT_TOP && has_short_sleeves && is_forearm;
    bool is_bare_leg = garment == GARMENT_BOTTOM && has_bare_shins && at_rest.z < 0.53;
    return is_warm_weather() && (is_bare_arm || is_bare_leg);
}
#endif

// What one person wears, as far as the figure's shape or its paint depends on it.

#include "common/environment.glsl"
#include "common/noise.glsl"

#ifdef FIGURE
// Beyond the accessories' bits.
const int CHILD_BIT = 256;

// The first two have long sleeves.
const int TOP_JACKET = 0;
const int TOP_PULLOVER = 1;
const int TOP_STRIPED = 2;
const int TOP_CHECKED = 3;
const int TOP_PLAIN_SHIRT = 4;
const int TOP_PRINTED = 5;

const int SHOES_BLACK = 0;
const int SHOES_TAN = 1;
const int SHOES_DARK_TRAINERS = 2;
const int SHOES_PALE_TRAINERS = 3;

struct Wardrobe {
    // A bit for each hat, bag or coat that is worn.
    int worn;
    // One of TOP_*, and one of SHOES_*.
    int top;
    int shoes;
    bool is_buttoned;
    bool has_white_shirt;
    bool has_tie;
    bool has_shorts;
    bool has_glasses;
    bool has_sunglasses;
    bool has_dark_eyes;
    // Each runs from 0 for none to 1.
    float beard;
    float lipstick;
    float haircut;
    // The colour of a shirt, a tie or a print. It also shifts the noise in cloth and hair.
    vec3 accent;
};

// Only in full summer, and under a fair sky.
bool is_warm_weather() {
    return season_foliage() > 0.99 && u_cloud < 0.5;
}

// The whole part of `code` is the bits, and its fraction picks the rest.
Wardrobe open_wardrobe(float code) {
    // The share of people who have each kind or an earlier one.
    const vec4 TOP_SHARES = vec4(0.46, 0.62, 0.69, 0.78);
    const float UNPRINTED_SHARE = 0.88;
    const vec4 SHOE_SHARES = vec4(0.45, 0.6, 0.75, 1.0);
    uint key = uint(fract(code) * 4096.0);
    vec4 clothes = random4(key);
    vec4 face = random4(key + 4096u);
    int worn = int(code);
    bool has_coat = (worn & COAT_BIT) != 0;
    bool is_adult = (worn & CHILD_BIT) == 0;
    bool has_long_hair = (worn & LONG_HAIR_BIT) != 0;

    Wardrobe wardrobe;
    wardrobe.worn = worn;
    int top =
        int(dot(step(TOP_SHARES, clothes.xxxx), vec4(1.0)) + step(UNPRINTED_SHARE, clothes.x));
    wardrobe.top = has_coat ? TOP_JACKET : top;
    wardrobe.shoes = int(dot(step(SHOE_SHARES, clothes.yyyy), vec4(1.0)));
    wardrobe.is_buttoned = has_coat || clothes.z < 0.5;
    // These go with leather shoes.
    wardrobe.has_white_shirt = clothes.y < 0.55;
    wardrobe.has_tie = clothes.y < 0.25 && is_adult && !has_long_hair;
    wardrobe.has_shorts = clothes.w < 0.12 && wardrobe.top != TOP_JACKET;
    wardrobe.has_glasses = is_adult && face.w < 0.25;
    wardrobe.has_sunglasses = face.w < 0.1 && is_warm_weather();
    wardrobe.has_dark_eyes = face.z > 0.25;
    wardrobe.beard = is_adult && !has_long_hair ? ramp(0.3, 0.9, face.y) : 0.0;
    wardrobe.lipstick = is_adult && has_long_hair ? face.y : 0.0;
    wardrobe.haircut = ramp(0.5, 0.9, face.x);
    wardrobe.accent = random4(key + 8192u).rgb;
    return wardrobe;
}

bool wears(Wardrobe wardrobe, int bit) {
    return (wardrobe.worn & bit) != 0;
}

// Whether a garment leaves a point of a limb bare. `at_rest` has x ahead, y to the left and z up.
bool is_bare_limb(Wardrobe wardrobe, int garment, vec3 at_rest) {
    const float BESIDE_TORSO_M = 0.178;
    const float CUFF_Z = 0.88;
    const float SHORT_SLEEVE_Z = 1.22;
    const float KNEE_Z = 0.53;
    // The top flares to its hem.
    float torso_m = BESIDE_TORSO_M + 0.014 * ramp(1.05, 0.95, at_rest.z);
    bool is_forearm = abs(at_rest.y) > torso_m && at_rest.z > CUFF_Z && at_rest.z < SHORT_SLEEVE_Z;
    bool has_bare_shins = wardrobe.has_shorts || wears(wardrobe, SKIRT_BIT);
    bool is_bare_arm = garment == GARMENT_TOP && wardrobe.top > TOP_PULLOVER && is_forearm;
    bool is_bare_leg = garment == GARMENT_BOTTOM && has_bare_shins && at_rest.z < KNEE_Z;
    return is_warm_weather() && (is_bare_arm || is_bare_leg);
}
#endif

// A café's tables, chairs, guests and lamps, or a counter, as they are seen through a window. They
// stand in rows along it, each drawn on an upright plane.

#include "common/noise.glsl"
#include "facade/interior_mapping.glsl"

const float TABLE_SPACING_M = 2.3;
const float TABLE_HEIGHT_M = 0.76;

// Draws an ellipse over `behind`, shaded like a ball that is lit from above.
vec3 add_ball(vec3 behind, vec2 from_centre_m, vec2 radii_m, vec3 color) {
    vec2 within = from_centre_m / radii_m;
    float rim = dot(within, within);
    return rim < 1.0 ? color * (0.8 + 0.35 * within.y - 0.4 * rim) : behind;
}

// `at_m` is from the foot of the chair, and the table lies towards -x. `guest` is random, and says
// whether anyone sits there, and their skin, their clothes and their hair.
vec3 add_chair_and_guest(vec3 color, vec2 at_m, vec4 guest) {
    const vec3 BENTWOOD = vec3(0.07, 0.04, 0.025);
    vec2 from_middle_m = abs(at_m - vec2(0.0, 0.45));
    bool is_seat = from_middle_m.x < 0.2 && from_middle_m.y < 0.035;
    bool is_leg = abs(from_middle_m.x - 0.18) < 0.02 && at_m.y < (at_m.x > 0.0 ? 0.92 : 0.45);
    if (is_seat || is_leg) color = BENTWOOD;
    if (guest.x < 0.5) return color;

    vec3 skin = mix(vec3(0.16, 0.08, 0.05), vec3(0.55, 0.34, 0.24), guest.y);
    vec3 clothes = (0.03 + 0.3 * guest.z * guest.z) * (0.6 + 0.8 * guest.wzy);
    // Their shins, thighs, body, forearms, head and hair.
    color = add_ball(color, at_m - vec2(-0.33, 0.26), vec2(0.06, 0.3), 0.6 * BENTWOOD);
    color = add_ball(color, at_m - vec2(-0.12, 0.53), vec2(0.27, 0.08), 0.6 * BENTWOOD);
    color = add_ball(color, at_m - vec2(0.02, 0.83), vec2(0.15, 0.34), clothes);
    color = add_ball(color, at_m - vec2(-0.17, 0.83), vec2(0.2, 0.045), clothes);
    color = add_ball(color, at_m - vec2(-0.03, 1.26), vec2(0.09, 0.11), skin);
    return add_ball(color, at_m - vec2(0.005, 1.3), vec2(0.09, 0.085), skin * 0.12 * guest.w);
}

// A shade on its flex, with the bulb showing under it. `at_m` is from the floor below it.
vec3 add_pendant(vec3 color, vec2 at_m) {
    const vec3 BULB = vec3(5.0, 3.6, 2.0);
    const float RIM_HEIGHT_M = 2.15;
    at_m.y -= RIM_HEIGHT_M;
    color = add_ball(color, at_m, vec2(0.07), BULB);
    bool is_shade = at_m.y > 0.0 && (length(at_m) < 0.19 || abs(at_m.x) < 0.008);
    return is_shade ? vec3(0.16, 0.09, 0.04) * (1.0 + 3.0 * at_m.y * step(at_m.y, 0.19)) : color;
}

// Whether the ray is over a round table of one row as it passes a height. `stagger` shifts the row
// along the window, in spacings.
bool meets_table(RoomRay ray, float height_m, float depth_m, float stagger) {
    const float RADIUS_M = 0.4;
    float distance_m = (height_m - ray.entry_m.y) / (ray.direction.y + TINY);
    vec2 at_m = vec2(ray.entry_m.x, 0.0) + ray.direction.xz * distance_m;
    float aside_m = (fract(at_m.x / TABLE_SPACING_M + stagger) - 0.5) * TABLE_SPACING_M;
    return length(vec2(aside_m, at_m.y - depth_m)) < RADIUS_M;
}

vec3 add_cafe_furniture(vec3 color, RoomRay ray, RoomHit hit, vec3 timber, uint key) {
    const vec3 TABLECLOTH = vec3(0.6, 0.54, 0.44);
    const float CHAIR_ASIDE_M = 0.68;
    // The far row is drawn first.
    for (int row = 1; row >= 0; row--) {
        float depth_m = 0.8 + 1.9 * float(row);
        if (hit.point_m.z < depth_m) continue;
        vec2 at_m = position_at_depth_m(ray, depth_m);
        float stagger = 0.4 * float(row);
        float tables = at_m.x / TABLE_SPACING_M + stagger;
        at_m.x = (fract(tables) - 0.5) * TABLE_SPACING_M;
        vec4 guest = random4(key + uint(2.0 * tables) * 2u + uint(row));
        vec2 from_chair_m = vec2(abs(at_m.x) - CHAIR_ASIDE_M, at_m.y);
        color = add_chair_and_guest(add_pendant(color, at_m), from_chair_m, guest);
        if (abs(at_m.x) < 0.035 && at_m.y < TABLE_HEIGHT_M) color = 0.2 * timber;
        if (meets_table(ray, TABLE_HEIGHT_M - 0.07, depth_m, stagger)) color = 0.4 * TABLECLOTH;
        if (meets_table(ray, TABLE_HEIGHT_M, depth_m, stagger)) color = TABLECLOTH;
    }
    return color;
}

// A panelled counter with a stone top and a till, under a row of lamps.
vec3 add_counter(vec3 color, RoomRay ray, RoomHit hit, vec3 timber, uint key) {
    const float DEPTH_M = 2.2;
    const float HEIGHT_M = 1.02;
    if (hit.point_m.z < DEPTH_M) return color;
    vec2 at_m = position_at_depth_m(ray, DEPTH_M);
    vec2 at_back_m = position_at_depth_m(ray, DEPTH_M + 0.6);
    vec2 in_bay_m = vec2(mod(at_m.x, TABLE_SPACING_M) - TABLE_SPACING_M / 2.0, at_m.y);
    color = add_pendant(color, in_bay_m);
    if (at_m.x < 1.2) return color;

    bool has_till = random4(key + uint(at_m.x / TABLE_SPACING_M)).x < 0.6;
    vec2 from_till_m = abs(in_bay_m - vec2(0.4, HEIGHT_M + 0.2));
    if (at_back_m.y < HEIGHT_M) color = vec3(0.7, 0.66, 0.58);
    if (has_till && from_till_m.x < (at_m.y > HEIGHT_M + 0.1 ? 0.2 : 0.04) && from_till_m.y < 0.2) {
        color = vec3(0.03);
    }
    float panels = 0.5 + 0.25 * step(0.1, fract(at_m.x * 1.4)) * step(abs(at_m.y - 0.52), 0.36);
    return at_m.y < HEIGHT_M - 0.04 ? timber * panels * (0.4 + 0.8 * at_m.y) : color;
}

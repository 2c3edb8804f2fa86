// The surfaces of roofs, building parts, street furniture and vehicles, by their finish.

#include "common/environment.glsl"
#include "common/surface.glsl"
#include "light/ambient.glsl"
#include "light/carriage.glsl"

// What a finish needs to know of a point.
struct FacePoint {
    // In the plane of its face.
    vec2 position_m;
    float pixel_m;
    // Noise from 0 to 1.
    float weathering;
};

// For a vertex, which stands for so much of its face that every pattern gives its average.
const FacePoint AVERAGE_POINT = FacePoint(vec2(0.0), 9.0, 0.5);

// The share of the pixel that is in a stripe which fills `from` to `to` of every `period_m`.
float stripe_coverage(float position_m, float period_m, float from, float to, FacePoint point) {
    return stripes(position_m / period_m, from, to, point.pixel_m / period_m);
}

bool is_floodlit(int finish) {
    return finish == FINISH_FLOODLIT || finish == FINISH_FLOODLIT_STEEL;
}

// A factor for a roof's colour. Each tile has its own tone, and so has each batch that was laid
// together, which still shows from the air.
float tile_tones(FacePoint point) {
#ifdef VERTEX
    return 1.0;
#else
    vec2 tiles = vec2(point.position_m.x + point.position_m.y, world_position().z) / vec2(0.3, 0.2);
    tiles.x += 0.5 * floor(tiles.y);
    float own = (random_in_cell(tiles).x - 0.5) * ramp(0.5, 0.15, point.pixel_m);
    float batch = (random_in_cell(tiles / vec2(4.0, 2.0)).y - 0.5) * ramp(1.6, 0.5, point.pixel_m);
    return 1.0 + 0.5 * own + 0.36 * batch;
#endif
}

// Weathering, and the seams, courses, stripes and ribs of what is built of sheets.
void add_weathering_and_seams(inout Surface surface, int finish, FacePoint point) {
    const vec3 UNDYED_CANVAS = vec3(0.72, 0.69, 0.62);
    float weathering = point.weathering;
    if (finish == FINISH_MASONRY) {
        surface.albedo *= 0.68 + 0.56 * weathering;
    } else if (is_floodlit(finish)) {
        surface.albedo *= 0.74 + 0.44 * weathering;
    } else if (finish == FINISH_ROOFING) {
        float off_seam = stripe_coverage(point.position_m.x, 1.8, 0.05, 1.0, point);
        surface.albedo *= (0.55 + 0.9 * weathering) * (0.75 + 0.25 * off_seam);
    } else if (finish == FINISH_SLATES) {
        float on_course = stripe_coverage(world_position().z, 0.2, 0.2, 1.0, point);
        // Soot and moss gather in the darker patches.
        vec3 grime = mix(vec3(0.55, 0.62, 0.55), vec3(1.05), ramp(0.34, 0.6, weathering));
        surface.albedo *= grime * (0.5 + 0.55 * on_course) * tile_tones(point);
    } else if (finish == FINISH_AWNING) {
        float along_awning_m = v_data.x;
        float on_stripe = stripe_coverage(along_awning_m, 0.5, 0.0, 0.5, point);
        surface.albedo = mix(surface.albedo, UNDYED_CANVAS, on_stripe);
    } else if (finish == FINISH_MATTE || finish == FINISH_METAL || finish == FINISH_TINTED) {
        // Paint chalks in the sun, and holds the city's dust.
        vec3 dust = (0.02 + 0.6 * grey_of(surface.albedo)) * vec3(1.0, 0.94, 0.84);
        surface.albedo = mix(surface.albedo, dust,
            0.4 * ramp(0.56, 0.36, weathering) * u_stands_still);
        surface.albedo *= 0.55 + 0.86 * weathering;
    } else if (finish == FINISH_CORRUGATED) {
        float on_rib = stripe_coverage(point.position_m.x, 0.3, 0.0, 0.6, point);
        surface.albedo *= (0.7 + 0.5 * weathering) * (0.72 + 0.4 * on_rib);
    }
}

void add_gloss(inout Surface surface, int finish) {
    if (finish == FINISH_METAL) {
        surface.gloss = 0.35;
    } else if (finish == FINISH_GLASS || finish == FINISH_CABIN_GLASS) {
        surface.gloss = 1.0;
        surface.reflectance = vec3(0.12);
        surface.albedo *= 0.85;
    } else if (finish == FINISH_BODYWORK) {
        // All but the palest paints are metallic, and mirror the street in their own colour.
        float metal = 0.36 * ramp(0.62, 0.5, max(v_color.r, v_color.g));
        surface.gloss = 1.0;
        surface.reflectance = 0.075 + 1.1 * metal * v_color;
        surface.albedo *= 0.88 - 0.7 * metal;
    }
}

// Floodlights, street lamps, signs, beacons and traffic signals.
void add_fixed_lights(inout Surface surface, int finish, FacePoint point) {
    const vec3 FLOODLIGHT = vec3(0.62, 0.52, 0.38);
    const vec3 UNLIT_GLOBE = vec3(0.55, 0.56, 0.52);
    if (is_floodlit(finish)) {
        // From below and from one side.
        float facing = 0.6 - 0.35 * surface.normal.z + 0.25 * surface.normal.x;
        // There is a row of lamps every so many metres up.
        float above_lamps = fract(world_position().z / 27.0);
        float pool = 0.3 + 1.6 * ramp(0.0, 0.08, above_lamps) * pow(1.0 - above_lamps, 2.0);
        facing *= mix(pool, 1.0, saturate(point.pixel_m / 8.0));
        surface.emission =
            surface.albedo * FLOODLIGHT * u_lamp_brightness * power_factor() * facing;
    } else if (finish == FINISH_LAMP) {
        surface.albedo = UNLIT_GLOBE;
        surface.gloss = 1.0;
        surface.emission = v_color.r * street_lamp_color(world_position()) * 14.0
            * u_lamp_brightness * power_factor();
    } else if (finish == FINISH_SIGN) {
        surface.gloss = 0.6;
        surface.emission = v_color * (SIGN_GLOW_BY_DAY + SIGN_GLOW_AT_NIGHT * u_lamp_brightness)
            * power_factor();
    } else if (finish == FINISH_NEON) {
        surface.emission = v_color * (0.5 + 3.5 * u_lamp_brightness) * power_factor();
    } else if (finish == FINISH_BEACON) {
        float is_flashing = step(fract(u_seconds * 0.5), 0.6);
        surface.emission = v_color * 16.0 * u_lamp_brightness * is_flashing;
    } else if (finish >= FINISH_SIGNAL_RED && finish <= FINISH_SIGNAL_GREEN) {
        bool is_lit = int(light_state()) == finish - FINISH_SIGNAL_RED;
        surface.albedo *= SIGNAL_LENS_DIMMING;
        surface.emission = is_lit ? v_color * (2.2 + 4.0 * u_lamp_brightness) : vec3(0.0);
    }
}

// A vehicle's lamps, and the lit windows of a bus, a train or a boat.
void add_vehicle_lights(inout Surface surface, int finish) {
    if (finish == FINISH_HEADLIGHT) {
        surface.albedo *= 0.6;
        surface.gloss = 1.0;
        surface.emission = v_color * engine_factor() * (0.25 + 12.0 * u_lamp_brightness);
    } else if (finish == FINISH_TAILLIGHT) {
        float brake_light = light_state() * (1.3 + 4.0 * u_lamp_brightness);
        surface.albedo *= TAILLIGHT_DIMMING;
        surface.gloss = 1.0;
        surface.emission = v_color * engine_factor() * (1.8 * u_lamp_brightness + brake_light);
    } else if (finish == FINISH_INDICATOR) {
        surface.albedo *= INDICATOR_DIMMING;
        surface.gloss = 1.0;
        surface.emission = v_color * light_state() * (3.5 + 5.0 * u_lamp_brightness);
    } else if (finish == FINISH_LIT_CABIN || finish == FINISH_BUS_GLASS) {
        surface.albedo = vec3(0.012, 0.016, 0.02);
        surface.gloss = 1.0;
        surface.reflectance = vec3(0.12);
        surface.emission = v_color * engine_factor() * 0.22 * u_lamp_brightness;
    }
}

// Under a vehicle's roof it is dry, and the lamps make up for the sky.
void shelter_in_carriage(inout Surface surface) {
    surface.emission = surface.albedo * carriage_lamplight(surface.normal);
    surface.sky_share = 0.5;
    surface.snow_retention = -1.0;
}

Surface surface_of_finish(FacePoint point) {
    Surface surface = matte_surface(v_color);
#ifdef FIGURE
    surface.snow_retention = 0.0;
    if (is_in_carriage(world_position())) shelter_in_carriage(surface);
#else
    int finish = paint_finish();
    // The engine's warmth and the wind keep a running vehicle clear.
    surface.snow_retention = finish == FINISH_FOLIAGE ? 0.5 : 1.0 - engine_factor();
    if (finish == FINISH_SLATES || finish == FINISH_ROOFING) {
        // The warmth of the house thaws patches of its roof.
        surface.snow_retention = 0.2 + 0.25 * ramp(0.3, 0.62, point.weathering);
    }
    add_weathering_and_seams(surface, finish, point);
    add_gloss(surface, finish);
    add_fixed_lights(surface, finish, point);
    add_vehicle_lights(surface, finish);
#ifdef INSTANCED
    if (finish >= FINISH_LINING && finish <= FINISH_LINOLEUM) shelter_in_carriage(surface);
#endif
#endif
    return surface;
}

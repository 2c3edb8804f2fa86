// Interior mapping: the room behind a window, from one ray-box test.
//
// `at` is where the ray enters, in metres from the room's lower left; `ray` is along, up and inwards.
// Each function returns the colour of what the ray meets, and in w how near to the window that is.

// The distance along the ray to a side wall, to the floor or ceiling, and to the back wall.
vec3 reaches(vec2 at, vec3 ray, vec3 box) {
    return abs(step(0.0, ray) * box - vec3(at, 0.0)) / max(abs(ray), 1e-4);
}

vec4 room(vec2 at, vec3 ray, vec2 size, vec4 random) {
    vec3 box = vec3(size.x, size.y * 0.9, 4.6);
    vec3 reach = reaches(at, ray, box);
    float distance_m = min(min(reach.x, reach.y), reach.z);
    vec3 hit = vec3(at, 0.0) + ray * distance_m;
    vec3 color = mix(vec3(0.78, 0.74, 0.66), random.gbr, 0.22);
    if (distance_m == reach.y) {
        vec2 from_lamp = hit.xz - vec2(0.5, 0.4) * box.xz;
        float lamp = ramp(0.42, 0.3, length(from_lamp * vec2(0.8, 1.3)));
        color = ray.y < 0.0 ? vec3(0.3, 0.21, 0.14) : vec3(0.2 + 0.9 / (1.0 + dot(from_lamp, from_lamp)) + 3.5 * lamp);
    } else {
        vec2 on_wall = vec2(distance_m == reach.x ? hit.z : hit.x, hit.y);
        vec2 from_picture = abs(on_wall - vec2(0.8 + 1.6 * random.x, 1.75));
        if (from_picture.x < 0.25 + 0.3 * random.y && from_picture.y < 0.34) color = mix(random.brg, vec3(0.4), 0.6) * 0.5;
        // A door or a bookcase, and the lamp's light falling off into the corners.
        if (abs(on_wall.x - 3.4 + 2.6 * random.w) < 0.42 && hit.y < 2.1) color = vec3(0.26, 0.17, 0.1) * (random.z < 0.5 ? 0.4 + step(0.3, fract(hit.y * 2.6)) : 1.0);
        vec3 from_lamp = hit - vec3(0.5, 0.85, 0.4) * box;
        color *= (distance_m == reach.x ? 0.72 : 1.0) * (0.16 + 2.6 / (1.6 + 0.75 * dot(from_lamp, from_lamp)));
    }
    // A desk or a sofa stands part of the way in.
    vec2 midway = at + ray.xy * (1.5 / ray.z);
    if (hit.z > 1.5 && midway.y < 0.8 + 0.4 * random.z && abs(midway.x - size.x * random.w) < 0.4 + 0.6 * random.y) {
        color = mix(vec3(0.2, 0.14, 0.1), random.rbg * 0.3, 0.4);
    }
    return vec4(color, 1.0 - hit.z / box.z);
}

// Cases of shelves with goods in runs of a colour. It fades to its average with `blur`.
vec3 shelves(vec2 at, vec3 timber, vec4 random, float blur) {
    int fittings = v_kind.y >> WALL_FLAG_BITS;
    bool is_rail = fittings == FITTINGS_CLOTHES;
    bool is_display = fittings == FITTINGS_DISPLAY;
    vec2 slot = at * (is_rail ? vec2(6.0, 0.9) : is_display ? vec2(1.9, 1.7) : vec2(fittings == FITTINGS_BOOKS ? 15.0 : 3.6, 2.4));
    vec4 item = random4(cell_key(floor(slot)));
    vec4 run = fittings == FITTINGS_SHELVES ? random4(cell_key(floor(slot / vec2(3.0, 1.0))) + 7u) : item;
    vec3 goods = mix(vec3(0.8, 0.7, 0.52), 0.45 + 0.42 * cos(6.3 * (random.w + run.x * 0.45) + vec3(0.0, 1.2, 2.6)), run.y) * (0.15 + 0.9 * run.z);
    vec2 within = fract(slot);
    float filled = step(within.y, 0.5 + 0.25 * run.w + 0.1 * item.x) * step(0.16, within.x) * step(0.12, item.y);
    vec3 back = timber * (0.55 - 0.42 * within.y);
    if (is_rail) filled = step(0.12 + 0.3 * item.x, within.y) * step(within.y, 0.86 - 0.2 * abs(within.x - 0.5)) * step(0.1, within.x);
    if (is_display) {
        // Each stands alone, under its own small lamp.
        vec2 from_piece = (within - vec2(0.5, 0.26 + 0.1 * item.x)) / vec2(0.14 + 0.16 * item.y, 0.17 + 0.1 * item.x);
        filled = step(dot(from_piece, from_piece), 1.0);
        goods *= 0.8 + 0.45 * from_piece.y;
        back = mix(timber, vec3(0.8, 0.72, 0.58), 0.5) * (0.25 + 0.9 * within.y * (1.0 - 1.6 * abs(within.x - 0.5)));
    }
    vec3 color = mix(back, goods, filled);
    color = !is_rail && (within.y < 0.08 || fract(at.x / 1.58) < 0.04) ? timber : color;
    return mix(color, timber * 0.4 + 0.1, saturate(blur * 7.0));
}

// A store with shelves, or a panelled room with hanging lamps over tables or a counter.
vec4 shop(vec2 at, vec3 ray, vec2 size, vec4 random, float blur) {
    vec3 box = vec3(size.x, size.y * 0.88, 5.0);
    vec3 reach = reaches(at, ray, box);
    float distance_m = min(min(reach.x, reach.y), reach.z);
    vec3 hit = vec3(at, 0.0) + ray * distance_m;
    int fittings = v_kind.y >> WALL_FLAG_BITS;
    bool is_cafe = fittings == FITTINGS_TABLES || fittings == FITTINGS_COUNTER;
    vec3 timber = random.y < 0.6 ? vec3(0.3, 0.17, 0.085) : vec3(0.7, 0.68, 0.62);
    vec3 color;
    if (distance_m == reach.y) {
        float lamp = ramp(0.2, 0.12, length(fract(hit.xz / 1.7) - 0.5) * 1.7);
        float tile = mod(floor(hit.x * 2.0) + floor(hit.z * 2.0), 2.0) * ramp(0.2, 0.05, blur);
        color = ray.y < 0.0 ? timber * (0.6 + 0.25 * tile) : vec3(0.42 + 4.0 * lamp);
    } else {
        vec2 on_wall = vec2(distance_m == reach.x ? hit.z : hit.x, hit.y);
        color = mix(vec3(0.72, 0.62, 0.46), vec3(0.36, 0.32, 0.22) + 0.16 * cos(4.0 * random.w + vec3(0.0, 1.5, 2.2)), 0.75);
        color *= 0.55 + 0.6 * ramp(1.2, 2.6, hit.y) * (0.6 + 0.4 * cos(on_wall.x * 3.7));
        vec4 hung = random4(uint(on_wall.x / 1.7) + uint(random.z * 999.0));
        vec2 from_frame = abs(vec2(mod(on_wall.x, 1.7) - 0.85, hit.y - 1.85)) / (0.5 + 1.2 * hung.xy) + step(hung.z, 0.3);
        if (!is_cafe && hit.y < 2.4) color = shelves(on_wall, timber, random, blur);
        else if (is_cafe && hit.y < 1.1) color = timber * 0.6;
        else if (is_cafe && max(from_frame.x, from_frame.y * 1.2) < 0.42) color = 0.04 + mix(hung.wxy, vec3(0.6), 0.5) * 0.6 * step(max(from_frame.x, from_frame.y * 1.2), 0.36);
        color *= distance_m == reach.x ? 0.72 : 0.9;
    }
    // Two rows of furniture stand between the window and the wall, the far one first.
    for (int row = 1; row >= 0; row--) {
        float depth_m = 0.7 + 1.9 * float(row);
        vec2 on_row = at + ray.xy * (depth_m / ray.z);
        float aside = abs(mod(on_row.x + float(row) * 0.9, 2.3) - 1.15);
        if (hit.z < depth_m) continue;
        if (is_cafe) {
            bool is_table = aside < 0.42 && abs(on_row.y - 0.76) < 0.03 || aside < 0.03 && (on_row.y < 0.76 || on_row.y > 2.3);
            bool is_chair = aside > 0.52 && aside < 0.9 && (abs(on_row.y - 0.46) < 0.03 || aside > 0.85 && on_row.y < 0.95);
            if (fittings == FITTINGS_COUNTER) {
                if (row == 1 && on_row.y < 1.05 && on_row.x > 1.2) color = timber * (on_row.y > 0.98 ? 1.3 : 0.45 + 0.2 * step(0.08, aside));
            } else if (is_table || is_chair) color = vec3(0.05, 0.035, 0.025);
            if (length(vec2(aside, on_row.y - 2.25)) < 0.09) color = vec3(4.0, 3.0, 1.8);
        } else if (aside < 0.75 && on_row.y < 0.83 + 0.42 * float(row)) {
            color = shelves(on_row + vec2(11.0, 0.0), timber, random.xzyw, blur);
        }
    }
    return vec4(color, 1.0 - hit.z / box.z);
}

// A wall and its windows. Every pattern is filtered, so it fades to its average with distance.

flat in vec4 v_opening;
flat in vec4 v_joinery;
flat in vec4 v_walling;

const vec3 TRIM_STONE = vec3(0.56, 0.52, 0.44);

// Bricks or stones in a running bond; `at` and `blur` are in metres.
vec3 walling(vec3 color, vec2 at, vec2 blur, vec2 unit) {
    vec2 units = at / unit;
    units.x += 0.5 * floor(units.y);
    vec2 joint = 0.014 / unit;
    vec2 spread = blur / unit;
    float face = stripes(units.x, joint.x, 1.0, spread.x) * stripes(units.y, joint.y, 1.0, spread.y);
    bool is_brick = unit.y < 0.1;
    float firing = (random4(cell_key(floor(units))).x - 0.5) * ramp(1.2, 0.3, max(spread.x, spread.y));
    return mix(is_brick ? color * 0.55 + 0.11 : color * 0.5, color * (1.0 + firing * (is_brick ? 0.55 : 0.15)), face);
}

void main() {
    int family = v_kind.x;
    vec2 size = v_data.zw;
    vec2 cell = floor(v_data.xy);
    vec2 blur = fwidth(v_data.xy) * 1.15 + 1e-4;
    vec2 blur_m = blur * size;
    vec2 at = fract(v_data.xy) * size;
    float pixel_m = max(blur_m.x, blur_m.y);
    bool is_curtain = family == FAMILY_GLASS_TOWER;
    bool is_office = family <= FAMILY_CONCRETE_OFFICE;
    bool is_shop = cell.y == 0.0 && ((v_kind.y & WALL_SHOPS) != 0 || is_curtain);
    float glazed = (v_kind.y & WALL_BLANK) != 0 ? 0.0 : 1.0;
    vec4 opening = is_shop ? vec4(0.44, 0.13, 0.79, 0.22) : v_opening;
    vec4 joinery = is_shop ? vec4(1.0, 0.82, 0.02, 0.0) : v_joinery;
    vec2 low = vec2(0.5 - opening.x, opening.y);
    vec2 high = vec2(0.5 + opening.x, opening.z);
    float column = stripes(v_data.x, low.x, high.x, blur.x) * glazed;
    float window = column * stripes(v_data.y, low.y, high.y, blur.y);
    if (family == FAMILY_CIVIC) {
        // A round head.
        float radius_m = opening.x * size.x;
        vec2 from_centre = vec2(at.x - 0.5 * size.x, max(at.y - high.y * size.y + radius_m, 0.0));
        window *= max(band(length(from_centre), -9.0, radius_m, pixel_m), ramp(0.5, 1.5, pixel_m));
    }
    bool is_stuccoed = (v_kind.y & WALL_STUCCO) != 0;

    Surface surface = matte(v_color * (1.0 - v_walling.z * column));
    vec3 outward = surface.normal;
    vec3 along = vec3(-outward.y, outward.x, 0.0);
    uint wall = scramble(uint(v_kind.z) * 8u + uint(int(outward.x * 1.6 + 2.0) * 4 + int(outward.y * 1.6 + 2.0)));
    vec4 taste = random4(cell_key(cell) + wall);
    float distinct = ramp(1.3, 0.4, max(blur.x, blur.y));
    taste = mix(vec4(0.5), taste, distinct);

    // The wall: trim around the windows, and the stains that rain leaves.
    float trim_width = stripes(v_data.x, max(low.x - 0.045, 0.0), min(high.x + 0.045, 1.0), blur.x) * joinery.w * glazed;
    float trim = trim_width * (stripes(v_data.y, low.y - 0.035, low.y, blur.y) + stripes(v_data.y, high.y, min(high.y + 0.07, 1.0), blur.y));
    vec2 on_wall = v_data.xy * size;
    vec4 stain = BROAD(texture(u_noise, on_wall * vec2(0.021, 0.0042) + float(wall & 255u) * 0.013));
    if (!is_curtain) {
        vec2 unit = cell.y < 2.0 && is_office ? vec2(1.3, 0.6) : v_walling.xy;
        if (pixel_m < unit.y * 1.5 && !is_stuccoed) surface.albedo = mix(walling(surface.albedo, on_wall, blur_m, unit), surface.albedo, ramp(0.8, 1.5, pixel_m / unit.y));
        float drip = column * distinct * ramp(0.0, low.y, fract(v_data.y)) * step(fract(v_data.y), low.y);
        float blotch = texture(u_noise, on_wall * 0.06 + float(wall & 63u) * 0.07).g;
        surface.albedo *= 0.56 + 0.42 * stain.r + 0.24 * stain.g + 0.22 * blotch - 0.5 * drip * stain.b;
    }
    surface.albedo *= 1.0 - 0.5 * trim_width * stripes(v_data.y, low.y - 0.055, low.y - 0.035, blur.y);
    surface.albedo = mix(surface.albedo, is_stuccoed ? vec3(0.78, 0.76, 0.7) : TRIM_STONE, trim);
    if (is_stuccoed && !is_shop) {
        vec4 own = random4(uint(v_kind.z) + 0x20000000u);
        float leaves = stripes(v_data.x, max(low.x - 0.17, 0.02), min(high.x + 0.17, 0.98), blur.x) * glazed - column;
        vec3 shutter = mix(vec3(0.03, 0.1, 0.07), vec3(0.05, 0.09, 0.2), own.y) * (0.8 + 0.5 * stripes(at.y * 14.0, 0.0, 0.5, blur_m.y * 14.0));
        surface.albedo = mix(surface.albedo, shutter, leaves * stripes(v_data.y, low.y, high.y, blur.y) * step(own.x, 0.6));
    }
    surface.albedo *= 0.62 + 0.38 * ramp(0.0, 0.25, v_data.y);

    // Looking into the recess, the eye meets the glass further along, or else the reveal.
    mat3 to_wall = transpose(mat3(along, vec3(0.0, 0.0, 1.0), -outward));
    vec3 ray = to_wall * view_ray();
    ray.z = max(ray.z, 0.02);
    vec2 on_glass = at + ray.xy * (opening.w / ray.z);
    low *= size;
    high *= size;
    vec2 clear = vec2(band(on_glass.x, low.x, high.x, blur_m.x), band(on_glass.y, low.y, high.y, blur_m.y));
    vec2 mean_clear = clamp(1.0 - abs(on_glass - at) / (high - low), 0.0, 1.0);
    clear = mix(mean_clear, clear, clamp(1.4 - blur * 5.0, 0.0, 1.0));
    if (opening.x > 0.48) clear.x = 1.0;
    float pane = window * clear.x * clear.y;
    vec2 reveal = window * (1.0 - clear);
    surface.normal = normalize(mix(outward, -along * sign(ray.x), reveal.x * 0.9) - vec3(0.0, 0.0, sign(ray.y) * reveal.y));
    surface.openness = 1.0 - 0.3 * window;
    vec3 to_sun = to_wall * u_light_direction;
    vec2 sun_at = on_glass + to_sun.xy * (opening.w / max(-to_sun.z, 0.02));
    float sun_in = band(sun_at.x, low.x, high.x, blur_m.x + 0.03) * band(sun_at.y, low.y, high.y, blur_m.y + 0.03);
    surface.sunlit = mix(1.0, mix(0.6, sun_in, distinct), pane);

    // The frame, the blind and the room.
    vec2 across = (on_glass - low) / (high - low);
    vec2 across_blur = blur_m / (high - low);
    vec2 bar = (is_curtain ? 0.025 : 0.04) / (high - low);
    float glass = stripes(across.x * joinery.x, bar.x * joinery.x, 1.0 - bar.x * joinery.x, across_blur.x * joinery.x)
        * stripes(across.y, bar.y * 1.5, 1.0 - bar.y * 1.5, across_blur.y)
        * (1.0 - stripes(across.y - joinery.y + bar.y, 0.0, bar.y * 1.5, across_blur.y));
    float drawn = is_shop ? 0.0 : max(taste.x * 1.7 - 0.85, 0.0) * (is_curtain ? 0.6 : 1.0);
    float blind = mix(0.14, band(across.y, 1.0 - drawn, 2.0, across_blur.y), distinct);
    if (!is_office && !is_shop && taste.y > 0.62) blind = max(blind, band(abs(across.x - 0.5), 0.14 + 0.25 * taste.z, 1.0, across_blur.x));
    // A shop takes up several bays.
    float shop_bay = mod(cell.x + 2.0, 3.0);
    vec4 premises = random4(cell_key(vec2(cell.x - shop_bay, 0.0)) + wall);
    vec4 inside = vec4(0.6, 0.56, 0.5, 0.45);
    if (pixel_m < 0.7 && pane > 0.0) {
        vec4 seen = is_shop ? shop(on_glass + vec2(shop_bay * size.x, 0.0), ray, size * vec2(3.0, 1.0), premises, pixel_m)
                            : room(on_glass, ray, size, taste);
        inside = mix(seen, inside, ramp(0.25, 0.7, pixel_m));
    }
    vec3 lamps = is_shop ? mix(vec3(1.2, 0.86, 0.52), vec3(1.0, 0.95, 0.85), premises.z) * (0.42 + 0.6 * u_darkness) * power()
        : room_lamps(cell, uint(v_kind.z), wall, is_office, v_state.x, blur) * (0.06 + 0.8 * u_darkness);
    vec3 daylight = (u_skylight + u_light_color * 0.12) * (0.012 + 0.085 * inside.w * inside.w);
    float folds = 0.3 + 0.3 * saturate(across.y) + 0.3 * stripes(across.x * 11.0, 0.0, 0.5, across_blur.x * 11.0 + 0.3);
    vec3 cloth = mix(vec3(0.62, 0.6, 0.54), vec3(0.5, 0.42, 0.32), taste.w);
    surface.glow = mix(inside.rgb * (lamps + daylight), cloth * lamps * folds, blind) * pane * glass;
    surface.albedo = mix(surface.albedo, mix(vec3(joinery.z), cloth * blind * 0.55, glass), pane);

    if (family == FAMILY_GARAGE) {
        // Its decks are open, and dimly lit all night.
        surface.albedo *= 1.0 - 0.85 * pane;
        surface.glow = vec3(0.5, 0.56, 0.5) * (0.02 + 0.25 * u_darkness) * power() * pane * saturate(across.y);
        glass = 0.0;
    }

    // No two panes of glass lie quite in one plane.
    float mirror = is_shop ? 0.0 : v_walling.w;
    surface.reflectance = glass_reflectance(family, v_color, mirror);
    surface.gloss = pane * glass;
    if (is_curtain && !is_shop) {
        surface.gloss = mix(0.6 * (1.0 - window), 1.0, surface.gloss);
        surface.albedo = mix(surface.albedo * 0.7, v_color * 0.14, pane * glass * (1.0 - blind * 0.6));
    }
    surface.normal = normalize(surface.normal + (along * (taste.z - 0.5) + vec3(0.0, 0.0, taste.w - 0.5)) * 0.022 * pane);
    o_color = exposed(shade(surface));
}

//! The lamp map: the light of street lamps and shop windows on the ground.
//!
//! A texel's four bytes are the square root of the light, the x and y of the mean direction to its
//! sources (with 128 for zero), and the height of the ground that they stand on.

use super::LAMP_RANGE_M;
use super::raster::{Raster, TexelWindow};
use crate::base::math::square;
use crate::base::polygon::Rect;
use crate::city::{Building, City, Prop, PropKind, STREET_LEVEL_M};
use crate::sim::utilities::{Utilities, Utility};
use glam::{Vec2, Vec3};

pub const TEXEL_M: f32 = 2.5;
pub const UNLIT_TEXEL: [u8; 4] = [0, 128, 128, 0];

/// A point of light above level ground.
struct PointLight {
    position: Vec2,
    /// How far it is above the ground.
    height_m: f32,
    /// How far that ground is above the open ground round about, as on a bridge.
    ground_m: f32,
    /// The light on the ground straight below it, before the fade towards its reach.
    intensity: f32,
}

/// Paints a window of the lamp map, with every lamp and shop that has power. With no `utilities`,
/// all have it.
pub fn paint_lamp_map(
    city: &City,
    utilities: Option<&Utilities>,
    window: TexelWindow,
) -> Raster<[u8; 4]> {
    /// No light falls further than this from what bears it.
    const MAX_REACH_M: f32 = 30.0;
    let mut map = Raster::new(window, UNLIT_TEXEL);
    let lit_area = window.area().grown(MAX_REACH_M);
    for prop in city
        .props_in(lit_area)
        .into_iter()
        .map(|index| &city.props[index])
    {
        let Some(light) = lamp_light(city, prop) else {
            continue;
        };
        if utilities.is_none_or(|mains| mains.has_power_at(prop.position.truncate())) {
            paint_point_light(&mut map, &light);
        }
    }
    let has_power = |building_index: usize| {
        utilities.is_none_or(|mains| {
            mains
                .cut_upstream_of_building(Utility::Power, building_index)
                .is_none()
        })
    };
    for index in city.buildings_in(lit_area) {
        let building = &city.buildings[index];
        if building.has_shops && has_power(index) {
            paint_shop_windows(&mut map, building);
        }
    }
    map
}

/// Returns a prop's light, if it is a lamp.
fn lamp_light(city: &City, prop: &Prop) -> Option<PointLight> {
    let is_park_lamp = prop.kind == PropKind::ParkLamp;
    Some(PointLight {
        position: prop.lantern_position()?,
        height_m: if is_park_lamp { 4.2 } else { 8.0 },
        ground_m: prop.position.z
            - STREET_LEVEL_M
            - city.terrain.relief.rise_at(prop.position.truncate()),
        intensity: if is_park_lamp { 0.6 } else { 0.72 },
    })
}

/// Adds the light that shop windows spill over the sidewalk, as a row of weak lamps along each wall
/// of the lowest tier that is a front.
fn paint_shop_windows(map: &mut Raster<[u8; 4]>, building: &Building) {
    const MAX_SPACING_M: f32 = 4.0;
    for (edge, (start, end)) in building.tiers[0].outline.edges().enumerate() {
        if !building.is_shop_edge(edge) {
            continue;
        }
        let window_count = (start.distance(end) / MAX_SPACING_M).ceil();
        for window in 0..window_count as u32 {
            let light = PointLight {
                position: start.lerp(end, (window as f32 + 0.5) / window_count),
                height_m: 3.0,
                ground_m: 0.0,
                intensity: 0.16,
            };
            paint_point_light(map, &light);
        }
    }
}

/// Adds one light to the texels within its reach, and records the height of its ground in them.
fn paint_point_light(map: &mut Raster<[u8; 4]>, light: &PointLight) {
    const REACH_PER_HEIGHT: f32 = 2.6;
    const MIN_IRRADIANCE: f32 = 1e-3;
    let reach_m = REACH_PER_HEIGHT * light.height_m;
    let source = light.position.extend(light.height_m);
    let encoded_ground = (light.ground_m / LAMP_RANGE_M * 255.0) as u8;
    let region = Rect::from_centre(light.position, Vec2::splat(reach_m));
    map.for_each_texel_in(region, |centre, texel| {
        let [.., ground] = texel;
        *ground = (*ground).max(encoded_ground);

        let (to_light, distance_m) = (source - centre.extend(0.0)).normalize_and_length();
        // This is the cosine-cubed law of a point source over level ground, faded to zero at its
        // reach.
        let fade = (1.0 - square(square(distance_m / reach_m))).max(0.0);
        let irradiance = light.intensity * to_light.z * square(to_light.z) * fade;
        if irradiance > MIN_IRRADIANCE {
            add_light_to_texel(texel, irradiance, to_light);
        }
    });
}

/// Adds light to a texel, and turns its mean direction towards the new source by that light's share
/// of the total. `to_light` is a unit vector.
fn add_light_to_texel(texel: &mut [u8; 4], irradiance: f32, to_light: Vec3) {
    let [irradiance_root, direction_x, direction_y, _] = texel;
    let total = square(f32::from(*irradiance_root) / 255.0) + irradiance;
    let old_direction = Vec2::new(f32::from(*direction_x), f32::from(*direction_y));
    // Both directions are in the texel's encoding, which takes -1 to 1 onto 1 to 255.
    let new_direction = 128.0 + 127.0 * to_light.truncate();
    let mean_direction = old_direction.lerp(new_direction, irradiance / total);
    *irradiance_root = (total.sqrt() * 255.0).round() as u8;
    *direction_x = mean_direction.x.round() as u8;
    *direction_y = mean_direction.y.round() as u8;
}

use super::*;
use crate::city::City;
use crate::fixtures::{recipe, small_recipe};
use serde_json::Value;

fn features(city: &City, crop: Crop, kind: &str) -> Vec<Value> {
    let all = serde_json::to_value(geojson::collect(city, crop).unwrap()).unwrap();
    assert_eq!((&all["type"], &all["features"][0]["type"]), (&"FeatureCollection".into(), &"Feature".into()));
    all["features"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|feature| feature["properties"]["kind"] == kind)
        .cloned()
        .collect()
}

fn ring(feature: &Value) -> Vec<glam::DVec2> {
    serde_json::from_value(feature["geometry"]["coordinates"][0].clone()).unwrap()
}

/// A degree at 40.7° N is 84,518 m east and 111,048 m north.
fn area_m2(feature: &Value) -> f64 {
    let ring = ring(feature);
    assert_eq!(ring.first(), ring.last());
    ring.windows(2).map(|pair| (pair[0] - ring[0]).perp_dot(pair[1] - ring[0])).sum::<f64>() / 2.0
        * 84_518.0
        * 111_048.0
}

#[test]
fn rings_are_closed_anticlockwise_and_true_to_size() {
    let city = City::generate(&small_recipe("rings"));
    let all = |kind: &str| features(&city, Crop::NOTHING_LEFT_OUT, kind);
    for kind in ["land", "road", "park", "lot", "building"] {
        assert!(!all(kind).is_empty() && all(kind).iter().all(|feature| area_m2(feature) > 1.0), "{kind}");
    }
    assert!((area_m2(&all("land")[0]) / f64::from(city.terrain.island().coast.area()) - 1.0).abs() < 1e-4);
    // Asphalt and blocks tile what the shore drives enclose.
    let level: f64 = all("road").iter().filter(|road| road["properties"]["class"] != "bridge").map(area_m2).sum();
    let enclosed = city.terrain.lands.iter().map(|land| land.shore_kerb.area()).sum::<f32>();
    let expected = f64::from(enclosed - city.blocks.iter().map(|block| block.kerb.area()).sum::<f32>());
    assert!((level / expected - 1.0).abs() < 0.004, "{level} against {expected}");
}

#[test]
fn the_avenues_point_29_degrees_east_of_north() {
    let roads = features(&City::generate(&small_recipe("north")), Crop::NOTHING_LEFT_OUT, "road");
    let ring = ring(roads.iter().find(|road| road["properties"]["class"] == "avenue").unwrap());
    let along = (ring[1] - ring[0]) * glam::dvec2(84_518.0, 111_048.0);
    assert!((libm::atan(along.x / along.y).to_degrees() - 29.0).abs() < 0.01);
}

#[test]
fn a_crop_keeps_what_is_near_and_only_that() {
    let city = City::generate(&small_recipe("crop"));
    let centre = city.centres[0].position;
    let kept = features(&city, Crop { centre, radius_m: 200.0 }, "building");
    for building in &city.buildings {
        let is_kept = kept.iter().any(|feature| feature["properties"]["id"] == building.id.0);
        let off_m = building.tiers[0].outline.distance_to_outline(centre);
        assert!(if is_kept { off_m < 230.0 } else { off_m > 200.0 });
    }
}

#[test]
fn a_city_on_the_antimeridian_or_a_pole_is_refused() {
    for site in [("site.longitude_deg", "180"), ("site.latitude_deg", "-90")] {
        let city = City::generate(&recipe(&[("scale", "0.05"), site]));
        assert!(geojson::collect(&city, Crop::NOTHING_LEFT_OUT).err().unwrap().to_string().contains(site.0));
    }
}

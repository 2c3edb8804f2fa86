use super::*;
use crate::base::id::ThingId;
use crate::city::{BuildingUse, City, GroundTile, NEEDLE_POD_SHARE, Roof, VehicleKind};
use crate::fixtures::{recipe, small_recipe};
use crate::mesh::figure::{ACCESSORIES, BakedAnimation, BuiltInGait, Figure, UMBRELLA};
use crate::mesh::instances::{Instance, StrideLengths};
use crate::mesh::model_bounds::ModelBounds;
use crate::mesh::models::Model;
use crate::mesh::{Detail, MeshItem, Patch, StandaloneItem};
use crate::world::World;
use boxes::UprightBox;
use glam::{DVec2, Vec3};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// The metres in a degree of longitude (x) and of latitude (y) at the default site, 40.7° N.
const METRES_PER_DEGREE: DVec2 = DVec2::new(84_518.0, 111_048.0);

fn tiny_city(seed: u32) -> City {
    City::generate(&recipe(&[("seed", &seed.to_string()), ("scale", "0.1")]))
}

/// The GeoJSON features in a crop, as JSON.
fn features_in(city: &City, crop: Crop) -> Vec<Value> {
    let collection = serde_json::to_value(geojson::collect_features(city, crop).unwrap()).unwrap();
    assert_eq!(collection["type"], "FeatureCollection");
    assert_eq!(collection["features"][0]["type"], "Feature");
    collection["features"].as_array().unwrap().clone()
}

/// Those whose `kind` property has this value.
fn features_of_kind(city: &City, crop: Crop, kind: &str) -> Vec<Value> {
    let mut features = features_in(city, crop);
    features.retain(|feature| feature["properties"]["kind"] == kind);
    features
}

/// The features in a crop by their ids, none of which may occur twice.
fn features_by_id(city: &City, crop: Crop) -> BTreeMap<u64, Value> {
    let mut by_id = BTreeMap::new();
    for feature in features_in(city, crop) {
        let earlier = by_id.insert(feature["id"].as_u64().unwrap(), feature.clone());
        assert!(earlier.is_none(), "{feature}");
    }
    by_id
}

/// The longitudes and latitudes of a polygon's outer ring.
fn ring(feature: &Value) -> Vec<DVec2> {
    serde_json::from_value(feature["geometry"]["coordinates"][0].clone()).unwrap()
}

/// A polygon's signed area. It also checks that its ring is closed.
fn area_m2(feature: &Value) -> f64 {
    let ring = ring(feature);
    assert_eq!(ring.first(), ring.last());
    let twice_area_deg2: f64 = ring
        .windows(2)
        .map(|edge| (edge[0] - ring[0]).perp_dot(edge[1] - ring[0]))
        .sum();
    twice_area_deg2 / 2.0 * METRES_PER_DEGREE.x * METRES_PER_DEGREE.y
}

#[test]
fn rings_are_closed_anticlockwise_and_true_to_size() {
    let city = City::generate(&small_recipe("rings"));
    let all = |kind: &str| features_of_kind(&city, Crop::WHOLE_CITY, kind);
    for kind in ["land", "road", "park", "lot", "building"] {
        let features = all(kind);
        assert!(!features.is_empty(), "{kind}");
        assert!(
            features.iter().all(|feature| area_m2(feature) > 1.0),
            "{kind}"
        );
    }
    let island_m2 = f64::from(city.terrain.island().coast.area());
    assert!((area_m2(&all("land")[0]) / island_m2 - 1.0).abs() < 1e-4);

    // The roads and the junctions tile the asphalt that the meshes leave room for.
    let asphalt_m2: f64 = all("road")
        .iter()
        .filter(|road| road["properties"]["class"] != "bridge")
        .map(area_m2)
        .sum();
    let asphalt = GroundTile::new(&city, city.terrain.built_bounds).asphalt();
    let rings_m2 = asphalt.pieces().map(|piece| {
        piece
            .rings()
            .map(|ring| f64::from(ring.area()))
            .sum::<f64>()
    });
    let ramps = city
        .bridges
        .iter()
        .map(|bridge| &city.streets.roads[bridge.road]);
    let ramps_m2: f32 = ramps
        .flat_map(|road| {
            road.ground_spans()
                .into_iter()
                .map(|span| 2.0 * road.half_width_m() * span.length_m())
        })
        .sum();
    let expected_m2 = rings_m2.sum::<f64>() - f64::from(ramps_m2);
    assert!(
        (asphalt_m2 / expected_m2 - 1.0).abs() < 0.004,
        "{asphalt_m2} against {expected_m2}"
    );
}

#[test]
fn the_avenues_point_29_degrees_east_of_north() {
    let roads = features_of_kind(
        &City::generate(&small_recipe("north")),
        Crop::WHOLE_CITY,
        "road",
    );
    let ring = ring(
        roads
            .iter()
            .find(|road| road["properties"]["class"] == "avenue")
            .unwrap(),
    );
    let along = (ring[1] - ring[0]) * METRES_PER_DEGREE;
    assert!((libm::atan(along.x / along.y).to_degrees() - 29.0).abs() < 0.01);
}

#[test]
fn a_crop_keeps_what_is_near_and_only_that() {
    let city = City::generate(&small_recipe("crop"));
    let centre = city.midtown().position;
    let kept = features_of_kind(
        &city,
        Crop {
            centre,
            radius_m: 200.0,
        },
        "building",
    );
    for building in city.buildings.iter() {
        let is_kept = kept
            .iter()
            .any(|feature| feature["properties"]["id"] == building.id.0);
        let off_m = building.tiers[0].outline.distance_to_outline(centre);
        assert!(if is_kept {
            off_m < 230.0
        } else {
            off_m > 200.0
        });
    }
}

#[test]
fn a_city_on_the_antimeridian_or_a_pole_is_refused() {
    for site in [("site.longitude_deg", "180"), ("site.latitude_deg", "-90")] {
        let city = City::generate(&recipe(&[("scale", "0.05"), site]));
        assert!(
            geojson::collect_features(&city, Crop::WHOLE_CITY)
                .err()
                .unwrap()
                .to_string()
                .contains(site.0)
        );
    }
}

#[test]
fn every_feature_has_an_id_of_its_own_that_a_crop_does_not_change() {
    for seed in 0..4 {
        let city = tiny_city(seed);
        let crop = Crop {
            centre: city.midtown().position,
            radius_m: 150.0,
        };
        let all = features_by_id(&city, Crop::WHOLE_CITY);
        let near = features_by_id(&city, crop);
        assert!(near.len() > 20 && near.len() < all.len());
        assert!(near.iter().all(|(id, feature)| all[id] == *feature));
        for building in city.buildings.iter() {
            let id = building.id.0;
            assert_eq!(all[&id.into()]["properties"]["id"], id);
        }
        for (index, road) in city.streets.roads.indexed() {
            let id = ThingId::road(index).0;
            let properties = &all[&id.into()]["properties"];
            assert_eq!(properties["road_id"], id, "{properties}");
            assert_eq!(properties["class"], json!(road.class), "{properties}");
        }
    }
}

#[test]
fn every_building_stands_within_its_footprint_and_is_as_tall_as_it_is_said_to_be() {
    // The last word of the name of each building whose footprint is wider than its lowest tier.
    let mut widened = BTreeSet::new();
    for seed in 0..8 {
        let city = tiny_city(seed);
        for item in StandaloneItem::all(&city) {
            let MeshItem::Building(index) = item.mesh_item else {
                continue;
            };
            let building = &city.buildings[index];
            let massing = item.build_patch(&city, Detail::Massing);
            assert_within_footprint(building, &massing);
            assert_stated_heights_are_drawn(&city, building, &massing);
            if building.footprint().vertices != building.tiers[0].outline.vertices {
                let name = building.name.as_ref().unwrap();
                widened.insert(name.rsplit(' ').next().unwrap().to_owned());
            }
        }
    }
    assert_eq!(Vec::from_iter(widened), ["Helix", "Needle", "Rotunda"]);
}

/// Steeples and the like stand up to a metre proud of their walls, as do a house's eaves.
fn assert_within_footprint(building: &Building, massing: &Patch) {
    let footprint = building.footprint();
    let overhang_m = massing
        .meshes()
        .flat_map(|(_, mesh)| mesh.points())
        .map(Vec3::truncate)
        .filter(|&point| !footprint.contains(point))
        .map(|point| footprint.distance_to_outline(point))
        .fold(0.0, f32::max);
    assert!(overhang_m < 1.5, "{overhang_m} m: {building:?}");
    assert!(footprint.area() > 0.0, "{building:?}");
}

fn assert_stated_heights_are_drawn(city: &City, building: &Building, massing: &Patch) {
    let properties = building_properties(city, building, &city.dossier(building));
    let height_m = properties["height_m"].as_f64().unwrap() as f32;
    let peak_m = properties["peak_m"].as_f64().unwrap() as f32;
    let drawn_m = massing.bounds().max.z - building.floor_level_m(0.0);
    // A flat roof's stair housing, of 2.6 m, is not part of the massing.
    assert!(
        (-0.5..2.7).contains(&(peak_m - drawn_m)),
        "{drawn_m} m: {properties}"
    );
    assert!(height_m <= peak_m, "{properties}");
    if matches!(building.roof, Roof::Lantern | Roof::Needle) {
        assert!(
            height_m > NEEDLE_POD_SHARE * drawn_m,
            "{drawn_m} m: {properties}"
        );
        assert_eq!(properties["family"], "civic", "{properties}");
    }
    assert!(building.usage != BuildingUse::Lighthouse || height_m == 29.0);
}

/// `tests/all/labels.rs` shows that they are large enough.
#[test]
fn the_boxes_of_people_and_vehicles_are_little_larger_than_their_bodies() {
    assert_eq!(ACCESSORIES[UMBRELLA.ilog2() as usize].name, "umbrella");
    let world = World::new(&recipe(&[("scale", "0.1"), ("weather", "rain")])).unwrap();
    let figure = Figure::built_in();
    let extents = ModelBounds::new(&figure, &BakedAnimation::built_in(BuiltInGait::Ride));
    let mut movers = Vec::new();
    Instance::add_movers(
        &mut movers,
        &world,
        0.0,
        StrideLengths {
            walk_m: figure.walker.cycle_m,
            jog_m: figure.walker.cycle_m,
        },
        |_, _| true,
        |_, _| true,
    );
    let mut models = BTreeSet::new();
    // On a ramp, an upright box has to be larger.
    for mover in movers
        .into_iter()
        .filter(|mover| (mover.rotation * Vec3::X).z.abs() < 0.005)
    {
        let largest = match mover.model {
            // The widest, with a bag, measure 0.802 m across.
            Model::Person if mover.state.y == 0.0 => Vec3::new(0.6, 0.81, 1.82),
            Model::Person | Model::Jogger | Model::Posed(_) => Vec3::new(1.5, 0.81, 1.9),
            Model::Vehicle(style) if style.kind().is_long() => {
                style.kind().size() + Vec3::new(0.7, 0.7, 0.8)
            }
            Model::Vehicle(style) => style.kind().size() + Vec3::new(0.3, 0.4, 0.4),
            _ => continue,
        };
        let UprightBox { centre, size, .. } =
            UprightBox::around_instances(&[mover], &extents).unwrap();
        assert!(size.cmplt(largest * mover.scale).all(), "{size}: {mover:?}");
        assert_eq!(centre.truncate(), mover.position.truncate());
        models.insert(mover.model);
    }
    assert!(
        VehicleKind::ALL.iter().all(|&kind| models
            .iter()
            .any(|model| matches!(model, Model::Vehicle(style) if style.kind() == kind))),
        "{models:?}"
    );
}

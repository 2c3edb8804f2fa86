use super::instances::Instance;
use super::instances::people::CrowdMoment;
use super::instances::state::FigureState;
use super::looks::DressWeather;
use super::models::Model;
use super::*;
use crate::city::City;
use crate::fixtures::{recipe, small_recipe};
use crate::mesh::instances::StrideLengths;

use crate::sim::residents::AgeGroup;
use crate::world::World;
use glam::{Vec2, Vec3};

/// Asserts that every triangle has area, and winds the way its normals point.
fn assert_sound(mesh: &Mesh, name: &str) {
    assert!(mesh.points().all(Vec3::is_finite), "{name}");
    for triangle in mesh.sort_by_facing().indices.chunks_exact(3) {
        let [a, b, c] =
            [0, 1, 2].map(|corner| Vec3::from(mesh.positions[triangle[corner] as usize]));
        let normal: Vec3 = triangle
            .iter()
            .map(|&i| Vec3::from_slice(&mesh.normals[i as usize].map(f32::from)))
            .sum();
        assert!(
            (b - a).cross(c - a).dot(normal) > 0.0,
            "{name}: {a} {b} {c} with normal {normal}"
        );
    }
}

#[test]
fn every_patch_is_sound() {
    for seed in 0..3 {
        let city = City::generate(&recipe(&[("seed", &seed.to_string()), ("scale", "0.15")]));
        let patch_index = PatchIndex::new(&city);
        for (key, _) in Detail::ALL
            .into_iter()
            .flat_map(|detail| patch_index.patches_at(detail))
        {
            for (material, mesh) in patch_index.build_patch(&city, key).meshes() {
                assert_sound(mesh, &format!("seed {seed}, {key:?}, {material:?}"));
            }
        }
    }
}

#[test]
fn every_model_is_sound_fits_its_sphere_and_thins_with_distance() {
    for model in Model::all() {
        let levels: Vec<Patch> = model.lods().map(|lod| model.build_patch(lod)).collect();
        for mesh in levels.iter().map(|patch| &patch[Material::Solid]) {
            assert_sound(mesh, &format!("{model:?}"));
            let centre = Vec3::Z * model.radius_m() / 2.0;
            let radius_m = model.radius_m();
            assert!(
                mesh.points()
                    .all(|point| point.distance(centre) <= radius_m),
                "{model:?}"
            );
        }
        let triangles = levels.iter().map(|patch| {
            patch
                .meshes()
                .map(|(_, mesh)| mesh.indices.len())
                .sum::<usize>()
        });
        assert!(triangles.rev().is_sorted(), "{model:?}");
    }
}

#[test]
fn bays_fit_their_walls_so_that_no_corner_cuts_a_window() {
    let mut mesh = Mesh::default();
    City::generate(&small_recipe("bays"))
        .buildings
        .iter()
        .for_each(|building| facades::add_walls(&mut mesh, building, [None; 2]));
    assert!(
        mesh.data.len() > 10_000
            && mesh
                .data
                .iter()
                .all(|[bay, floor, ..]| bay.fract() == 0.0 && floor.fract() == 0.0)
    );
}

#[test]
fn no_two_neighbours_look_alike_or_keep_in_step() {
    let mut world = World::new(&recipe(&[("scale", "0.25"), ("people", "7500")])).unwrap();
    let posed = |world: &World| -> Vec<Instance> {
        world
            .simulation()
            .crowd
            .people()
            .iter()
            .map(|person| {
                let strides = StrideLengths {
                    walk_m: 1.44,
                    jog_m: 2.1,
                };
                let moment = CrowdMoment {
                    lag_ticks: 0.0,
                    seconds: 0.0,
                    strides,
                    weather: DressWeather::FAIR,
                    player: None,
                };
                Instance::from_person(person, AgeGroup::Adult, &moment)
            })
            .collect()
    };
    let before = posed(&world);
    world.run_ticks(50);
    let after = posed(&world);
    let state = |person: &Instance| FigureState::unpack(person.state);
    let in_step = |a: &Instance, b: &Instance| (state(a).phase - state(b).phase).abs() < 0.02;
    let mut pairs = 0;
    let mut locked = 0;
    for (i, a) in before.iter().enumerate() {
        for (j, b) in before[..i]
            .iter()
            .enumerate()
            .filter(|(_, b)| a.position.distance(b.position) < 4.0)
        {
            let is_dressed_alike = a.tint == b.tint && state(a).accessories == state(b).accessories;
            assert!(!is_dressed_alike || (a.scale - b.scale).abs() > 0.005);
            if [a, b, &after[i], &after[j]]
                .iter()
                .all(|person| state(person).motion_blend == 1.0)
            {
                pairs += 1;
                locked += u32::from(in_step(a, b) && in_step(&after[i], &after[j]));
            }
        }
    }
    assert!(
        pairs > 300 && locked * 100 < pairs,
        "{locked} of {pairs} pairs keep in step"
    );
}

#[test]
fn every_sign_says_what_the_dossier_says_in_letters_that_exist() {
    let city = City::generate(&small_recipe("signs"));
    let mut texts = city.streets.names.clone();
    for building in city.buildings.iter() {
        let dossier = city.dossier(building);
        let signs: Vec<String> = signage::building_signs(&city, building)
            .into_iter()
            .map(|sign| sign.text)
            .collect();
        let (shops, own) = signs.split_at(dossier.shops.len());
        assert!(
            shops == dossier.shops && dossier.address.starts_with(&format!("{} ", own[0])),
            "{dossier:?}"
        );
        assert_eq!(own.get(1).unwrap_or(&dossier.address), &dossier.name);
        texts.extend(signs);
    }
    let letters: std::collections::BTreeSet<char> =
        texts.concat().replace(' ', "").chars().collect();
    let typefaces = super::lettering::Typeface::ALL;
    for (letter, typeface) in letters
        .iter()
        .flat_map(|letter| typefaces.map(|face| (letter, face)))
    {
        let mut mesh = Mesh::default();
        mesh.add_text_in(
            typeface,
            &letter.to_string(),
            Vec3::ZERO,
            Vec2::ONE,
            Paint::IRON,
        );
        assert!(
            !mesh.is_empty() && mesh.points().all(|point| point.abs().max_element() < 0.52),
            "{letter}"
        );
    }
}

#[test]
fn ruling_out_whole_lanes_loses_no_vehicle() {
    for seed in 0..3 {
        let world = World::new(&small_recipe(seed)).unwrap();
        for eye in world
            .city()
            .streets
            .junctions
            .iter()
            .step_by(5)
            .map(|junction| junction.position)
        {
            let count = |slack_m: f32| {
                let mut movers = Vec::new();
                let is_visible = |model, position: Vec3| {
                    model != Model::Person && position.truncate().distance(eye) < 150.0
                };
                let is_circle_visible =
                    |centre, radius_m| eye.distance(centre) - radius_m < 150.0 + slack_m;
                Instance::add_movers(
                    &mut movers,
                    &world,
                    0.0,
                    StrideLengths {
                        walk_m: 1.0,
                        jog_m: 1.0,
                    },
                    is_visible,
                    is_circle_visible,
                );
                movers.len()
            };
            assert_eq!(count(0.0), count(f32::INFINITY), "seed {seed} at {eye}");
        }
    }
}

#[test]
fn brake_lights_are_on_while_a_vehicle_slows_or_stands() {
    let mut world = World::new(&recipe(&[("scale", "0.1"), ("people", "0")])).unwrap();
    let speeds = |world: &World| -> std::collections::BTreeMap<_, _> {
        world
            .simulation()
            .traffic
            .vehicles()
            .map(|vehicle| (vehicle.id, vehicle.speed_mps))
            .collect()
    };
    let before = speeds(&world);
    world.run_ticks(1);
    let after = speeds(&world);
    let mut movers = Vec::new();
    let mut braking_count = 0;
    let mut pulling_count = 0;
    Instance::add_movers(
        &mut movers,
        &world,
        0.0,
        StrideLengths {
            walk_m: 1.0,
            jog_m: 1.0,
        },
        |_, _| true,
        |_, _| true,
    );
    for mover in movers
        .iter()
        .filter(|mover| matches!(mover.model, Model::Vehicle(_)))
    {
        let (Some(&from), Some(&to)) = (before.get(&mover.thing), after.get(&mover.thing)) else {
            continue;
        };
        let is_braking = to < from - 0.05 || to == 0.0;
        let is_pulling = to > from && to > 0.2;
        if is_braking || is_pulling {
            let [_, _, brake_lights, _] = mover.state.to_array();
            assert_eq!(
                brake_lights,
                f32::from(is_braking),
                "from {from} to {to} m/s"
            );
            if is_braking {
                braking_count += 1;
            } else {
                pulling_count += 1;
            }
        }
    }
    assert!(
        pulling_count > 20 && braking_count > 20,
        "{pulling_count} pulling, {braking_count} braking"
    );
}

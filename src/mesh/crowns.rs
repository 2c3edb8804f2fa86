//! The tops by which a building is known from afar: spires, domes, steeples, stacks and the like.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::roofs::{housing, masonry, ridge_direction, roofing, slates};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::hashed_pick;
use crate::city::{
    Building, Family, NEEDLE_POD_HEIGHT_M, NEEDLE_POD_RADIUS_M, NEEDLE_POD_SHARE, NEEDLE_POD_SIDES,
    Roof,
};
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, PI, TAU};

const CONCRETE: Paint = Finish::Floodlit.of([204, 200, 190]);
const WHITEWASH: Paint = Finish::Floodlit.of([236, 232, 222]);
const LIT_GLASS: Paint = Finish::Sign.of([60, 74, 84]);

pub fn add(mesh: &mut Mesh, building: &Building) {
    let top = &building.top_tier().outline;
    let eaves = building.eaves();
    let rise_m = building.roof_rise_m;
    let centre = top.centroid();
    let peak = eaves + rise_m;
    let width_m = 2.0 * top.distance_to_outline(top.centroid());
    let floodlit = Finish::Floodlit.of(building.wall_color);
    match building.roof {
        Roof::Pyramid => {
            let drum = top.scaled(centre, 0.86);
            let shoulder = eaves + 0.15 * rise_m;
            let metal = hashed_pick(
                building.id.0,
                2,
                &[
                    Paint::COPPER.color,
                    [96, 100, 104],
                    [140, 122, 88],
                    [70, 76, 86],
                ],
            );
            mesh.band((&drum, eaves), (&drum, shoulder), floodlit);
            mesh.band(
                (&drum, shoulder),
                (&top.scaled(centre, 0.0), peak),
                Finish::Slates.of(metal),
            );
        }
        Roof::Spire => {
            const STEPS: [f32; 4] = [0.74, 0.54, 0.37, 0.22];
            let step_m = (width_m * 0.25).min(rise_m * 0.15);
            for (step, share) in STEPS.into_iter().enumerate() {
                let levels = [step, step + 1].map(|step| eaves + step as f32 * step_m);
                mesh.prism(&top.scaled(centre, share), levels, floodlit, Paint::STEEL);
            }
            aerial(
                mesh,
                centre.extend(eaves + STEPS.len() as f32 * step_m),
                peak,
                width_m * 0.09,
            );
        }
        Roof::Mast => {
            mesh.prism(
                &housing(building),
                [eaves, eaves + 6.0],
                masonry(building).shaded(0.85),
                roofing(building),
            );
            aerial(mesh, centre.extend(eaves + 6.0), peak, 1.1);
        }
        Roof::Vault => vault(mesh, building),
        Roof::Dome if building.family == Family::GlassTower => {
            mesh.ellipsoid(
                centre.extend(eaves),
                [width_m / 2.0, width_m / 2.0, rise_m],
                16,
                Finish::Glass.of(building.wall_color),
            );
        }
        Roof::Dome => dome(
            mesh,
            centre.extend(eaves),
            (0.3 * width_m).min(0.28 * rise_m),
            rise_m,
            floodlit,
        ),
        Roof::Steeples => steeples(mesh, building),
        Roof::Clock => clock(mesh, top, [eaves, peak], floodlit),
        Roof::Needle => needle(mesh, centre.extend(eaves), rise_m),
        Roof::Stacks => {
            for foot in building.chimneys().map(|foot| foot.extend(eaves)) {
                mesh.lathe(
                    foot,
                    &[[3.4, 0.0], [3.4, 7.0], [2.7, 8.0]],
                    4,
                    masonry(building),
                );
                mesh.lathe(
                    foot,
                    &[[2.3, 7.0], [1.7, rise_m - 4.0]],
                    12,
                    Finish::Masonry.of([214, 204, 184]),
                );
                mesh.lathe(
                    foot,
                    &[[1.9, rise_m - 4.0], [1.9, rise_m], [0.0, rise_m - 1.0]],
                    12,
                    Paint::IRON,
                );
            }
        }
        Roof::Tank => {
            let shaft = [
                [5.0, 0.0],
                [4.4, rise_m - 17.0],
                [7.2, rise_m - 14.0],
                [7.2, rise_m - 6.0],
                [7.7, rise_m - 5.6],
            ];
            mesh.lathe(centre.extend(eaves), &shaft, 8, floodlit);
            mesh.lathe(
                centre.extend(eaves),
                &[[7.7, rise_m - 5.6], [0.0, rise_m]],
                8,
                Paint::COPPER,
            );
        }
        Roof::Lantern => lighthouse(mesh, centre.extend(eaves), rise_m),
        Roof::Flat | Roof::Gable | Roof::Hip | Roof::Mansard => {}
    }
}

fn aerial(mesh: &mut Mesh, foot: Vec3, peak: f32, radius_m: f32) {
    let rise = peak - foot.z - 1.0;
    mesh.lathe(
        foot,
        &[
            [radius_m, 0.0],
            [radius_m * 0.45, rise * 0.35],
            [0.18, rise],
        ],
        6,
        Paint::STEEL,
    );
    mesh.ellipsoid(
        foot + Vec3::Z * (rise + 0.3),
        Vec3::splat(0.7),
        4,
        Paint::BEACON,
    );
}

/// A half barrel with a glazed crown and glazed ends.
fn vault(mesh: &mut Mesh, building: &Building) {
    const STRIPS: usize = 12;
    let top = &building.top_tier().outline;
    let along = ridge_direction(building);
    let [half_length_m, half_m] = [along, along.perp()].map(|way| top.reach(top.centroid(), way));
    mesh.stand_at(top.centroid().extend(building.eaves()), along);
    let rib = |x: f32| -> Vec<Vec3> {
        let turns = (0..=STRIPS).map(|strip| Vec2::from_angle(PI * strip as f32 / STRIPS as f32));
        turns
            .map(|turn| Vec3::new(x, turn.x * half_m, turn.y * building.roof_rise_m))
            .collect()
    };
    let back = rib(-half_length_m);
    let front = rib(half_length_m);
    for strip in 0..STRIPS {
        let paint = if (4..8).contains(&strip) {
            Finish::Glass.of([84, 112, 126])
        } else {
            slates(building)
        };
        mesh.face(
            &[back[strip], back[strip + 1], front[strip + 1], front[strip]],
            paint,
        );
    }
    mesh.face(&front, LIT_GLASS);
    mesh.back_face(&back, LIT_GLASS);
    let bays = (half_length_m / 3.0).round();
    for bay in 0..=bays as u32 {
        let rib = rib(half_length_m * (2.0 * bay as f32 / bays - 1.0));
        rib.windows(2)
            .for_each(|pair| mesh.beam(pair[0], pair[1], [0.5, 0.4], Paint::LIMESTONE));
        for point in rib[2..STRIPS - 1].iter().filter(|_| bay % bays as u32 == 0) {
            mesh.beam(point.with_z(0.0), *point, [0.25, 0.25], Paint::LIMESTONE);
        }
    }
    mesh.stand_at_origin();
}

/// On a ring of columns, under a lantern.
fn dome(mesh: &mut Mesh, foot: Vec3, radius_m: f32, rise_m: f32, stone: Paint) {
    let [plinth, springing, crown] = [0.1, 0.42, 0.78].map(|share| share * rise_m);
    let drum = [
        [1.14, 0.0],
        [1.14, plinth],
        [0.84, plinth],
        [0.84, springing - 1.4],
        [1.1, springing - 1.4],
        [1.1, springing],
        [0.9, springing],
    ];
    mesh.lathe(
        foot,
        &drum.map(|[share, height]| [share * radius_m, height]),
        20,
        stone,
    );
    for column in (0..20)
        .map(|column| foot + (Vec2::from_angle(TAU * column as f32 / 20.0) * radius_m).extend(0.0))
    {
        mesh.tube(
            column + Vec3::Z * plinth,
            column + Vec3::Z * (springing - 1.4),
            [0.5, 0.42],
            6,
            stone,
        );
    }
    let curve = |step: u32| {
        Vec2::from_angle(FRAC_PI_2 * step as f32 / 7.0)
            * Vec2::new(0.96 * radius_m, crown - springing)
    };
    mesh.lathe(
        foot + Vec3::Z * springing,
        &[0, 1, 2, 3, 4, 5, 6, 7].map(|step| curve(step).abs().into()),
        20,
        Paint::COPPER,
    );
    mesh.lathe(
        foot,
        &[[1.7, crown - 1.0], [1.7, crown + 3.6], [2.1, crown + 3.8]],
        8,
        stone,
    );
    mesh.lathe(
        foot,
        &[[2.1, crown + 3.8], [0.5, crown + 5.4], [0.0, rise_m]],
        8,
        Finish::Metal.of([212, 170, 72]),
    );
}

/// Two at the front corners, with a rose window between them.
fn steeples(mesh: &mut Mesh, building: &Building) {
    const HALF_M: f32 = 3.7;
    let (a, b) = building.entrance_edge().1;
    let width_m = a.distance(b);
    let stone = masonry(building);
    let eaves = building.eaves();
    let belfry = eaves + 0.45 * building.roof_rise_m;
    let peak = eaves + building.roof_rise_m;
    mesh.stand_at(a.extend(0.0), (b - a).normalize());
    for centre in [HALF_M - 0.5, width_m + 0.5 - HALF_M].map(|x| Vec2::new(x, HALF_M - 0.6)) {
        let shaft = Rect::around(centre, Vec2::splat(HALF_M)).polygon();
        let stages = [
            [0.0, building.level(0.0)],
            [0.0, eaves],
            [0.35, eaves + 0.3],
            [-0.2, eaves + 1.2],
            [-0.2, belfry - 1.0],
            [0.3, belfry],
        ];
        mesh.moulding(&shaft, &stages, Finish::Floodlit.of(building.wall_color));
        mesh.lid(&shaft.mitred(-0.3), belfry, stone);
        mesh.lathe(
            centre.extend(belfry),
            &[[HALF_M - 0.3, 0.0], [0.0, peak - belfry]],
            8,
            slates(building),
        );
        for (corner, next) in shaft.mitred(0.15).edges() {
            mesh.lathe(
                corner.extend(belfry),
                &[[0.8, 0.0], [0.8, 2.0], [0.0, 6.0]],
                4,
                stone,
            );
            for (share, sill) in [0.33, 0.67]
                .into_iter()
                .flat_map(|share| [(share, belfry - 9.5), (share, eaves + 3.0)])
            {
                let [left, middle, right] =
                    [-0.1, 0.0, 0.1].map(|offset| corner.lerp(next, share + offset));
                let lancet = [
                    (left, 0.0),
                    (right, 0.0),
                    (right, 5.5),
                    (middle, 7.0),
                    (left, 5.5),
                ];
                mesh.face(
                    &lancet.map(|(point, up_m)| point.extend(sill + up_m)),
                    Paint::IRON,
                );
            }
        }
    }
    let rose = Vec3::new(width_m / 2.0, 0.0, eaves + 1.0);
    mesh.lathe_about(
        rose,
        Vec3::NEG_Y,
        &[[3.8, 0.0], [3.8, 0.5], [3.2, 0.5], [3.2, 0.2]],
        16,
        stone,
    );
    mesh.lathe_about(
        rose,
        Vec3::NEG_Y,
        &[[3.2, 0.2], [0.0, 0.2]],
        16,
        Finish::Sign.of([64, 56, 120]),
    );
    for spoke in 0..6 {
        let way = Vec2::from_angle(0.2 + PI * spoke as f32 / 6.0) * 3.2;
        let spoke = Vec3::new(way.x, 0.0, way.y);
        mesh.beam(
            rose - spoke - Vec3::Y * 0.25,
            rose + spoke - Vec3::Y * 0.25,
            [0.2, 0.16],
            stone,
        );
    }
    mesh.stand_at_origin();
}

fn clock(mesh: &mut Mesh, shaft: &Polygon, [eaves, peak]: [f32; 2], stone: Paint) {
    const STAGE_M: f32 = 10.0;
    mesh.moulding(
        shaft,
        &[
            [0.0, eaves - 1.0],
            [0.7, eaves],
            [0.7, eaves + STAGE_M - 0.8],
            [1.3, eaves + STAGE_M],
        ],
        stone,
    );
    let cap = shaft.mitred(-1.3);
    mesh.band(
        (&cap, eaves + STAGE_M),
        (&cap.scaled(cap.centroid(), 0.0), peak),
        Paint::COPPER,
    );
    for (a, b) in shaft.mitred(-0.7).edges() {
        mesh.stand_at(
            a.midpoint(b).extend(eaves + 0.46 * STAGE_M),
            (b - a).normalize(),
        );
        mesh.lathe_about(
            Vec3::ZERO,
            Vec3::NEG_Y,
            &[[4.1, 0.0], [4.1, 0.3], [3.6, 0.3]],
            20,
            Paint::IRON,
        );
        mesh.lathe_about(
            Vec3::ZERO,
            Vec3::NEG_Y,
            &[[3.7, 0.15], [0.0, 0.15]],
            20,
            Finish::Sign.of([246, 238, 212]),
        );
        let stroke = |mesh: &mut Mesh, hour: f32, [from_m, to_m]: [f32; 2], width_m: f32| {
            let way = Vec2::from_angle(0.001 + TAU * hour / 12.0);
            let [from, to] =
                [from_m, to_m].map(|reach_m| Vec3::new(way.y * reach_m, -0.25, way.x * reach_m));
            mesh.beam(from, to, [0.1, width_m], Paint::IRON);
        };
        (0..12).for_each(|hour| stroke(mesh, hour as f32, [2.8, 3.5], 0.2));
        stroke(mesh, 10.17, [-0.4, 2.0], 0.34);
        stroke(mesh, 2.0, [-0.5, 3.1], 0.24);
    }
    mesh.stand_at_origin();
}

/// A broadcasting tower: a flared concrete shaft, a pod with a band of windows, and an aerial.
fn needle(mesh: &mut Mesh, foot: Vec3, rise_m: f32) {
    const WINDOWS: Paint = Finish::Sign.of([96, 120, 140]);
    let pod = NEEDLE_POD_SHARE * rise_m;
    mesh.lathe(
        foot,
        &[
            [13.0, 0.0],
            [9.0, 0.12 * pod],
            [6.4, 0.45 * pod],
            [5.0, pod - 16.0],
            [17.0, pod - 5.0],
            [20.0, pod],
        ],
        NEEDLE_POD_SIDES,
        CONCRETE,
    );
    mesh.lathe(
        foot,
        &[[19.5, pod], [20.5, pod + 5.0]],
        NEEDLE_POD_SIDES,
        WINDOWS,
    );
    mesh.lathe(
        foot,
        &[
            [NEEDLE_POD_RADIUS_M, pod + 5.0],
            [NEEDLE_POD_RADIUS_M, pod + 6.5],
            [14.0, pod + 9.0],
        ],
        NEEDLE_POD_SIDES,
        CONCRETE,
    );
    mesh.lathe(
        foot,
        &[[14.0, pod + 9.0], [14.0, pod + 12.5]],
        NEEDLE_POD_SIDES,
        WINDOWS,
    );
    mesh.lathe(
        foot,
        &[
            [15.0, pod + 12.5],
            [4.2, pod + NEEDLE_POD_HEIGHT_M],
            [3.2, 0.86 * rise_m],
            [0.0, 0.86 * rise_m + 2.0],
        ],
        NEEDLE_POD_SIDES,
        CONCRETE,
    );
    aerial(mesh, foot + Vec3::Z * 0.86 * rise_m, foot.z + rise_m, 1.9);
}

fn lighthouse(mesh: &mut Mesh, foot: Vec3, rise_m: f32) {
    const RED: Paint = Finish::Floodlit.of([178, 44, 36]);
    let gallery = rise_m - 6.0;
    for band in 0..5 {
        let profile =
            [band, band + 1].map(|edge| [3.7 - 0.27 * edge as f32, gallery * edge as f32 / 5.0]);
        mesh.lathe(
            foot,
            &profile,
            16,
            if band % 2 == 0 { WHITEWASH } else { RED },
        );
    }
    let deck = foot + Vec3::Z * gallery;
    mesh.lathe(
        deck,
        &[[2.3, -0.8], [3.4, 0.0], [3.4, 0.3], [1.8, 0.3], [1.8, 1.1]],
        16,
        Paint::IRON,
    );
    mesh.lathe(
        deck,
        &[[1.7, 1.1], [1.7, 3.3]],
        10,
        Finish::Lamp.of([255, 240, 200]),
    );
    mesh.lathe(
        deck,
        &[[0.0, 3.3], [2.2, 3.3], [1.4, 4.5], [0.2, 5.1], [0.0, 6.0]],
        10,
        RED,
    );
    let rail = Polygon::regular(foot.truncate(), 3.3, 12, Vec2::X);
    for (a, b) in rail.edges() {
        mesh.beam(
            a.extend(deck.z + 1.3),
            b.extend(deck.z + 1.3),
            [0.07; 2],
            Paint::IRON,
        );
        mesh.beam(
            a.extend(deck.z),
            a.extend(deck.z + 1.3),
            [0.07; 2],
            Paint::IRON,
        );
    }
}

//! What is laid on a builder's lot and round it: hoardings, fences, paths, pitches and runways.

use super::builder::Mesh;
use super::ground::{LAWN, PROMENADE};
use super::paint::{Finish, Paint};
use super::shapes::BeamSection;
use super::{Class, Detail, Material, Patch};
use crate::base::polygon::Rect;
use crate::city::{
    City, GroundSurface, Lot, LotCondition, LotUse, Service, Span, WorksKind, Zone, airfield,
};
use glam::{Vec2, Vec3};

const WHITE_LINE: Paint = Finish::Matte.colored([228, 228, 220]);
const TARMAC: Paint = Finish::Roofing.colored([68, 68, 70]);
/// Each layer of what lies on the ground is this much above the last.
const LAYER_M: f32 = 0.04;

/// Whether a lot has anything of this module's.
pub fn is_dressed(lot: &Lot) -> bool {
    !lot.is_inherited
        && (lot.works().is_some() || lot.condition == LotCondition::Rising || is_fenced(lot))
}

fn is_fenced(lot: &Lot) -> bool {
    match lot.usage {
        LotUse::Zoned(zone) => zone == Zone::Industry && lot.condition == LotCondition::Standing,
        LotUse::Works(kind) => {
            kind == WorksKind::School
                || matches!(
                    kind.traits().service,
                    Service::Power | Service::Water | Service::Waste
                )
        }
        LotUse::Landmark => false,
    }
}

struct LotMesher<'a> {
    lot: &'a Lot,
    surface: &'a GroundSurface<'a>,
    mesh: &'a mut Mesh,
}

/// Adds a lot's surfaces or, beyond the massing, what stands round it.
pub fn add_lot(patch: &mut Patch, city: &City, lot: &Lot, detail: Detail) {
    let surface = &city.surface_in(lot.outline.bounds());
    if detail > Detail::Massing {
        LotMesher {
            lot,
            surface,
            mesh: &mut patch[Material::Solid],
        }
        .add_boundary();
    } else if let Some(kind) = lot.works() {
        let size_m = kind.traits().size_m;
        LotMesher {
            lot,
            surface,
            mesh: &mut patch[Material::Ground],
        }
        .lay_surfaces(kind, size_m);
        LotMesher {
            lot,
            surface,
            mesh: &mut patch[Material::Solid],
        }
        .paint_markings(kind, size_m);
    }
}

impl LotMesher<'_> {
    fn on_ground(&self, point: Vec2) -> Vec3 {
        point.extend(self.surface.level_at(point))
    }

    /// Covers a rectangle of the lot, in pieces that follow the ground.
    fn cover(&mut self, area: Rect, layer: u32, paint: Paint) {
        let piece_m = if self.surface.is_flat() {
            f32::MAX
        } else {
            4.0
        };
        let [xs, ys] = [0, 1].map(|axis| {
            Vec::from_iter(
                Span {
                    start_m: area.min[axis],
                    end_m: area.max[axis],
                }
                .steps(piece_m),
            )
        });
        let frame = self.lot.frame();
        for (x, y) in xs
            .windows(2)
            .flat_map(|x| ys.windows(2).map(move |y| (x, y)))
        {
            let corners = [[x[0], y[0]], [x[1], y[0]], [x[1], y[1]], [x[0], y[1]]];
            let corners = corners.map(|corner| {
                self.on_ground(frame.to_grid(corner.into())) + Vec3::Z * LAYER_M * layer as f32
            });
            self.mesh.add_face(&corners, paint);
        }
    }

    fn lay_surfaces(&mut self, kind: WorksKind, size_m: Vec2) {
        let centre = size_m / 2.0;
        match kind {
            WorksKind::Park => {
                self.cover(
                    Rect::from_centre(centre, Vec2::new(centre.x, 1.5)),
                    1,
                    PROMENADE,
                );
                self.cover(
                    Rect::from_centre(centre, Vec2::new(1.5, centre.y)),
                    1,
                    PROMENADE,
                );
                self.cover(Rect::from_centre(centre, Vec2::splat(4.2)), 1, PROMENADE);
            }
            WorksKind::Playground => self.cover(
                Rect::from_corners(Vec2::new(3.0, 5.0), Vec2::new(11.0, 21.0)),
                1,
                Finish::Gravel.colored([206, 182, 132]),
            ),
            WorksKind::School | WorksKind::University => self.cover(
                Rect::from_corners(
                    Vec2::new(centre.x - 5.0, 0.0),
                    Vec2::new(centre.x + 5.0, 9.0),
                ),
                1,
                PROMENADE,
            ),
            WorksKind::Stadium => self.cover(
                Rect::from_centre(centre, Vec2::new(45.0, 28.0)),
                1,
                LAWN.shaded(1.1),
            ),
            WorksKind::Airport => {
                let apron = Rect::from_corners(
                    Vec2::new(airfield::APRON_X.start, 0.0),
                    Vec2::new(airfield::APRON_X.end, airfield::APRON_Y.end + 26.0),
                );
                self.cover(apron, 1, Finish::Paving.colored([150, 148, 142]));
            }
            _ => {}
        }
    }

    fn paint_markings(&mut self, kind: WorksKind, size_m: Vec2) {
        match kind {
            WorksKind::School => self.mark_pitch(Rect::from_corners(
                Vec2::new(4.0, 24.0),
                Vec2::new(38.0, 42.0),
            )),
            WorksKind::Stadium => {
                self.mark_pitch(Rect::from_centre(size_m / 2.0, Vec2::new(38.0, 23.0)))
            }
            WorksKind::Airport => self.lay_runway(),
            _ => {}
        }
    }

    /// Marks the edges, the halfway line and the boxes of a pitch that lies along x.
    fn mark_pitch(&mut self, pitch: Rect) {
        let box_half_size = pitch.size() * Vec2::new(0.07, 0.28);
        let to_box = Vec2::X * (pitch.size().x / 2.0 - box_half_size.x);
        let left_half = Rect {
            max: pitch.max.with_x(pitch.centre().x),
            ..pitch
        };
        let boxes = [-1.0, 1.0]
            .map(|side| Rect::from_centre(pitch.centre() + to_box * side, box_half_size));
        for area in [pitch, left_half].into_iter().chain(boxes) {
            for (start, end) in area.to_polygon().edges() {
                self.cover(Rect::from_corners(start, end).grown(0.12), 2, WHITE_LINE);
            }
        }
    }

    fn lay_runway(&mut self) {
        use airfield::*;
        let strip = |left_m: f32, width_m: f32, from_y: f32, length_m: f32| {
            Rect::from_centre(
                Vec2::new(RUNWAY_X + left_m, from_y + length_m / 2.0),
                Vec2::new(width_m, length_m) / 2.0,
            )
        };
        let length_m = RUNWAY_Y.end - RUNWAY_Y.start;
        self.cover(
            strip(0.0, RUNWAY_WIDTH_M, RUNWAY_Y.start, length_m),
            2,
            TARMAC,
        );
        for side in [-1.0, 1.0] {
            self.cover(
                strip(
                    side * (RUNWAY_WIDTH_M / 2.0 - 1.0),
                    0.6,
                    RUNWAY_Y.start,
                    length_m,
                ),
                4,
                WHITE_LINE,
            );
            for bar in 1..=4 {
                for from_y in [RUNWAY_Y.start + 5.0, RUNWAY_Y.end - 30.0] {
                    self.cover(
                        strip(side * 3.2 * bar as f32, 1.7, from_y, 25.0),
                        4,
                        WHITE_LINE,
                    );
                }
            }
        }
        for dash in 1..(length_m / 45.0) as u32 {
            self.cover(
                strip(0.0, 0.9, RUNWAY_Y.start + 45.0 * dash as f32, 22.0),
                4,
                WHITE_LINE,
            );
        }
    }

    /// Adds hoardings round a site, or a fence round a yard. The front has a gap in the middle.
    fn add_boundary(&mut self) {
        const PANEL_M: f32 = 2.8;
        const HALF_GATE_M: f32 = 3.0;
        let is_site = self.lot.condition == LotCondition::Rising;
        if !is_site && !is_fenced(self.lot) {
            return;
        }
        self.mesh.pen.thing = Class::Wall.anonymous_id();
        for (start, end) in self.lot.outline.mitred_offset(0.15).edges() {
            let stations_m: Vec<f32> = Span {
                start_m: 0.0,
                end_m: start.distance(end),
            }
            .steps(PANEL_M)
            .collect();
            for (index, ends_m) in stations_m.windows(2).enumerate() {
                let [from, to] = [ends_m[0], ends_m[1]]
                    .map(|along_m| self.on_ground(start.move_towards(end, along_m)));
                if from
                    .midpoint(to)
                    .truncate()
                    .distance(self.lot.front_middle())
                    < HALF_GATE_M
                {
                    continue;
                }
                if is_site {
                    add_hoarding(self.mesh, from, to, index)
                } else {
                    add_fence_panel(self.mesh, from, to)
                }
            }
        }
    }
}

fn add_hoarding(mesh: &mut Mesh, from: Vec3, to: Vec3, index: usize) {
    const BOARDS: [Paint; 2] = [
        Finish::Matte.colored([38, 84, 122]),
        Finish::Matte.colored([46, 94, 132]),
    ];
    let middle = Vec3::Z * 0.9;
    mesh.add_beam(
        from + middle,
        to + middle,
        BeamSection::new(0.06, 2.6),
        BOARDS[index % 2],
    );
}

fn add_fence_panel(mesh: &mut Mesh, from: Vec3, to: Vec3) {
    const HEIGHT_M: f32 = 1.9;
    const BARS: u32 = 9;
    mesh.add_beam(
        from - Vec3::Z * 0.3,
        from + Vec3::Z * HEIGHT_M,
        BeamSection::square(0.09),
        Paint::STEEL,
    );
    for rail_m in [0.25, HEIGHT_M - 0.15] {
        mesh.add_beam(
            from + Vec3::Z * rail_m,
            to + Vec3::Z * rail_m,
            BeamSection::square(0.05),
            Paint::STEEL,
        );
    }
    mesh.add_fine_detail(|mesh| {
        for foot in (1..BARS).map(|bar| from.lerp(to, bar as f32 / BARS as f32)) {
            let bar = [
                foot,
                foot.move_towards(to, 0.04),
                foot.move_towards(to, 0.04) + Vec3::Z * HEIGHT_M,
                foot + Vec3::Z * HEIGHT_M,
            ];
            mesh.add_face(&bar, Paint::STEEL);
            mesh.add_back_face(&bar, Paint::STEEL);
        }
    });
}

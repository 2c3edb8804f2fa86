//! A storey's outer walls with their windows, and the partitions between its rooms.

use super::StoreyMesher;
use super::decor::{BLACK_METAL, Decor, Lining, WHITE_PAINT};
use super::face::{WallFace, span};
use crate::city::{BuildingFamily, Span, WindowStyle};
use crate::interior::{
    Border, DOORSTEP_LANDING_M, DOORSTEPS_END_M, DoorKind, Hole, HoleKind, OUTER_WALL_M, OuterWall,
    PARTITION_M, Passage, RoomKind,
};
use crate::mesh::{Class, Mesh, Paint};

/// How far a window's frame lies behind the outside of its wall.
const FRAME_DEPTH_M: std::ops::Range<f32> = 0.09..0.15;
/// The skin that keeps the sun out lies just behind the facade.
const SKIN_DEPTH_M: f32 = 0.02;
pub const DOOR_HEIGHT_M: f32 = 2.1;

impl StoreyMesher<'_> {
    pub(super) fn face_of(&self, wall: &OuterWall) -> WallFace {
        WallFace {
            foot: wall.foot,
            head: wall.head,
            height_m: self.plan.storey.height_m,
        }
    }

    /// The stretches of an outer wall, each with the room that it bounds. A wall that leans has
    /// only one, since no partition meets it.
    fn stretches_of(&self, wall: &OuterWall) -> Vec<(Span, usize)> {
        let rooms = self.plan.rooms.iter().enumerate();
        if self.plan.leans() {
            let open = rooms.rev().find(|(_, room)| room.space == 0);
            let whole = span(0.0, wall.length_m());
            return Vec::from_iter(open.map(|(index, _)| (whole, index)));
        }
        let mut stretches = Vec::new();
        for (index, room) in rooms {
            for (start, end) in room.outline.edges() {
                let [from, to] = [start, end].map(|point| wall.locate(point));
                let is_on_wall = [from, to]
                    .iter()
                    .all(|place| (place.y - OUTER_WALL_M).abs() < 0.04);
                let stretch = span(from.x - 0.01, to.x + 0.01)
                    .intersection(span(-OUTER_WALL_M, wall.length_m() + OUTER_WALL_M));
                if is_on_wall && stretch.length_m() > 0.03 {
                    stretches.push((stretch, index));
                }
            }
        }
        stretches
    }

    pub(super) fn add_outer_walls(&self, mesh: &mut Mesh) {
        let skin = Lining::Stone.colored(self.interior.building.wall_color);
        for wall in &self.plan.walls {
            let face = self.face_of(wall);
            face.for_each_piece(span(0.0, wall.length_m()), &wall.holes, |along, z| {
                mesh.add_back_face(&face.corners(along, &z, SKIN_DEPTH_M), skin);
            });
            for (stretch, room) in self.stretches_of(wall) {
                let decor = self.decor(room);
                face.add_lining(mesh, stretch, &wall.holes, OUTER_WALL_M, &decor);
                for hole in wall
                    .holes
                    .iter()
                    .filter(|hole| stretch.contains(hole.span_m.middle_m()))
                {
                    // A window that a partition meets has no curtains.
                    let is_whole = hole
                        .span_m
                        .ends_m()
                        .iter()
                        .all(|&end_m| stretch.contains(end_m));
                    let has_curtains = decor.has_curtains && is_whole;
                    self.add_hole(
                        mesh,
                        face,
                        hole,
                        &Decor {
                            has_curtains,
                            ..decor
                        },
                    );
                }
            }
        }
    }

    fn add_hole(&self, mesh: &mut Mesh, face: WallFace, hole: &Hole, decor: &Decor) {
        let is_masonry = decor.walls.style == Lining::Stone as u8;
        let reveal = if is_masonry { decor.walls } else { WHITE_PAINT };
        face.add_reveals(mesh, hole, 0.0..OUTER_WALL_M, reveal);
        match hole.kind {
            HoleKind::Window(_) if self.interior.building.family == BuildingFamily::Garage => {}
            HoleKind::Window(style) => {
                let frame = if is_masonry { BLACK_METAL } else { decor.trim };
                add_window_frame(mesh, face, hole, style, frame);
                if decor.has_curtains {
                    self.add_curtains_and_radiator(mesh, face, hole, decor);
                }
            }
            HoleKind::Door(_) => add_doorstep(mesh, face, hole, decor),
        }
    }

    fn add_curtains_and_radiator(
        &self,
        mesh: &mut Mesh,
        face: WallFace,
        hole: &Hole,
        decor: &Decor,
    ) {
        const FOLD_M: f32 = 0.055;
        const FOLDS: u8 = 6;
        let rail_m = (hole.heights_m.end + 0.15).min(self.ceiling_m() - 0.05);
        let cloth = Lining::Cloth.colored(decor.accent).shaded(1.3);
        let Span { start_m, end_m } = hole.span_m;
        let off_wall = |from_m: f32, to_m: f32| OUTER_WALL_M + from_m..OUTER_WALL_M + to_m;
        for first_m in [start_m - 0.24, end_m - 0.09] {
            for fold in 0..FOLDS {
                let along_m = first_m + FOLD_M * f32::from(fold);
                let depth_m = 0.045 + 0.025 * f32::from(fold % 2);
                let paint = cloth.shaded(0.85 + 0.15 * f32::from(fold % 2));
                face.add_block(
                    mesh,
                    span(along_m, along_m + FOLD_M),
                    0.15..rail_m,
                    off_wall(0.0, depth_m),
                    paint,
                );
            }
        }
        let rail = span(start_m - 0.3, end_m + 0.3);
        face.add_block(
            mesh,
            rail,
            rail_m..rail_m + 0.03,
            off_wall(0.03, 0.06),
            BLACK_METAL,
        );
        let radiator = span(start_m + 0.12, end_m - 0.12);
        let paint = Lining::Panelling.colored(WHITE_PAINT.color);
        face.add_block(
            mesh,
            radiator,
            0.16..(hole.heights_m.start - 0.12).clamp(0.2, 0.7),
            off_wall(0.0, 0.06),
            paint,
        );
    }

    /// The glass that is always drawn, which is stained. It casts no shadow.
    pub fn stained_glass(&self) -> Mesh {
        let is_nave = self
            .plan
            .rooms
            .iter()
            .any(|room| room.kind == RoomKind::Nave);
        self.panes(is_nave, Lining::StainedGlass.colored([255; 3]), 0.1)
    }

    /// What stands in for the view through each window, for an eye that is outside the door.
    pub fn daylit_panes(&self) -> Mesh {
        self.panes(true, Lining::Daylit.colored([235, 240, 245]), 0.06)
    }

    fn panes(&self, is_wanted: bool, paint: Paint, depth_m: f32) -> Mesh {
        let mut mesh = self.new_mesh(Class::Building);
        for wall in self.plan.walls.iter().filter(|_| is_wanted) {
            let windows = wall
                .holes
                .iter()
                .filter(|hole| matches!(hole.kind, HoleKind::Window(_)));
            for hole in windows {
                self.face_of(wall)
                    .add_picture(&mut mesh, hole, depth_m, paint);
            }
        }
        mesh
    }

    /// The height of the door in a border.
    pub(super) fn door_height_m(&self, border: &Border) -> f32 {
        let is_stairs = border
            .rooms
            .iter()
            .any(|&room| self.plan.rooms[room].kind == RoomKind::Stairs);
        let wanted_m = if is_stairs { 2.5 } else { DOOR_HEIGHT_M };
        wanted_m.min(self.ceiling_m() - 0.12)
    }

    pub(super) fn add_partitions(&self, mesh: &mut Mesh) {
        const HALF_M: f32 = PARTITION_M / 2.0;
        let height_m = self.plan.storey.height_m;
        for border in &self.plan.borders {
            let length_m = border.length_m();
            let door = match border.passage {
                Passage::Open => continue,
                Passage::Wall => None,
                Passage::Door(door) => Some(door),
            };
            let [start, end] = border.ends;
            for (room, foot) in border.rooms.into_iter().zip([[start, end], [end, start]]) {
                let face = WallFace::upright(foot, height_m);
                let decor = self.decor(room);
                let hole = door.map(|door| Hole {
                    span_m: if foot[0] == start {
                        door
                    } else {
                        span(length_m - door.end_m, length_m - door.start_m)
                    },
                    heights_m: 0.0..self.door_height_m(border),
                    kind: HoleKind::Door(DoorKind::Main),
                });
                // It runs on nearly to the far side of any wall that it meets, to close a corner.
                let stretch = span(0.004 - HALF_M, length_m + HALF_M - 0.004);
                face.add_lining(mesh, stretch, hole.as_slice(), HALF_M, &decor);
                let post = span(stretch.start_m, -stretch.start_m);
                face.add_block(
                    mesh,
                    post,
                    0.0..height_m,
                    -HALF_M + 0.004..HALF_M - 0.004,
                    decor.walls,
                );
                if let Some(hole) = hole {
                    add_architrave(mesh, face, &hole, decor.trim);
                }
            }
        }
    }
}

/// Adds a window's frame, its mullions and its transom, and the board of its sill.
fn add_window_frame(
    mesh: &mut Mesh,
    face: WallFace,
    hole: &Hole,
    style: WindowStyle,
    paint: Paint,
) {
    const BAR_M: f32 = 0.025;
    let (sill_m, head_m) = (hole.heights_m.start, hole.heights_m.end);
    for bar in 0..=style.panes_across {
        let share = f32::from(bar) / f32::from(style.panes_across);
        let along_m = hole.span_m.start_m + share * hole.span_m.length_m();
        let half_m = if bar % style.panes_across == 0 {
            1.6 * BAR_M
        } else {
            BAR_M
        };
        face.add_block(
            mesh,
            span(along_m - half_m, along_m + half_m),
            sill_m..head_m,
            FRAME_DEPTH_M,
            paint,
        );
    }
    for share in [0.0, 1.0].into_iter().chain(style.transom) {
        let z = sill_m + share * (head_m - sill_m);
        let depth_m = FRAME_DEPTH_M.start + 0.004..FRAME_DEPTH_M.end - 0.004;
        face.add_block(
            mesh,
            hole.span_m,
            z - 1.4 * BAR_M..z + 1.4 * BAR_M,
            depth_m,
            paint,
        );
    }
    let board = span(hole.span_m.start_m - 0.03, hole.span_m.end_m + 0.03);
    face.add_block(
        mesh,
        board,
        sill_m - 0.03..sill_m + 0.006,
        FRAME_DEPTH_M.end..OUTER_WALL_M + 0.04,
        paint,
    );
}

/// Adds one side's half of a door's lining, and the moulding round it.
fn add_architrave(mesh: &mut Mesh, face: WallFace, hole: &Hole, paint: Paint) {
    const WIDTH_M: f32 = 0.07;
    const LINING_M: f32 = 0.012;
    let Span { start_m, end_m } = hole.span_m;
    let head_m = hole.heights_m.end - LINING_M;
    let out_m = || 0.0..PARTITION_M / 2.0 + 0.024;
    for jamb in [
        span(start_m - WIDTH_M, start_m + LINING_M),
        span(end_m - LINING_M, end_m + WIDTH_M),
    ] {
        face.add_block(mesh, jamb, 0.0..head_m, out_m(), paint);
    }
    face.add_block(
        mesh,
        span(start_m - WIDTH_M, end_m + WIDTH_M),
        head_m..head_m + WIDTH_M,
        out_m(),
        paint,
    );
}

/// Adds the mat inside a door, or the steps down from one that is raised.
fn add_doorstep(mesh: &mut Mesh, face: WallFace, door: &Hole, decor: &Decor) {
    const STEP_COUNT: u8 = 4;
    let rise_m = door.heights_m.start;
    if rise_m <= 0.0 {
        let mat = Lining::Carpet.colored([72, 58, 44]);
        return face.add_block(
            mesh,
            door.span_m,
            0.0..0.012,
            OUTER_WALL_M..OUTER_WALL_M + 0.7,
            mat,
        );
    }
    let [landing_m, end_m] = [DOORSTEP_LANDING_M, DOORSTEPS_END_M];
    for step in 0..STEP_COUNT {
        let share = f32::from(step) / f32::from(STEP_COUNT);
        let out_m = OUTER_WALL_M..OUTER_WALL_M + landing_m + share * (end_m - landing_m);
        let heights = rise_m * (1.0 - share - 1.0 / f32::from(STEP_COUNT))..rise_m * (1.0 - share);
        face.add_block(
            mesh,
            door.span_m,
            heights,
            out_m,
            Lining::Wood.colored(decor.timber),
        );
    }
}

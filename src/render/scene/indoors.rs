//! The interior that the eye is in, or looks into through an open door.

use super::geometry::{DrawMode, GpuMesh};
use crate::base::math::smoothstep;
use crate::base::polygon::Rect;
use crate::camera::Lens;
use crate::city::City;
use crate::interior::{FloorPlan, Interior, NearbyInteriors, Occupant, RoomKind};
use crate::mesh::instances::Instance;
use crate::mesh::interior::{
    DoorStates, FurnitureBatch, StoreyMesher, door_leaves, door_portals, hull_around,
};
use crate::mesh::{Bounds, Mesh};
use crate::player::{Player, Travel};
use crate::render::frame::{Frame, LiveWorld};
use crate::render::gl::gpu::{self, Sampling};
use glam::{Vec2, Vec3, Vec4};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::Arc;
use three_d::{Context, Program, Texture2D};

/// Those who are inside are looked up again after this many ticks.
const ROLL_CALL_TICKS: u64 = 50;

#[derive(Default)]
pub struct IndoorScene {
    nearby: NearbyInteriors,
    pub shown: Option<ShownInterior>,
}

pub struct ShownInterior {
    pub interior: Arc<Interior>,
    pub is_eye_inside: bool,
    /// The number of the storey that the eye is on.
    pub own_storey: usize,
    pub storeys: BTreeMap<usize, GpuStorey>,
    /// The storeys that it leaves open, and the rest of the building, for its shadow.
    hull: Option<(RangeInclusive<usize>, GpuMesh)>,
    doors: Option<GpuDoors>,
    roll_call: Option<RollCall>,
    occupants: Vec<Occupant>,
    /// Those on the eye's storey.
    pub people: Vec<Instance>,
    has_power: bool,
}

/// When, and for which storey, the occupants were looked up.
#[derive(Clone, Copy, PartialEq)]
struct RollCall {
    period: u64,
    minute_of_day: u16,
    storey: usize,
}

pub struct GpuStorey {
    plan: FloorPlan,
    pub shell: GpuMesh,
    pub stained_glass: GpuMesh,
    pub daylit_panes: GpuMesh,
    /// For when it is seen from the stairs.
    pub shut_doors: GpuMesh,
    /// The furniture that has been meshed, and that which has not.
    pub contents: Vec<(Bounds, GpuMesh)>,
    backlog: Vec<FurnitureBatch>,
    light_map_area: Vec4,
    direct_light: Texture2D,
    surroundings: Texture2D,
}

pub struct GpuDoors {
    states: DoorStates,
    storey: usize,
    pub leaves: GpuMesh,
    pub portals: GpuMesh,
}

fn upload(context: &Context, mesh: &Mesh) -> GpuMesh {
    GpuMesh::new(context, mesh, DrawMode::StaticIndices)
}

impl GpuStorey {
    fn new(context: &Context, interior: &Interior, number: usize) -> Self {
        let plan = interior.plan(number);
        let mesher = StoreyMesher {
            interior,
            plan: &plan,
        };
        let (shell, map) = rayon::join(|| mesher.shell(), || mesher.light_map());
        let texture =
            |texels: &[[u8; 4]]| gpu::upload_texture(context, map.size.x, texels, Sampling::Linear);
        let per_m = map.area.size().recip();
        Self {
            shell: upload(context, &shell),
            stained_glass: upload(context, &mesher.stained_glass()),
            daylit_panes: upload(context, &mesher.daylit_panes()),
            shut_doors: upload(context, &door_leaves(&mesher, &DoorStates::default())),
            contents: Vec::new(),
            backlog: mesher.batches(),
            light_map_area: Vec4::new(map.area.min.x, map.area.min.y, per_m.x, per_m.y),
            direct_light: texture(&map.direct),
            surroundings: texture(&map.surroundings),
            plan,
        }
    }

    /// Meshes the nearest batch of furniture that is left. Returns whether there was one.
    fn furnish_further(&mut self, context: &Context, interior: &Interior, eye: Vec2) -> bool {
        let nearest = (0..self.backlog.len())
            .min_by_key(|&index| self.backlog[index].place.distance(eye) as u32);
        let Some(index) = nearest else {
            return false;
        };
        let mesher = StoreyMesher {
            interior,
            plan: &self.plan,
        };
        let mesh = mesher.contents(self.backlog.swap_remove(index));
        self.contents
            .push((Bounds::around(mesh.points()), upload(context, &mesh)));
        true
    }
}

/// The feet of the player, if they are walking near the eye.
fn walker_near(frame: &Frame) -> Option<Vec3> {
    const MAX_DISTANCE_M: f32 = 15.0;
    let LiveWorld { world, step_lag } = frame.live_world?;
    let avatar = world.avatar(step_lag)?;
    let is_near = avatar.position.distance(frame.camera.pose.position) < MAX_DISTANCE_M;
    (avatar.travel == Travel::Walk && is_near).then_some(avatar.position)
}

impl IndoorScene {
    /// Finds the interior that a frame shows, and builds it for as long as `has_time` allows.
    pub fn update(
        &mut self,
        context: &Context,
        city: &City,
        frame: &Frame,
        has_time: &dyn Fn() -> bool,
    ) {
        let eye = frame.camera.pose.position;
        let walker = walker_near(frame);
        let is_perspective = matches!(frame.camera.lens, Lens::Perspective { .. });
        let around_eye = is_perspective
            .then(|| self.nearby.around(city, eye))
            .flatten();
        let is_eye_inside = around_eye.is_some();
        let visited = || {
            self.nearby
                .visited_at(city, walker.filter(|_| is_perspective)?)
        };
        let Some(interior) = around_eye.or_else(visited) else {
            self.shown = None;
            return;
        };
        self.shown
            .take_if(|shown| shown.interior.index != interior.index);
        let shown = self
            .shown
            .get_or_insert_with(|| ShownInterior::new(interior));
        shown.is_eye_inside = is_eye_inside || walker.is_some() && shown.is_eye_in_doorway(eye);
        let foot = walker
            .filter(|_| !is_eye_inside)
            .unwrap_or(eye - Vec3::Z * crate::city::EYE_HEIGHT_M);
        shown.own_storey = shown.interior.storey_of_walker(foot).number;
        shown.build_storeys(context, eye, has_time);
        shown.fit_hull(context);
        shown.move_doors(context, frame, walker);
        shown.follow_world(frame.live_world);
    }

    /// Drops what an edit of some areas may have changed.
    pub fn follow_edit(&mut self, areas: &[Rect]) {
        self.nearby = NearbyInteriors::default();
        self.shown.take_if(|shown| {
            let lot = shown.interior.building.lot.bounds();
            areas.iter().any(|area| area.touches(&lot))
        });
        if let Some(shown) = &mut self.shown {
            shown.roll_call = None;
        }
    }

    /// The interior that the eye is in.
    pub fn around_eye(&self) -> Option<&ShownInterior> {
        self.shown.as_ref().filter(|shown| shown.is_eye_inside)
    }

    /// The factor on the light, for an eye that has adapted to a room. It adapts as it leaves the
    /// door behind.
    pub fn eye_gain(&self, frame: &Frame) -> f32 {
        const MAX_EXTRA_GAIN: f32 = 0.45;
        let Some(shown) = self.around_eye() else {
            return 1.0;
        };
        let eye = frame.camera.pose.position;
        let doors = shown.interior.doors.iter();
        let distance_m = doors
            .map(|door| door.threshold.distance(eye))
            .fold(f32::MAX, f32::min);
        let daylight = 1.0 - frame.environment.window_brightness();
        1.0 + MAX_EXTRA_GAIN * daylight * smoothstep(1.8, 4.0, distance_m)
    }
}

impl ShownInterior {
    fn new(interior: Arc<Interior>) -> Self {
        Self {
            interior,
            is_eye_inside: false,
            own_storey: 0,
            storeys: BTreeMap::new(),
            hull: None,
            doors: None,
            roll_call: None,
            occupants: Vec::new(),
            people: Vec::new(),
            has_power: true,
        }
    }

    /// Whether the eye is so near a door that the near plane would cut its portal.
    fn is_eye_in_doorway(&self, eye: Vec3) -> bool {
        const DEPTH_M: f32 = 0.36;
        self.interior.doors.iter().any(|door| {
            let offset = eye - door.threshold;
            door.outward.dot(offset.truncate()).abs() < DEPTH_M
                && door.outward.perp_dot(offset.truncate()).abs() < door.width_m / 2.0
                && (0.0..door.height_m).contains(&offset.z)
        })
    }

    /// Builds the eye's own storey at once, and its furniture and the storeys next to it as there
    /// is time.
    fn build_storeys(&mut self, context: &Context, eye: Vec3, has_time: &dyn Fn() -> bool) {
        let interior = &*self.interior;
        let own = self.own_storey;
        let in_reach = interior.storeys_in_reach(own, eye);
        self.storeys.retain(|number, _| number.abs_diff(own) <= 1);
        let in_plan = interior.frame.to_plan(eye.truncate());
        let storey = self
            .storeys
            .entry(own)
            .or_insert_with(|| GpuStorey::new(context, interior, own));
        while storey.furnish_further(context, interior, in_plan) && has_time() {}
        let is_furnished = storey.backlog.is_empty();
        if is_furnished
            && let Some(number) = in_reach
                .clone()
                .find(|number| !self.storeys.contains_key(number))
        {
            self.storeys
                .insert(number, GpuStorey::new(context, interior, number));
        }
        for number in in_reach.take_while(|_| has_time()) {
            let storey = self
                .storeys
                .entry(number)
                .or_insert_with(|| GpuStorey::new(context, interior, number));
            while has_time() && storey.furnish_further(context, interior, in_plan) {}
        }
    }

    /// Makes the hull fit round the storeys that are built.
    fn fit_hull(&mut self, context: &Context) {
        let (interior, own) = (&*self.interior, self.own_storey);
        let built = self.storeys.keys().copied();
        let open = built.clone().fold(own, usize::min)..=built.fold(own, usize::max);
        if self
            .hull
            .as_ref()
            .is_none_or(|(was_open, _)| *was_open != open)
        {
            self.hull = Some((open.clone(), upload(context, &hull_around(interior, open))));
        }
    }

    fn move_doors(&mut self, context: &Context, frame: &Frame, walker: Option<Vec3>) {
        let doors = self.interior.doors.iter();
        let player = frame.live_world.and_then(|live| live.world.player());
        let states = DoorStates {
            outer: doors
                .map(|door| walker.map_or(0.0, |foot| door.openness(foot)))
                .collect(),
            lift: player.map_or(0.0, Player::lift_openness),
        };
        let storey = self.own_storey;
        if self
            .doors
            .as_ref()
            .is_none_or(|doors| doors.states != states || doors.storey != storey)
        {
            let mesher = StoreyMesher {
                interior: &self.interior,
                plan: &self.storeys[&storey].plan,
            };
            self.doors = Some(GpuDoors {
                leaves: upload(context, &door_leaves(&mesher, &states)),
                portals: upload(context, &door_portals(&self.interior, &states)),
                states,
                storey,
            });
        }
    }

    /// Brings the power and the people up to date.
    fn follow_world(&mut self, live: Option<LiveWorld>) {
        self.people.clear();
        let Some(LiveWorld { world, step_lag }) = live else {
            return;
        };
        let simulation = world.simulation();
        let now = RollCall {
            period: world.tick() / ROLL_CALL_TICKS,
            minute_of_day: simulation.clock.time_of_week().minute,
            storey: self.own_storey,
        };
        if self.roll_call.replace(now) != Some(now) {
            let plan = &self.storeys[&self.own_storey].plan;
            self.occupants = self
                .interior
                .occupants(plan, &world.people_in(self.interior.index));
        }
        self.has_power = world.has_power_in(self.interior.index);
        let seconds = world.elapsed_s(step_lag);
        self.people.extend(self.occupants.iter().map(|occupant| {
            let age = simulation.residents.register.age_group(occupant.person);
            Instance::from_occupant(occupant, age, seconds)
        }));
    }

    pub fn hull(&self) -> Option<&GpuMesh> {
        self.hull.as_ref().map(|(_, mesh)| mesh)
    }

    pub fn doors(&self) -> Option<&GpuDoors> {
        self.doors.as_ref()
    }

    /// Gives a program the light of one of its storeys.
    pub fn set_uniforms(&self, program: &Program, storey: &GpuStorey) {
        let frame = self.interior.frame;
        let is_stained = storey
            .plan
            .rooms
            .iter()
            .any(|room| room.kind == RoomKind::Nave);
        let level = &storey.plan.storey;
        let facts = Vec4::new(
            level.level_m,
            level.ceiling_m(),
            self.has_power.into(),
            is_stained.into(),
        );
        gpu::set_uniforms(
            program,
            &[
                ("u_plan_frame", &Vec4::from((frame.origin, frame.x_axis))),
                ("u_light_map_area", &storey.light_map_area),
                ("u_direct_light", &storey.direct_light),
                ("u_room_surroundings", &storey.surroundings),
                ("u_storey", &facts),
            ],
        );
    }
}

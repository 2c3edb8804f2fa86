//! Small meshes that are drawn as instances. Each stands on its origin and faces along x.

mod amenities;
mod bicycle;
mod cockpits;
mod furniture;
mod harbour;
mod heavy;
mod helicopter;
mod occasions;
mod portals;
mod trees;
mod vehicles;

pub use cockpits::{STEERING_HUB, STEERING_RAKE};
pub use heavy::HEAVY_WHEEL_RADIUS_M;
pub use trees::{TREE_SHAPES, leaf_mask};

use super::builder::SQUARE;
use super::patches::{Material, Patch};
use super::{Finish, Mesh};
use crate::city::VehicleKind;
use glam::{Vec2, Vec3};

/// Level 0 is the finest.
pub const LEVELS: usize = 3;

/// Declares [`Model`] and [`Model::all`] from one list. A variant with a field is followed by the field's values.
macro_rules! models {
    (@each $name:ident) => { vec![Model::$name] };
    (@each $name:ident $values:expr) => { $values.into_iter().map(Model::$name).collect::<Vec<Model>>() };
    ($($(#[$doc:meta])* $name:ident $(($field:ty) in $values:expr)?,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Model { $($(#[$doc])* $name $(($field))?,)* }

        impl Model {
            pub fn all() -> impl Iterator<Item = Self> {
                [$(models!(@each $name $($values)?),)*].into_iter().flatten()
            }
        }
    };
}

models! {
    Vehicle(VehicleKind) in VehicleKind::ALL,
    Helicopter,
    CarCockpit,
    SteeringWheel,
    HelicopterCockpit,
    Beam,
    Person,
    Jogger,
    Rider,
    Carriage,
    GarageDoor,
    Highway,
    Wake,
    /// One of [`TREE_SHAPES`].
    Tree(u32) in 0..TREE_SHAPES,
    Conifer,
    StreetLamp,
    BannerLamp,
    ParkLamp,
    Signal,
    SignPost,
    Bench,
    Hydrant,
    Bin,
    BusStop,
    Fountain,
    Parasol,
    Trestle,
    Stairs,
    BigWheel,
    Bollard,
    Container,
    Crane,
    Ship,
    Ferry,
    Yacht,
    Launch,
    Barrier,
    Stall,
}

impl Model {
    pub fn draws_power(self) -> bool {
        matches!(
            self,
            Self::StreetLamp
                | Self::BannerLamp
                | Self::ParkLamp
                | Self::BusStop
                | Self::Fountain
                | Self::BigWheel
        )
    }

    /// The radius of a sphere that holds it, about the point half that far above its origin.
    pub fn radius_m(self) -> f32 {
        match self {
            Self::Vehicle(kind) if kind.is_long() => 6.4,
            Self::Vehicle(_) | Self::CarCockpit | Self::SteeringWheel | Self::HelicopterCockpit => {
                3.2
            }
            Self::Carriage => 9.0,
            Self::GarageDoor => 6.5,
            Self::Highway => 310.0,
            Self::Wake => 40.0,
            Self::Helicopter
            | Self::Tree(_)
            | Self::Conifer
            | Self::StreetLamp
            | Self::BannerLamp
            | Self::Signal => 7.0,
            Self::Beam => 400.0,
            Self::Ship => 66.0,
            Self::Crane => 46.0,
            Self::BigWheel => 28.0,
            Self::Ferry => 21.0,
            Self::Stairs | Self::Trestle | Self::Yacht => 10.0,
            Self::Container | Self::Launch => 7.5,
            Self::Fountain | Self::BusStop => 4.0,
            Self::ParkLamp | Self::SignPost | Self::Parasol | Self::Barrier | Self::Stall => 3.2,
            Self::Person | Self::Jogger | Self::Rider | Self::Bench => 1.4,
            Self::Hydrant | Self::Bin | Self::Bollard => 0.8,
        }
    }

    /// For each level, how many metres a pixel may cover before that level gives way to the next.
    /// Beyond the last, the model is too small to draw.
    pub fn coarsest_pixels_m(self) -> [f32; LEVELS] {
        match self {
            Self::Vehicle(VehicleKind::Cyclist) => Self::Rider.coarsest_pixels_m(),
            Self::Vehicle(VehicleKind::Bus | VehicleKind::Lorry) | Self::Carriage => {
                [0.07, 0.35, 4.0]
            }
            Self::Vehicle(_) => [0.07, 0.3, 2.6],
            Self::Helicopter
            | Self::Beam
            | Self::CarCockpit
            | Self::SteeringWheel
            | Self::HelicopterCockpit => [f32::INFINITY; LEVELS],
            Self::Person | Self::Jogger | Self::Rider => [0.03, 0.11, 0.75],
            Self::Tree(_) | Self::Conifer => [0.09, 0.55, 9.0],
            Self::StreetLamp
            | Self::BannerLamp
            | Self::ParkLamp
            | Self::Signal
            | Self::BusStop
            | Self::Parasol
            | Self::Trestle
            | Self::Stairs
            | Self::GarageDoor
            | Self::Barrier
            | Self::Stall
            | Self::Fountain => [0.08, 0.3, 1.1],
            Self::Wake | Self::Container | Self::Yacht | Self::Launch => [0.15, 0.5, 5.0],
            Self::Crane | Self::Ship | Self::Ferry | Self::Highway | Self::BigWheel => {
                [18.0; LEVELS]
            }
            Self::Bench | Self::Hydrant | Self::Bin | Self::Bollard | Self::SignPost => {
                [0.04, 0.12, 0.35]
            }
        }
    }

    /// A person's mesh is not built here, but baked from a rigged figure.
    pub fn mesh(self, level: usize) -> Patch {
        let mut patch = Patch::default();
        let solid = &mut patch[Material::Solid];
        let sides = [10, 5, 3][level];
        match self {
            Self::Vehicle(kind) => vehicles::vehicle(solid, kind, level),
            Self::Helicopter => helicopter::helicopter(solid),
            Self::CarCockpit => cockpits::car(solid),
            Self::SteeringWheel => cockpits::steering_wheel(solid),
            Self::HelicopterCockpit => cockpits::helicopter(solid),
            Self::Person | Self::Jogger | Self::Rider => {}
            Self::Carriage => heavy::carriage(solid, level),
            Self::GarageDoor => portals::garage_door(solid),
            Self::Highway => portals::highway(solid),
            Self::Wake => harbour::wake(solid),
            Self::Beam => harbour::beam(&mut patch[Material::Decal]),
            Self::Tree(shape) => trees::tree(&mut patch, shape, level),
            Self::StreetLamp => furniture::street_lamp(solid, sides),
            Self::ParkLamp => furniture::park_lamp(solid, sides),
            Self::Signal => furniture::signal(solid, sides),
            Self::Bench => furniture::bench(solid, level),
            Self::Hydrant => furniture::hydrant(solid, sides),
            Self::Bin => furniture::bin(solid, sides),
            Self::Conifer => trees::conifer(&mut patch, level),
            Self::BannerLamp => furniture::banner_lamp(solid, sides),
            Self::SignPost => furniture::sign_post(solid, sides),
            Self::BusStop => amenities::bus_stop(solid),
            Self::Fountain => amenities::fountain(solid, sides),
            Self::Parasol => amenities::parasol(solid),
            Self::Trestle => amenities::trestle(solid),
            Self::Stairs => amenities::stairs(solid, level),
            Self::BigWheel => amenities::big_wheel(solid),
            Self::Bollard => harbour::bollard(solid, sides),
            Self::Container => harbour::container(solid, level),
            Self::Crane => harbour::crane(solid),
            Self::Ship => harbour::ship(solid),
            Self::Ferry => harbour::ferry(solid),
            Self::Yacht => harbour::yacht(solid),
            Self::Launch => harbour::launch(solid),
            Self::Barrier => occasions::barrier(solid),
            Self::Stall => occasions::stall(solid, level),
        }
        self.add_decals(&mut patch[Material::Decal], level);
        patch
    }

    fn add_decals(self, decals: &mut Mesh, level: usize) {
        match self {
            Self::Vehicle(kind) if level < 2 && kind != VehicleKind::Cyclist => {
                decal(
                    decals,
                    Vec2::ZERO,
                    kind.size().truncate() / 2.0 + 0.55,
                    Finish::Matte,
                    0.88,
                );
                decal(
                    decals,
                    Vec2::X * (kind.size().x / 2.0 + 10.0),
                    Vec2::new(10.0, 4.0),
                    Finish::Headlight,
                    0.0,
                );
            }
            Self::Tree(_) | Self::Bin if level == 0 => {
                decal(decals, Vec2::ZERO, Vec2::splat(0.6), Finish::Matte, 0.45)
            }
            Self::Bench if level == 0 => {
                decal(decals, Vec2::ZERO, Vec2::new(0.6, 1.2), Finish::Matte, 0.45)
            }
            // The blur of the rotor.
            Self::Helicopter => {
                decals.stand_at(Vec3::Z * 2.9, Vec2::X);
                decal(decals, Vec2::ZERO, Vec2::splat(4.7), Finish::Metal, 0.2);
            }
            Self::Person | Self::Jogger if level < 2 => decal(
                decals,
                Vec2::ZERO,
                Vec2::new(0.42, 0.34),
                Finish::Matte,
                0.3,
            ),
            _ => {}
        }
    }
}

/// A patch of shade or light on the ground. Its data runs from -1 to 1 across it, and then says how
/// dark the shade is.
fn decal(mesh: &mut Mesh, centre: Vec2, half: Vec2, finish: Finish, darkness: f32) {
    let corners = SQUARE.map(|corner| (centre + corner * half).extend(0.025));
    let data = |corner: usize| SQUARE[corner].extend(darkness).extend(0.0);
    mesh.face_with(&corners, finish.of(vehicles::HEADLIGHT.color), data);
}

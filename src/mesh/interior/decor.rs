//! What each room is finished in. A suite's rooms share their choices.

use super::lamps::LampKind;
use crate::base::random::{hashed_fraction, hashed_pick};
use crate::city::{BuildingFamily, ShopInterior};
use crate::interior::{FloorPlan, Interior, RoomKind};
use crate::mesh::Paint;
use crate::mesh::paint::shader_enum;

shader_enum! {
    /// The pattern and the shine of a surface indoors.
    Lining {
        Plaster,
        Floorboards,
        Tiles,
        /// Tiles of the paint's colour and of white, by turns.
        Chequer,
        Marble,
        Carpet,
        Concrete,
        CeilingTiles,
        Brick,
        Stone,
        Wood,
        /// Upright boards.
        Panelling,
        Cloth,
        Metal,
        /// Enamel, china or glass.
        Gloss,
        /// The spines of a row of books.
        Books,
        /// A row of boxes and tins.
        Packets,
        /// This and the next three have their place on the face, from 0 to 1, and a seed in their
        /// vertices' data.
        Canvas,
        Rug,
        Screen,
        StainedGlass,
        /// A lamp or its shade, which shines while there is power.
        Lamp,
        Flame,
        /// A pane that shows the daylight, and nothing else.
        Daylit,
    }
}

impl Lining {
    pub const fn colored(self, color: [u8; 3]) -> Paint {
        Paint {
            color,
            style: self as u8,
        }
    }
}

pub const WHITE_PAINT: Paint = Lining::Plaster.colored([232, 229, 220]);
pub const CHINA: Paint = Lining::Gloss.colored([236, 236, 232]);
pub const BLACK_METAL: Paint = Lining::Metal.colored([34, 35, 38]);
pub const STEEL: Paint = Lining::Metal.colored([164, 168, 172]);
pub const BRASS: Paint = Lining::Metal.colored([196, 152, 70]);
pub const WARM_LAMP: Paint = Lining::Lamp.colored([255, 222, 170]);
pub const LIMESTONE: Paint = Lining::Stone.colored([206, 194, 172]);

#[rustfmt::skip]
const WALL_COLORS: [[u8; 3]; 7] = [
    [226, 220, 204], [214, 218, 208], [190, 202, 206], [228, 208, 180],
    [176, 190, 168], [222, 200, 190], [230, 226, 218],
];
#[rustfmt::skip]
const ACCENTS: [[u8; 3]; 7] = [
    [44, 82, 74], [132, 48, 42], [48, 70, 110], [176, 124, 52], [86, 92, 100], [98, 112, 70], [150, 84, 58],
];
const TIMBERS: [[u8; 3]; 4] = [
    [168, 124, 80],
    [122, 82, 52],
    [190, 156, 112],
    [140, 96, 62],
];
const CARPETS: [[u8; 3]; 4] = [[96, 102, 112], [78, 92, 110], [122, 116, 106], [88, 98, 96]];

pub struct Decor {
    pub floor: Paint,
    pub walls: Paint,
    /// What covers the lower part of the walls, and up to what height.
    pub dado: Option<(Paint, f32)>,
    pub ceiling: Paint,
    /// What the ceiling's beams are made of, if it has any.
    pub beams: Option<Paint>,
    /// Of skirting boards and frames.
    pub trim: Paint,
    /// The colours of its upholstery and its woodwork.
    pub accent: [u8; 3],
    pub timber: [u8; 3],
    pub lamp: LampKind,
    pub has_curtains: bool,
}

impl Decor {
    pub fn of(interior: &Interior, plan: &FloorPlan, index: usize) -> Self {
        use RoomKind::*;
        let room = &plan.rooms[index];
        // The common parts are alike on every floor.
        let storey = if room.suite == 0 {
            0
        } else {
            plan.storey.number
        };
        let seed = interior.seed_of(storey, room.suite);
        let home = Self::of_home(seed);
        let is_modern = matches!(
            interior.building.family,
            BuildingFamily::GlassTower | BuildingFamily::ConcreteOffice
        );
        let kind = match room.kind {
            // A corridor is finished as the rooms that it is open to.
            Corridor | Stairs => plan
                .rooms
                .iter()
                .find(|other| other.space == 0 && !matches!(other.kind, Corridor | Hallway))
                .map_or(Corridor, |other| other.kind),
            kind => kind,
        };
        match kind {
            LivingRoom | Study => home,
            Bedroom => Self {
                walls: Lining::Plaster.colored(hashed_pick(seed, 10 + index as u32, &WALL_COLORS)),
                ..home
            },
            Hallway | Corridor | Stairs => home.for_passage(),
            Kitchen => Self {
                floor: Lining::Tiles.colored([176, 150, 126]),
                has_curtains: false,
                ..home
            },
            Bathroom | Ward => home.tiled(),
            Office | MeetingRoom | SalesFloor | ObservationDeck => home.for_office(seed, is_modern),
            Classroom => Self {
                lamp: LampKind::Panel,
                ..home.for_passage()
            },
            Lobby | Lift => home.for_lobby(is_modern),
            Shop(number) => home.for_shop(seed, interior.shops[number].trade),
            Void | Store | Workshop | Warehouse | ParkingDeck | PlantRoom | Empty => {
                home.bare(kind)
            }
            Nave | MarketHall | Gallery | GreatHall | CouncilChamber | Auditorium => {
                home.for_hall(kind)
            }
        }
    }

    fn of_home(seed: u32) -> Self {
        let timber = hashed_pick(seed, 0, &TIMBERS);
        Self {
            floor: Lining::Floorboards.colored(timber),
            walls: Lining::Plaster.colored(hashed_pick(seed, 1, &WALL_COLORS)),
            dado: None,
            ceiling: WHITE_PAINT,
            beams: None,
            trim: WHITE_PAINT,
            accent: hashed_pick(seed, 2, &ACCENTS),
            timber: hashed_pick(seed, 3, &TIMBERS),
            lamp: LampKind::Shade,
            has_curtains: true,
        }
    }

    fn for_passage(self) -> Self {
        Self {
            dado: Some((Lining::Panelling.colored(self.accent).shaded(1.25), 1.0)),
            lamp: LampKind::Globe,
            has_curtains: false,
            ..self
        }
    }

    fn tiled(self) -> Self {
        Self {
            floor: Lining::Chequer.colored([110, 130, 140]),
            dado: Some((Lining::Tiles.colored([214, 224, 224]), 1.3)),
            ..self.for_passage()
        }
    }

    fn for_office(self, seed: u32, is_modern: bool) -> Self {
        let plain = Self {
            lamp: LampKind::Panel,
            has_curtains: false,
            ..self
        };
        if !is_modern {
            return Self {
                beams: Some(WHITE_PAINT),
                dado: Some((Lining::Panelling.colored(plain.timber), 0.9)),
                lamp: LampKind::Globe,
                ..plain
            };
        }
        Self {
            floor: Lining::Carpet.colored(hashed_pick(seed, 4, &CARPETS)),
            walls: WHITE_PAINT,
            ceiling: Lining::CeilingTiles.colored([226, 226, 222]),
            trim: Lining::Metal.colored([70, 74, 80]),
            timber: [196, 164, 120],
            ..plain
        }
    }

    fn for_lobby(self, is_modern: bool) -> Self {
        let stone = Lining::Marble.colored([206, 198, 184]);
        Self {
            floor: if is_modern {
                stone
            } else {
                Lining::Chequer.colored([70, 64, 62])
            },
            walls: if is_modern {
                Lining::Panelling.colored(self.timber)
            } else {
                self.walls
            },
            dado: (!is_modern).then_some((stone, 1.2)),
            trim: if is_modern { BLACK_METAL } else { WHITE_PAINT },
            lamp: LampKind::Globe,
            has_curtains: false,
            ..self
        }
    }

    fn for_shop(self, seed: u32, trade: ShopInterior) -> Self {
        let draw = |choice: u32| hashed_fraction(seed, choice);
        let shop = Self {
            trim: Lining::Wood.colored(self.timber).shaded(0.55),
            lamp: LampKind::Cone,
            has_curtains: false,
            ..self
        };
        let chequer = Lining::Chequer.colored([52, 50, 50]);
        match trade {
            ShopInterior::Tables => Self {
                floor: if draw(5) < 0.4 { chequer } else { shop.floor },
                walls: if draw(6) < 0.55 {
                    Lining::Brick.colored([156, 92, 68])
                } else {
                    shop.walls
                },
                dado: Some((Lining::Panelling.colored(shop.accent), 1.1)),
                beams: Some(Lining::Wood.colored(shop.timber).shaded(0.7)),
                ..shop
            },
            ShopInterior::Shelves | ShopInterior::Counter => Self {
                floor: Lining::Tiles.colored([190, 186, 176]),
                lamp: LampKind::Panel,
                ..shop
            },
            ShopInterior::Fresh | ShopInterior::Flowers => Self {
                floor: chequer,
                dado: Some((Lining::Tiles.colored([222, 226, 216]), 1.5)),
                ..shop
            },
            _ => shop,
        }
    }

    fn bare(self, kind: RoomKind) -> Self {
        let concrete = Lining::Concrete.colored([150, 148, 142]);
        Self {
            floor: concrete,
            walls: match kind {
                RoomKind::ParkingDeck | RoomKind::PlantRoom => concrete.shaded(1.2),
                _ => Lining::Brick.colored([190, 176, 160]),
            },
            ceiling: concrete.shaded(1.25),
            beams: Some(Lining::Metal.colored([84, 92, 96])),
            trim: BLACK_METAL,
            lamp: LampKind::Cone,
            has_curtains: false,
            ..self
        }
    }

    fn for_hall(self, kind: RoomKind) -> Self {
        const OAK: [u8; 3] = [112, 72, 44];
        let hall = Self {
            floor: Lining::Marble.colored([200, 190, 172]),
            walls: LIMESTONE,
            beams: Some(WHITE_PAINT),
            accent: [128, 34, 36],
            timber: OAK,
            lamp: LampKind::Chandelier,
            has_curtains: false,
            ..self
        };
        match kind {
            RoomKind::Nave => Self {
                floor: Lining::Chequer.colored([104, 84, 76]),
                trim: LIMESTONE,
                ..hall
            },
            RoomKind::MarketHall => Self {
                floor: Lining::Tiles.colored([150, 128, 108]),
                walls: Lining::Brick.colored([170, 112, 82]),
                ceiling: Lining::Daylit.colored([150, 160, 160]),
                beams: Some(Lining::Metal.colored([44, 78, 66])),
                lamp: LampKind::Cone,
                ..hall
            },
            RoomKind::Gallery => Self {
                floor: Lining::Floorboards.colored([164, 122, 80]),
                walls: Lining::Plaster.colored(self.accent).shaded(1.15),
                dado: Some((hall.floor, 0.9)),
                ..hall
            },
            RoomKind::GreatHall => hall,
            _ => Self {
                floor: Lining::Carpet.colored([120, 40, 42]),
                walls: Lining::Plaster.colored([226, 212, 184]),
                dado: Some((Lining::Panelling.colored(OAK), 1.3)),
                ..hall
            },
        }
    }
}

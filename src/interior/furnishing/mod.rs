//! What stands in each kind of room.

mod halls;
mod placer;

pub use halls::Arcade;

use super::Furnishing::*;
use super::{FloorPlan, Interior, Piece, RoomKind, StoreyUse};
use crate::city::{BuildingUse, ShopInterior};
use glam::Vec2;
use placer::Placer;

/// The furniture of the room with an index. Its routes must have been laid.
pub fn furnish(interior: &Interior, plan: &FloorPlan, index: usize) -> Vec<Piece> {
    let room = &plan.rooms[index];
    if !room.is_reached {
        return Vec::new();
    }
    let seed = interior.seed_of(plan.storey.number, index as u16);
    let placer = &mut Placer::new(plan, index, seed);
    match room.kind {
        RoomKind::Stairs | RoomKind::Lift | RoomKind::Void => {}
        RoomKind::Corridor if plan.storey.usage == StoreyUse::Roof => {}
        RoomKind::Corridor | RoomKind::Hallway => furnish_passage(placer),
        RoomKind::Lobby => furnish_lobby(placer, interior.building.usage),
        RoomKind::Shop(number) => furnish_shop(placer, interior.shops[number].trade),
        RoomKind::SalesFloor => furnish_shop(placer, ShopInterior::Clothes),
        RoomKind::LivingRoom => furnish_living_room(placer),
        RoomKind::Kitchen => furnish_kitchen(placer),
        RoomKind::Bedroom => furnish_bedroom(placer),
        RoomKind::Bathroom => furnish_bathroom(placer),
        RoomKind::Study => furnish_study(placer),
        RoomKind::Office => furnish_office(placer),
        RoomKind::MeetingRoom => furnish_meeting_room(placer),
        RoomKind::Classroom => furnish_classroom(placer),
        RoomKind::Ward => furnish_ward(placer),
        RoomKind::Workshop | RoomKind::PlantRoom => furnish_workshop(placer),
        RoomKind::Store | RoomKind::Warehouse => furnish_store(placer),
        RoomKind::ParkingDeck | RoomKind::Empty => placer.in_rows(Column, Vec2::splat(6.5), 1.5),
        RoomKind::Nave => halls::furnish_nave(placer, Arcade::of(plan)),
        RoomKind::Gallery => halls::furnish_gallery(placer, plan.storey.number),
        RoomKind::MarketHall => halls::furnish_market(placer),
        RoomKind::GreatHall => halls::furnish_great_hall(placer),
        RoomKind::CouncilChamber => halls::furnish_chamber(placer, CouncilBench),
        RoomKind::Auditorium => halls::furnish_chamber(placer, Pew),
        RoomKind::ObservationDeck => halls::furnish_deck(placer),
    }
    std::mem::take(&mut placer.pieces)
}

fn furnish_passage(placer: &mut Placer) {
    placer.along_walls(Picture, placer.one_per(9.0).min(6));
    placer.in_corners(PotPlant, 1);
    if placer.room.outline.min_width() > 1.9 {
        placer.along_walls(Sideboard, 1);
    }
}

fn furnish_lobby(placer: &mut Placer, usage: BuildingUse) {
    if usage == BuildingUse::Homes {
        placer.along_walls(Letterboxes, 2);
    } else if placer.along_walls(Counter, 1) {
        placer.in_rows(Column, Vec2::splat(7.0), 3.0);
        placer.along_walls(Sofa, placer.one_per(110.0));
        placer.in_rows(Bench, Vec2::splat(5.0), 3.5);
    }
    placer.in_corners(PotPlant, placer.one_per(30.0).min(8));
    placer.along_walls(Picture, placer.one_per(14.0).min(6));
}

fn furnish_shop(placer: &mut Placer, trade: ShopInterior) {
    const AISLES_M: Vec2 = Vec2::new(1.2, 1.0);
    match trade {
        ShopInterior::Tables => {
            let _ = placer.along_walls(Bar, 1) || placer.along_walls(Counter, 1);
            placer.in_corners(PotPlant, 2);
            placer.in_corners(Banquette, placer.one_per(14.0));
            placer.in_rows(CafeTable, Vec2::new(0.6, 0.85), 0.3);
            placer.along_walls(Picture, 8);
        }
        ShopInterior::Counter => {
            placer.along_walls(Counter, placer.one_per(50.0));
            placer.along_walls(Sofa, 1);
            placer.in_corners(PotPlant, 2);
            placer.along_walls(Shelves, 3);
            placer.along_walls(Desk, 2);
            placer.in_middle(DisplayTable);
            placer.along_walls(Picture, 6);
        }
        _ => {
            placer.along_walls(Counter, 1);
            placer.in_corners(Shelves, usize::MAX);
            placer.at_windows(DisplayTable, 1);
            let island = match trade {
                ShopInterior::Clothes => ClothesRail,
                ShopInterior::Shelves | ShopInterior::Books => Gondola,
                _ => DisplayTable,
            };
            placer.in_rows(island, AISLES_M, 1.5);
        }
    }
}

fn furnish_living_room(placer: &mut Placer) {
    if placer.along_walls(Sofa, 1) {
        placer.opposite_last(Television);
    }
    placer.in_corners(Bookcase, placer.one_per(16.0));
    placer.along_walls(Armchair, placer.one_per(18.0));
    placer.in_corners(FloorLamp, 1);
    placer.in_corners(PotPlant, 1);
    if placer.area_m2() > 22.0 {
        placer.in_middle(DiningTable);
    }
    placer.along_walls(Picture, 3);
}

fn furnish_kitchen(placer: &mut Placer) {
    placer.in_corners(KitchenUnits, placer.one_per(14.0));
    placer.in_corners(Refrigerator, 1);
    let _ = placer.in_middle(DiningTable) || placer.along_walls(CafeTable, 1);
    placer.along_walls(Sideboard, 1);
    placer.along_walls(Picture, 1);
}

fn furnish_bedroom(placer: &mut Placer) {
    let _ = placer.along_walls(DoubleBed, 1) || placer.in_corners(SingleBed, 1);
    placer.in_corners(Wardrobe, 1);
    placer.along_walls(
        if placer.draw(0) < 0.5 {
            Desk
        } else {
            Sideboard
        },
        1,
    );
    placer.in_corners(Armchair, usize::from(placer.area_m2() > 16.0));
    placer.in_corners(PotPlant, 1);
    placer.along_walls(Picture, 2);
}

fn furnish_bathroom(placer: &mut Placer) {
    placer.in_corners(Bath, 1);
    placer.in_corners(Lavatory, 1);
    placer.along_walls(Basin, 1);
    placer.in_corners(PotPlant, usize::from(placer.area_m2() > 9.0));
}

fn furnish_study(placer: &mut Placer) {
    placer.along_walls(Desk, 1);
    placer.in_corners(Bookcase, 3);
    placer.in_corners(Armchair, 1);
    placer.in_corners(FloorLamp, 1);
    placer.along_walls(Picture, 2);
}

fn furnish_office(placer: &mut Placer) {
    placer.in_rows(DeskGroup, Vec2::new(1.0, 0.9), 0.6);
    placer.in_corners(PotPlant, 2);
    placer.along_walls(
        Desk,
        usize::from(placer.pieces.len() < 3) * placer.one_per(9.0),
    );
    placer.along_walls(FilingCabinet, placer.one_per(40.0));
    placer.along_walls(Bookcase, placer.one_per(60.0));
    placer.along_walls(Whiteboard, 1);
    placer.along_walls(Picture, 2);
}

fn furnish_meeting_room(placer: &mut Placer) {
    placer.in_middle(MeetingTable);
    placer.along_walls(Whiteboard, 1);
    placer.along_walls(Sideboard, 1);
    placer.in_corners(PotPlant, 1);
    placer.along_walls(Picture, 2);
}

fn furnish_classroom(placer: &mut Placer) {
    placer.along_walls(Whiteboard, 1);
    let board = placer.pieces.first().map_or(Vec2::Y, |board| board.facing);
    let facing = if board.x.abs() > board.y.abs() {
        Vec2::NEG_X * board.x.signum()
    } else {
        Vec2::NEG_Y * board.y.signum()
    };
    placer.in_rows_over(
        placer.bounds.grown(-1.3),
        SchoolDesk,
        Vec2::new(0.35, 0.7),
        facing,
    );
    placer.in_corners(Bookcase, 2);
    placer.along_walls(Picture, 4);
}

fn furnish_ward(placer: &mut Placer) {
    placer.along_walls(Basin, 1);
    for _ in 0..placer.one_per(14.0) {
        placer.in_corners(SingleBed, 1);
        placer.in_corners(Armchair, 1);
    }
    placer.along_walls(Picture, 2);
}

fn furnish_workshop(placer: &mut Placer) {
    placer.in_rows(Machine, Vec2::new(2.2, 1.8), 2.0);
    placer.along_walls(Workbench, placer.one_per(35.0));
    placer.in_corners(Rack, placer.one_per(70.0));
    placer.in_corners(Crates, placer.one_per(60.0));
}

fn furnish_store(placer: &mut Placer) {
    placer.in_corners(Rack, placer.one_per(20.0));
    placer.in_rows(Rack, Vec2::new(1.9, 0.05), 2.2);
    placer.in_corners(Crates, placer.one_per(25.0));
}

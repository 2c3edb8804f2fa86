//! Tries an edit out on a copy of the city, to show what it would do and cost.

use crate::base::digest::Digest;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{BusLine, City, Control, Junction, PropKind, Road, RoadClass};
use crate::edit::{self, Edit, Proposal, WayKind, line_through};
use crate::game::{Game, Quote, has_lost_way_out, money_text};
use crate::ui::Ghost;
use crate::world::World;
use glam::Vec2;

#[derive(Default)]
pub struct GhostMaker {
    /// The copy, and the last revision of the city that it was made from.
    scratch: Option<(City, Option<Digest>)>,
    /// The edit that the ghost is of, with the money that there was.
    tried: Option<(Edit, i64)>,
    ghost: Option<Ghost>,
}

impl GhostMaker {
    pub fn ghost(&self) -> Option<&Ghost> {
        self.ghost.as_ref()
    }

    /// Makes the ghost that of an edit. With none, it is only a dot at any cursor.
    pub fn update(&mut self, world: &World, edit: Option<Edit>, cursor: Option<Vec2>) {
        let (Some(edit), Some(cursor), Some(game)) = (edit, cursor, world.game()) else {
            self.tried = None;
            self.ghost = cursor.map(|cursor| Ghost {
                cursor,
                ..Ghost::default()
            });
            return;
        };
        let revision = world
            .city()
            .history
            .revisions
            .last()
            .map(|revision| revision.digest);
        if self
            .scratch
            .take_if(|(_, copied)| *copied != revision)
            .is_some()
        {
            self.tried = None;
        }
        let (city, _) = self
            .scratch
            .get_or_insert_with(|| (world.city().clone(), revision));
        let attempt = (edit, game.books.money);
        if self.tried.as_ref() != Some(&attempt) {
            self.ghost = Some(Ghost {
                cursor,
                ..try_out(city, game, &attempt.0)
            });
            self.tried = Some(attempt);
        }
    }
}

fn try_out(city: &mut City, game: &Game, edit: &Edit) -> Ghost {
    let seen = edit::preview(city, edit, |proposal| {
        let (caption, is_refused) = match game.quote(edit, &proposal) {
            Ok(quote) => (caption_for(edit, proposal.summary, &quote), false),
            Err(refusal) => (refusal.reason, true),
        };
        let warning = matches!(edit, Edit::RemoveRoad { .. })
            .then(|| warning_of_removal(game, proposal.city))
            .flatten();
        Ghost {
            caption: caption + &warning.unwrap_or_default(),
            is_refused,
            ..shapes_of(edit, &proposal)
        }
    });
    match seen {
        Ok(ghost) if matches!(edit, Edit::Build { .. } | Edit::Works { .. }) => ghost,
        Ok(ghost) => Ghost {
            reach: reach_of(edit),
            ..ghost
        },
        Err(refusal) => Ghost {
            caption: game.check_unlocked(edit).err().unwrap_or(refusal).reason,
            is_refused: true,
            reach: reach_of(edit),
            ..Ghost::default()
        },
    }
}

fn caption_for(edit: &Edit, summary: &str, quote: &Quote) -> String {
    let mut caption = summary.to_owned();
    if let Edit::Build { points, .. } = edit
        && let Ok(line) = line_through(points)
    {
        caption += &format!(" ({:.0} m)", line.length_m());
    }
    if !quote.parcels.is_empty() {
        caption += ", and buys the land";
    }
    if quote.price > 0 {
        caption += &format!(": {}", money_text(quote.price));
    }
    caption
}

/// What follows a caption, if a city that has lost a road is the worse for it.
fn warning_of_removal(game: &Game, edited: &City) -> Option<String> {
    let cut_off = match game.count_lots_cut_off(edited) {
        0 => None,
        1 => Some("a lot would be cut off".to_owned()),
        count => Some(format!("{count} lots would be cut off")),
    };
    let no_way_out = has_lost_way_out(edited).then(|| "no road would lead off the map".to_owned());
    let harms: Vec<String> = no_way_out.into_iter().chain(cut_off).collect();
    (!harms.is_empty()).then(|| format!(". Beware: {}", harms.join(", and ")))
}

fn circle(centre: Vec2, radius_m: f32) -> Polygon {
    Polygon::regular(centre, radius_m, 32, Vec2::X)
}

/// The area that an edit is aimed at, whatever comes of it.
fn reach_of(edit: &Edit) -> Option<Polygon> {
    match *edit {
        Edit::Build { kind, ref points } => {
            let half_width_m = match kind {
                WayKind::Road(class) => class.widths().building_line_m(),
                WayKind::Bridge | WayKind::Tunnel => RoadClass::Street.widths().building_line_m(),
                WayKind::Path => 2.0,
            };
            line_through(points)
                .ok()
                .map(|line| line.strip(line.whole(), half_width_m))
        }
        Edit::Zone { ref outline, .. } => Some(Polygon {
            vertices: outline.clone(),
        }),
        Edit::Works { kind, near } => {
            Some(Rect::from_centre(near, kind.traits().size_m / 2.0).to_polygon())
        }
        Edit::Raise(mound) => Some(circle(mound.centre, mound.radius_m)),
        Edit::Level { centre, radius_m } | Edit::Plant { centre, radius_m } => {
            Some(circle(centre, radius_m))
        }
        _ => None,
    }
}

/// The ground that a proposal takes and clears, and what it puts up.
fn shapes_of(edit: &Edit, Proposal { city, former, .. }: &Proposal) -> Ghost {
    const TREE_RADIUS_M: f32 = 3.0;
    const STOP_RADIUS_M: f32 = 7.0;
    let mut ghost = Ghost::default();
    for (id, old) in &former.roads {
        match (city.streets.roads.get(id.index()), old) {
            (None, Some(old)) if matches!(edit, Edit::RemoveRoad { .. }) => {
                ghost.cleared.extend(old.corridors())
            }
            (Some(new), old) if is_new_road(city, new, old.as_ref()) => ghost
                .taken
                .push(new.line.strip(new.line.whole(), new.building_line_m())),
            _ => {}
        }
    }
    for (id, old) in &former.footways {
        match (city.footways.get(id.index()), old) {
            (Some(new), None) => ghost.taken.push(new.outline()),
            (None, Some(old)) => ghost.cleared.push(old.outline()),
            _ => {}
        }
    }
    if let Some(former_lines) = &former.bus_lines {
        let stops_of = |lines: &[BusLine], others: &[BusLine]| {
            let sites = lines
                .iter()
                .filter(|line| !others.contains(line))
                .flat_map(|line| line.directions.iter().flatten());
            Vec::from_iter(sites.map(|site| circle(site.position, STOP_RADIUS_M)))
        };
        ghost.taken.extend(stops_of(&city.bus_lines, former_lines));
        ghost
            .cleared
            .extend(stops_of(former_lines, &city.bus_lines));
    }
    if matches!(edit, Edit::Control { .. }) {
        let changed = former
            .junctions
            .keys()
            .filter_map(|id| city.streets.junctions.get(id.index()));
        ghost.taken.extend(
            changed
                .filter(|junction| junction.control != Control::None)
                .map(Junction::corridor),
        );
    }
    for (id, old) in &former.lots {
        let is_bulldozed = matches!(edit, Edit::RemoveBuilding { .. });
        match city.lots.get(id.index()).filter(|_| !is_bulldozed) {
            Some(new) => ghost.taken.push(new.outline.clone()),
            None => ghost
                .cleared
                .extend(old.iter().map(|old| old.outline.clone())),
        }
    }
    let new_buildings = former
        .buildings
        .keys()
        .filter_map(|&index| city.buildings.get(index));
    ghost.massing.extend(
        new_buildings.map(|building| (building.tiers[0].outline.clone(), building.height_m)),
    );
    for prop in former
        .props
        .keys()
        .filter_map(|&index| city.props.get(index))
    {
        let foot = prop.position.truncate();
        match prop.kind {
            PropKind::Tree => ghost
                .taken
                .push(Polygon::regular(foot, TREE_RADIUS_M, 8, Vec2::X)),
            PropKind::Installation(kind) => ghost.massing.extend(kind.size().map(|size| {
                (
                    Polygon::regular(foot, prop.scale * size.x.min(size.y) / 2.0, 6, Vec2::X),
                    prop.scale * size.z,
                )
            })),
            _ => {}
        }
    }
    ghost
}

/// Whether a road is one that has been drawn or rebuilt, and no piece of one that has been joined.
fn is_new_road(city: &City, new: &Road, old: Option<&Road>) -> bool {
    match old {
        Some(old) => old.section != new.section || old.ends == [new.ends[1], new.ends[0]],
        None => new.name_index as usize + 1 == city.streets.names.len(),
    }
}

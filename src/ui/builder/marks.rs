//! What Build mode draws over the city: vacant lots, the edge of the mayor's land, the icons of
//! what buildings lack, and the tool's ghost.

use super::zone_color;
use crate::base::polygon::Polygon;
use crate::base::text::capitalised;
use crate::city::{Lot, LotCondition, SIDEWALK_LEVEL_M, Service, Span};
use crate::game::{IncidentKind, LotLife, PARCEL_M};
use crate::ui::common::style::{ACCENT, BAD, TEXT, card_frame, to_color32};
use crate::ui::map::markers::project_to_screen;
use crate::ui::status::{BuildStatus, ExplorerStatus, GuiFrame};
use crate::ui::tools::{BuildTool, Ghost};
use egui::{Color32, FontId, LayerId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use glam::{Vec2, Vec3};
use std::collections::BTreeSet;

const GHOST_COLOR: Color32 = Color32::from_rgb(130, 214, 255);
/// Each square of the screen of this side has at most one icon.
const ICON_SPACING_PT: f32 = 46.0;
const ICON_RADIUS_PT: f32 = 10.0;

/// A white glyph on a disc. The glyph is made of convex shapes, in tenths of the disc's radius.
struct Icon {
    /// What it says when the pointer is on it.
    caption: &'static str,
    color: Color32,
    shapes: &'static [&'static [[i8; 2]]],
}

#[rustfmt::skip]
impl Icon {
    const POWER: Self = Self {
        caption: "No power",
        color: Color32::from_rgb(214, 140, 16),
        shapes: &[&[[2, -8], [1, 1], [-5, 1]], &[[-2, 8], [-1, -1], [5, -1]]],
    };
    const WATER: Self = Self {
        caption: "No water",
        color: Color32::from_rgb(36, 110, 206),
        shapes: &[&[[0, -8], [4, 0], [4, 4], [2, 6], [-2, 6], [-4, 4], [-4, 0]]],
    };
    const ROAD: Self = Self {
        caption: "No road leads here from outside",
        color: Color32::from_rgb(190, 44, 44),
        shapes: &[&[[-6, -2], [6, -2], [6, 2], [-6, 2]]],
    };
    const DECLINE: Self = Self {
        caption: "Declining. Click the building to see why.",
        color: Color32::from_rgb(110, 84, 128),
        shapes: &[&[[-2, -6], [2, -6], [2, 0], [-2, 0]], &[[-6, 0], [6, 0], [0, 7]]],
    };
    const FIRE: Self = Self {
        caption: "On fire",
        color: Color32::from_rgb(232, 64, 24),
        shapes: &[&[[2, -8], [5, 2], [3, 6], [-2, 6], [-3, 0]], &[[-5, -4], [0, 6], [-5, 3]]],
    };
    const CRIME: Self = Self {
        caption: "Waiting for the police",
        color: Color32::from_rgb(30, 54, 140),
        shapes: &[&[[-5, -6], [5, -6], [5, 2], [0, 7], [-5, 2]]],
    };
    const ILLNESS: Self = Self {
        caption: "Waiting for an ambulance",
        color: Color32::from_rgb(16, 140, 84),
        shapes: &[&[[-6, -2], [6, -2], [6, 2], [-6, 2]], &[[-2, -6], [2, -6], [2, 6], [-2, 6]]],
    };
    const REFUSE: Self = Self {
        caption: "Waiting for the refuse lorry",
        color: Color32::from_rgb(112, 92, 56),
        shapes: &[&[[-4, -3], [4, -3], [3, 6], [-3, 6]], &[[-5, -6], [5, -6], [5, -4], [-5, -4]]],
    };
}

impl Icon {
    fn of_incident(kind: IncidentKind) -> Self {
        match kind {
            IncidentKind::Fire => Self::FIRE,
            IncidentKind::Crime => Self::CRIME,
            IncidentKind::Illness => Self::ILLNESS,
            IncidentKind::Refuse => Self::REFUSE,
        }
    }

    /// The first thing that a zoned lot lacks, if anything.
    fn of_lack(lot: &Lot, life: &LotLife) -> Option<Self> {
        const NOTABLE_DISTRESS_DAYS: u32 = 30;
        lot.zone()?;
        let lacks = [
            (life.reading.network.is_none(), Self::ROAD),
            (life.reading.cover(Service::Power) == 0.0, Self::POWER),
            (life.reading.cover(Service::Water) == 0.0, Self::WATER),
            (life.distress_days > NOTABLE_DISTRESS_DAYS, Self::DECLINE),
        ];
        lacks
            .into_iter()
            .find_map(|(is_lacking, icon)| is_lacking.then_some(icon))
    }

    fn draw(&self, painter: &Painter, centre: Pos2) {
        painter.circle(
            centre,
            ICON_RADIUS_PT,
            self.color,
            Stroke::new(1.2_f32, Color32::WHITE),
        );
        for shape in self.shapes {
            let points = shape
                .iter()
                .map(|&[x, y]| centre + vec2(x.into(), y.into()) * ICON_RADIUS_PT / 10.0);
            painter.add(Shape::convex_polygon(
                points.collect(),
                Color32::WHITE,
                Stroke::NONE,
            ));
        }
    }
}

struct Marker<'a> {
    status: &'a ExplorerStatus<'a>,
    building: &'a BuildStatus<'a>,
    screen: Rect,
    painter: Painter,
    pointer: Option<Pos2>,
}

pub fn draw(frame: &GuiFrame, building: &BuildStatus) {
    let marker = Marker {
        status: frame.status,
        building,
        screen: frame.screen(),
        painter: frame.context.layer_painter(LayerId::background()),
        pointer: frame.context.pointer_hover_pos(),
    };
    marker.draw_vacant_lots();
    if building.choice.tool.is_some() && building.game.has_money() && !building.game.estate.owns_all
    {
        marker.draw_estate();
    }
    marker.draw_icons();
    for &anchor in building.anchors {
        marker.draw_dot(anchor);
    }
    if let Some(ghost) = building.ghost {
        marker.draw_ghost(ghost);
    }
}

impl Marker<'_> {
    fn project(&self, point: Vec3) -> Option<Pos2> {
        project_to_screen(&self.status.camera, self.screen, point)
    }

    /// A point of the land, as it would be with no roads. That is quick to find, and near enough.
    fn on_land(&self, point: Vec2) -> Vec3 {
        point.extend(SIDEWALK_LEVEL_M + self.status.world.city().terrain.relief.rise_at(point))
    }

    fn outline_on_screen(&self, outline: &Polygon, height_m: f32) -> Option<Vec<Pos2>> {
        outline
            .vertices
            .iter()
            .map(|&vertex| self.project(self.on_land(vertex) + Vec3::Z * height_m))
            .collect()
    }

    /// Shades an outline of any shape on the ground.
    fn shade(&self, outline: &Polygon, color: Color32, opacity: f32) {
        let Some(points) = self.outline_on_screen(outline, 0.0) else {
            return;
        };
        if !self.screen.intersects(Rect::from_points(&points)) {
            return;
        }
        let mut fill = Mesh::default();
        for &point in &points {
            fill.colored_vertex(point, color.gamma_multiply(opacity));
        }
        fill.indices
            .extend(outline.triangulate(&[]).triangles.into_iter().flatten());
        self.painter.add(fill);
        self.painter.add(Shape::closed_line(
            points,
            Stroke::new(1.0_f32, color.gamma_multiply(0.9)),
        ));
    }

    fn draw_dot(&self, point: Vec2) {
        if let Some(centre) = self.project(self.on_land(point)) {
            self.painter.circle(
                centre,
                4.0,
                Color32::WHITE,
                Stroke::new(1.5_f32, Color32::from_black_alpha(160)),
            );
        }
    }

    /// Lots with no building take their zone's colour, or the overlay's.
    fn draw_vacant_lots(&self) {
        let lots = self.building.game.lots_of(self.status.world.city());
        for (_, lot, life) in lots.filter(|(_, lot, _)| {
            matches!(lot.condition, LotCondition::Vacant | LotCondition::Rubble)
        }) {
            let overlaid = self
                .status
                .layer()
                .and_then(|layer| layer.lot_color(lot, life));
            if let Some(color) = overlaid.map(to_color32).or(lot.zone().map(zone_color)) {
                self.shade(&lot.outline, color, 0.55);
            }
        }
    }

    /// A dashed line round the land that the mayor owns.
    fn draw_estate(&self) {
        /// Parcels are looked at this many to each side of the origin.
        const REACH: i32 = 22;
        const DASH_M: f32 = 20.0;
        let estate = &self.building.game.estate;
        let compass = self.status.world.city().compass();
        for parcel in (-REACH..REACH)
            .flat_map(|column| (-REACH..REACH).map(move |row| glam::IVec2::new(column, row)))
        {
            for (step, along) in [(glam::IVec2::NEG_X, Vec2::Y), (glam::IVec2::NEG_Y, Vec2::X)] {
                if estate.owns(parcel.into()) == estate.owns((parcel + step).into()) {
                    continue;
                }
                let on_screen =
                    |along_m: f32| {
                        self.project(self.on_land(
                            compass.to_grid(parcel.as_vec2() * PARCEL_M + along * along_m),
                        ))
                    };
                for along_m in (Span {
                    start_m: 0.0,
                    end_m: PARCEL_M - DASH_M,
                })
                .steps(DASH_M)
                {
                    if let Some((start, end)) =
                        on_screen(along_m).zip(on_screen(along_m + DASH_M / 2.0))
                    {
                        self.painter.line_segment(
                            [start, end],
                            Stroke::new(1.5_f32, Color32::from_white_alpha(170)),
                        );
                    }
                }
            }
        }
    }

    fn draw_icons(&self) {
        let city = self.status.world.city();
        let game = self.building.game;
        let incidents = game
            .incidents
            .iter()
            .map(|incident| (&city.lots[incident.lot], Icon::of_incident(incident.kind)));
        // A lot that has not been surveyed yet would seem to lack everything.
        let surveyed = game
            .lots_of(city)
            .filter(|(_, _, life)| life.reading.land_value > 0.0);
        let lacks = surveyed.filter_map(|(_, lot, life)| Some((lot, Icon::of_lack(lot, life)?)));
        let mut taken_squares: BTreeSet<[i32; 2]> = BTreeSet::new();
        let mut pointed = None;
        for (lot, icon) in incidents.chain(lacks) {
            let building = lot.building.and_then(|index| city.buildings.get(index));
            let top = building.map_or_else(
                || self.on_land(lot.centre()),
                |building| lot.centre().extend(building.peak_level_m()),
            );
            if let Some(foot) = self.project(top).filter(|&foot| self.screen.contains(foot))
                && taken_squares
                    .insert([foot.x, foot.y].map(|along_pt| (along_pt / ICON_SPACING_PT) as i32))
            {
                let centre = foot - vec2(0.0, ICON_RADIUS_PT);
                icon.draw(&self.painter, centre);
                if self
                    .pointer
                    .is_some_and(|pointer| pointer.distance(centre) < ICON_RADIUS_PT)
                {
                    pointed = Some((icon.caption, centre));
                }
            }
        }
        if let (Some((caption, centre)), None) = (pointed, self.building.choice.tool) {
            self.draw_caption(caption, centre - vec2(0.0, 2.0 * ICON_RADIUS_PT), TEXT);
        }
    }

    fn draw_ghost(&self, ghost: &Ghost) {
        let color = match self.building.choice.tool {
            _ if ghost.is_refused => BAD,
            Some(BuildTool::Zone(Some(zone))) => zone_color(zone),
            _ => GHOST_COLOR,
        };
        if let Some(reach) = &ghost.reach {
            self.shade(reach, color, if ghost.is_refused { 0.35 } else { 0.1 });
        }
        for outline in &ghost.cleared {
            self.shade(outline, BAD, 0.5);
        }
        for outline in &ghost.taken {
            self.shade(outline, color, 0.55);
        }
        for (outline, height_m) in &ghost.massing {
            if let Some((feet, heads)) = self
                .outline_on_screen(outline, 0.0)
                .zip(self.outline_on_screen(outline, *height_m))
            {
                let stroke = Stroke::new(1.2_f32, Color32::WHITE);
                self.painter.extend(
                    feet.into_iter()
                        .zip(&heads)
                        .map(|(foot, &head)| Shape::line_segment([foot, head], stroke)),
                );
                self.painter.add(Shape::closed_line(heads, stroke));
            }
        }
        self.draw_dot(ghost.cursor);
        if let Some(cursor) = self.project(self.on_land(ghost.cursor))
            && !ghost.caption.is_empty()
        {
            // Above the cursor, where no finger hides it.
            const LIFT_PT: f32 = 44.0;
            let color = if ghost.is_refused { BAD } else { ACCENT };
            self.draw_caption(
                &capitalised(&ghost.caption),
                cursor - vec2(0.0, LIFT_PT),
                color,
            );
        }
    }

    /// Words on a card whose lower edge has its middle at `foot`, or as near as the screen allows.
    fn draw_caption(&self, caption: &str, foot: Pos2, color: Color32) {
        const MAX_WIDTH_PT: f32 = 280.0;
        const PADDING_PT: f32 = 6.0;
        let text = self.painter.layout(
            caption.into(),
            FontId::proportional(13.0),
            color,
            MAX_WIDTH_PT,
        );
        let room = self.screen.shrink(2.0 * PADDING_PT);
        let wanted = foot - text.size() * vec2(0.5, 1.0);
        let corner = wanted.min(room.max - text.size()).max(room.min);
        self.painter.rect_filled(
            Rect::from_min_size(corner, text.size()).expand(PADDING_PT),
            6,
            card_frame().fill,
        );
        self.painter.galley(corner, text, TEXT);
    }
}

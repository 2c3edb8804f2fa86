//! Turns the presses and the moves of a mouse, a finger or the keys into an edit.

use super::snapping::{brush_outline, snap_road_point};
use crate::app::explorer::Explorer;
use crate::base::id::Thing;
use crate::base::polygon::Rect;
use crate::camera::MAX_BEYOND_CITY_M;
use crate::city::{City, LotCondition, Mound};
use crate::edit::{Edit, MAX_POINTS, WayKind, can_bus_stop_near};
use crate::ui::{Action, BuildTool, Drawing, ToolChoice};
use glam::{Vec2, Vec3};

/// A press that ends nearer than this to where it began is a click.
const MIN_DRAG_M: f32 = 14.0;
/// Each click raises or lowers the ground by this share of the tool's radius.
const HEIGHT_SHARE: f32 = 0.05;

/// How many points come before the last, with which a tool's edit is made.
fn anchor_count(choice: ToolChoice) -> usize {
    match (choice.tool, choice.drawing) {
        (Some(BuildTool::Way(_)), Drawing::Straight) | (Some(BuildTool::Zone(_)), _) => 1,
        (Some(BuildTool::Way(_)), Drawing::Curved) => 2,
        _ => 0,
    }
}

/// The edit that a tool makes at the cursor after some anchors, if it makes one yet.
fn edit_for(city: &City, choice: ToolChoice, anchors: &[Vec2], cursor: Vec2) -> Option<Edit> {
    let radius_m = choice.radius_m;
    let mound = |sign: f32| {
        Edit::Raise(Mound {
            centre: cursor,
            radius_m,
            height_m: sign * (HEIGHT_SHARE * radius_m).ceil(),
        })
    };
    Some(match choice.tool? {
        BuildTool::Way(kind) if choice.drawing == Drawing::Upgrade => {
            upgrade_at(city, kind, cursor)?
        }
        BuildTool::Way(_) if anchors.last()?.distance(cursor) < MIN_DRAG_M => return None,
        BuildTool::Way(kind) => Edit::Build {
            kind,
            points: [anchors, &[cursor]].concat(),
        },
        BuildTool::Control(control) => Edit::Control {
            control,
            near: cursor,
        },
        BuildTool::BusLine => {
            let next = (anchors.last()?.distance(cursor) >= MIN_DRAG_M).then_some(cursor);
            Edit::BusLine {
                stops: anchors.iter().copied().chain(next).collect(),
            }
        }
        BuildTool::WithdrawLine => Edit::RemoveBusLine { near: cursor },
        BuildTool::Zone(zone) => Edit::Zone {
            zone,
            outline: brush_outline(city, *anchors.first().unwrap_or(&cursor), cursor).vertices,
        },
        BuildTool::Works(kind) => Edit::Works { kind, near: cursor },
        BuildTool::Raise => mound(1.0),
        BuildTool::Lower => mound(-1.0),
        BuildTool::Level => Edit::Level {
            centre: cursor,
            radius_m,
        },
        BuildTool::Trees => Edit::Plant {
            centre: cursor,
            radius_m,
        },
        BuildTool::Bulldozer => demolition_at(city, cursor)?,
    })
}

/// Rebuilds the stretch of road at a point. A one-way road then runs towards its nearer end.
fn upgrade_at(city: &City, kind: WayKind, point: Vec2) -> Option<Edit> {
    let road = &city.streets.roads[city.nearest_road_within(point, 0.0)?];
    let mut points: Vec<Vec2> = road.course.points().collect();
    if points.len() > MAX_POINTS {
        let stations_m = road
            .course
            .whole()
            .steps(road.length_m / (MAX_POINTS / 2) as f32);
        points = stations_m
            .map(|along_m| road.course.point_at(along_m, 0.0))
            .collect();
    }
    if road.offset_of(point).along_m < road.length_m / 2.0 {
        points.reverse();
    }
    Some(Edit::Build { kind, points })
}

fn demolition_at(city: &City, point: Vec2) -> Option<Edit> {
    if let Some(lot) = city.lot_at(point).map(|id| &city.lots[id]) {
        let is_bare = matches!(lot.condition, LotCondition::Vacant | LotCondition::Rubble);
        let speck = Rect::from_centre(lot.centre(), Vec2::splat(0.5)).to_polygon();
        return Some(if is_bare {
            Edit::Zone {
                zone: None,
                outline: speck.vertices,
            }
        } else {
            Edit::RemoveBuilding { near: lot.centre() }
        });
    }
    let mut roads = city
        .roads_near(point, 0.0)
        .map(|id| &city.streets.roads[id]);
    let mut paths = city
        .footways_in(Rect::from_corners(point, point))
        .map(|id| &city.footways[id]);
    let is_on_way = roads.any(|road| road.line.distance_m(point) < road.building_line_m())
        || paths.any(|path| path.line.distance_m(point) < 3.0);
    is_on_way.then_some(Edit::RemoveRoad { near: point })
}

impl Explorer {
    fn pending_edit(&self) -> Option<Edit> {
        let workbench = &self.workbench;
        edit_for(
            self.world.city(),
            workbench.choice,
            &workbench.anchors,
            workbench.cursor?,
        )
    }

    /// Moves the tool with this frame's input, uses it, and brings its ghost up to date.
    pub(super) fn follow_pointer(&mut self, aspect: f32) {
        if self.workbench.has_tool() && self.camera_controller.photo_mode.is_none() {
            self.aim_tool(aspect);
            let input = self.input.tool;
            if input.is_cancelled {
                self.workbench.end_stroke();
            }
            if input.is_pressed {
                self.press_tool();
            }
            if input.is_released {
                self.release_tool();
            }
            // Only the bulldozer picks out buildings, and no tool opens their dossiers.
            self.input.is_clicked = false;
            if self.workbench.choice.tool != Some(BuildTool::Bulldozer) {
                self.input.pointed_pixel = None;
            }
        }
        let edit = self.pending_edit();
        let workbench = &mut self.workbench;
        workbench.ghosts.update(
            &self.world,
            edit,
            workbench.cursor.filter(|_| workbench.choice.tool.is_some()),
        );
    }

    fn aim_tool(&mut self, aspect: f32) {
        let camera = self.camera();
        let city = self.world.city();
        let workbench = &mut self.workbench;
        let ndc = self.input.tool.ndc;
        let has_pointer_moved =
            ndc.is_some() && ndc != std::mem::replace(&mut workbench.last_ndc, ndc);
        let is_sliding_by_keys = ndc.is_none() && self.input.movement_axes() != Vec3::ZERO;
        workbench.is_aimed_by_keys =
            (workbench.is_aimed_by_keys || is_sliding_by_keys) && !has_pointer_moved;
        let Some(ndc) = workbench.is_aimed_by_keys.then_some(Vec2::ZERO).or(ndc) else {
            // A finger leaves the tool where it was lifted.
            workbench.cursor.take_if(|_| !self.uses_touch);
            return;
        };
        let ground = camera.ground_under(city, ndc, aspect).truncate();
        let is_near_city = ground.is_finite()
            && city.terrain.built_bounds.distance_outside(ground) < MAX_BEYOND_CITY_M;
        let pointed_foot = match self.picker.hit.thing.decode() {
            _ if self.uses_touch => None,
            Thing::Building(index) => city
                .buildings
                .get(index)
                .map(|building| building.lot.centroid()),
            // A mast or a tank is aimed at where it stands, and not at the ground behind it.
            _ => self
                .picker
                .hit
                .point
                .and_then(|point| city.lot_at(point.truncate()))
                .map(|id| city.lots[id].centre()),
        };
        let snaps =
            workbench.choice.drawing != Drawing::Upgrade && !self.input.is_held(Action::Hurry);
        workbench.cursor = is_near_city.then(|| match (workbench.choice.tool, pointed_foot) {
            (Some(BuildTool::Way(_)), _) if snaps => {
                snap_road_point(city, workbench.anchors.last().copied(), ground)
            }
            (Some(BuildTool::Bulldozer), Some(foot)) => foot,
            // A ghost is worked out again only when its edit changes.
            _ => ground.round(),
        });
    }

    fn press_tool(&mut self) {
        let workbench = &mut self.workbench;
        let is_zoning = matches!(workbench.choice.tool, Some(BuildTool::Zone(_)));
        if std::mem::take(&mut workbench.awaits_confirmation) && is_zoning {
            workbench.anchors.clear();
        }
        workbench.has_just_anchored =
            workbench.anchors.is_empty() && anchor_count(workbench.choice) > 0;
        if workbench.has_just_anchored {
            workbench.anchors.extend(workbench.cursor);
        }
    }

    fn release_tool(&mut self) {
        let workbench = &mut self.workbench;
        let Some(cursor) = workbench.cursor else {
            return;
        };
        let is_zoning = matches!(workbench.choice.tool, Some(BuildTool::Zone(_)));
        let is_at_anchor = workbench
            .anchors
            .last()
            .is_some_and(|anchor| anchor.distance(cursor) < MIN_DRAG_M);
        if workbench.choice.tool == Some(BuildTool::BusLine) {
            // A click where no bus can stop is dropped, and the ghost has said why.
            let city = self.world.city();
            workbench
                .anchors
                .retain(|&stop| can_bus_stop_near(city, stop));
            if !can_bus_stop_near(city, cursor) {
                return;
            }
            let is_complete = is_at_anchor || workbench.anchors.len() + 1 >= MAX_POINTS;
            return if is_complete {
                self.use_tool(false)
            } else {
                workbench.anchors.push(cursor)
            };
        }
        // A click of the brush is a dab, but the keys cannot drag, and so take two presses.
        let awaits_more = if is_zoning {
            workbench.has_just_anchored && workbench.is_aimed_by_keys
        } else {
            is_at_anchor
        };
        let needed = anchor_count(workbench.choice);
        if awaits_more || (needed > 0 && workbench.anchors.is_empty()) {
            return;
        }
        if workbench.anchors.len() < needed {
            workbench.anchors.push(cursor);
        } else if self.uses_touch {
            workbench.awaits_confirmation = true;
        } else {
            let was_clicked_out = !workbench.has_just_anchored;
            self.use_tool(was_clicked_out);
        }
    }

    /// Makes the edit that is marked out. A road that `goes_on` starts the next from its end.
    pub(super) fn use_tool(&mut self, goes_on: bool) {
        let Some(edit) = self.pending_edit() else {
            return self.workbench.end_stroke();
        };
        let is_drawn = matches!(edit, Edit::Build { .. }) && !self.workbench.anchors.is_empty();
        let is_made = self.make_edit(edit);
        if is_drawn && goes_on && !is_made {
            return;
        }
        let end = self.workbench.cursor.filter(|_| is_drawn && goes_on);
        self.workbench.end_stroke();
        self.workbench.anchors.extend(end);
    }
}

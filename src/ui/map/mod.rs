//! The chart over the whole window, with the list of places.

pub mod chart_view;
pub mod closures;
pub mod legend;
pub mod wayfinder;

use super::common::notices::Notices;
use super::common::style;
use super::common::style::{CHART_INK, FAINT};
use super::common::widgets;
use super::common::widgets::{card, choice, distance_text, remark, section, text_field};
use super::{Request, Status};
use crate::base::math::exp;
use crate::chart::{Face, Layer, PAPER, Tiles, scale_bar_m};
use crate::city::{City, Place, PlaceKind, loose_spelling};
use chart_view::{ChartView, Sheet};
use egui::{
    Align2, Area, Button, Context, Id, Order, Rect, RichText, Sense, Stroke, TextEdit, Ui, vec2,
};
use glam::{Vec2, Vec3};
use legend::legend;
use wayfinder::Wayfinder;

const SEARCH_FIELD: &str = "map search";
const LIST_WIDTH: f32 = 264.0;
/// More than this are found by typing.
const MOST_LISTED: usize = 120;
/// Points a second, and the scale's growth a second, while a key is held.
const KEY_PAN: f32 = 600.0;
const KEY_ZOOM: f32 = 1.6;
/// Scrolling by so many points multiplies the scale by e.
const SCROLL_ZOOM: f32 = 220.0;

pub struct Map {
    pub centre: Vec2,
    /// Points to a metre.
    pub scale: f32,
    search: String,
    /// With the search that found them.
    found: Option<(String, Vec<Place>)>,
    /// What two fingers have done since the last frame: a factor for the scale, about a point of the screen.
    pinch: Option<(f32, Vec2)>,
    /// Whether the finger that is down has been part of a pinch, so that lifting it is no tap.
    has_pinched: bool,
}

pub fn focus_search(context: &Context) {
    context.memory_mut(|memory| memory.request_focus(Id::new(SEARCH_FIELD)));
}

/// Places whose name or kind has every word, or else the building of that name or address.
pub fn search(city: &City, text: &str) -> Vec<Place> {
    let typed = text.to_lowercase();
    let respelt = loose_spelling(text);
    let matches = |place: &&Place| {
        let name = place
            .name
            .strip_suffix(" Light")
            .map_or(place.name.clone(), |own| format!("{own} Lighthouse"));
        let own = format!(
            "{name} {:?} {}",
            place.kind,
            place.note.as_deref().unwrap_or_default()
        );
        let has_all =
            |own: String, words: &str| words.split_whitespace().all(|word| own.contains(word));
        has_all(own.to_lowercase(), &typed)
            || (!respelt.is_empty() && has_all(loose_spelling(&own), &respelt))
    };
    let mut found: Vec<Place> = city.places.iter().filter(matches).cloned().collect();
    found.sort_by_cached_key(|place| {
        (
            !place.name.eq_ignore_ascii_case(text.trim()),
            loose_spelling(&place.name) != respelt,
            place.kind == PlaceKind::Viewpoint,
            place.kind != PlaceKind::Landmark,
            place.kind,
        )
    });
    found.truncate(MOST_LISTED);
    if found.is_empty() {
        city.place(text).into_iter().collect()
    } else {
        found
    }
}

impl Map {
    pub fn new(status: &Status) -> Self {
        Self {
            centre: status.focus.truncate(),
            scale: 0.25,
            search: String::new(),
            found: None,
            pinch: None,
            has_pinched: false,
        }
    }

    pub fn has_search(&self) -> bool {
        !self.search.is_empty()
    }

    /// `pivot` is in points.
    pub fn pinch(&mut self, factor: f32, pivot: Vec2) {
        self.pinch = Some((factor * self.pinch.map_or(1.0, |(so_far, _)| so_far), pivot));
        self.has_pinched = true;
    }

    /// Right, up the page and outwards, each from -1 to 1, for so many seconds.
    pub fn steer(&mut self, axes: Vec3, seconds: f32) {
        self.centre += axes.truncate() * KEY_PAN * seconds / self.scale;
        self.zoom(exp(-KEY_ZOOM * axes.z * seconds), self.centre);
    }

    fn zoom(&mut self, factor: f32, towards: Vec2) {
        let before = self.scale;
        self.scale = (before * factor).clamp(Tiles::<()>::SCALES[0], Tiles::<()>::SCALES[1]);
        self.centre = towards.lerp(self.centre, before / self.scale);
    }

    pub fn show(
        &mut self,
        context: &Context,
        status: &Status,
        (chart, wayfinder): (&mut ChartView, &mut Wayfinder),
        top: f32,
        requests: &mut Vec<Request>,
    ) {
        let screen = context.content_rect();
        let range = status.world.city().terrain.built_bounds.grown(3000.0);
        self.centre = self.centre.clamp(range.min, range.max);
        let area = Area::new(Id::new("map"))
            .order(Order::Background)
            .fixed_pos(screen.min);
        area.sense(Sense::hover())
            .fade_in(false)
            .show(context, |ui| {
                let (rect, response) =
                    ui.allocate_exact_size(screen.size(), Sense::CLICK | Sense::DRAG);
                let sheet = Sheet::new(ui.painter(), rect, self.centre, self.scale);
                chart.paint(&sheet, status);
                chart.letter(&sheet);
                // Once more, so that no name covers a sign.
                sheet.mark_closures(status.world);
                wayfinder.mark(&sheet, status);
                if !self.has_pinched {
                    wayfinder.take_clicks(&sheet, &response, requests);
                }
                self.has_pinched &= ui.input(|input| input.pointer.any_down());
                wayfinder::north(&sheet, status, rect.right_top() + vec2(-30.0, 30.0));
                scale_bar(&sheet);
                self.centre -=
                    Vec2::new(response.drag_delta().x, -response.drag_delta().y) / self.scale;
                if let Some((factor, pivot)) = self.pinch.take() {
                    self.zoom(
                        factor,
                        self.centre
                            + (sheet.ground(egui::pos2(pivot.x, pivot.y)) - sheet.window.centre),
                    );
                } else if let Some(pointer) = response.hover_pos() {
                    let factor = ui.input(|input| {
                        exp(input.smooth_scroll_delta.y / SCROLL_ZOOM) * input.zoom_delta()
                    });
                    self.zoom(factor, sheet.ground(pointer));
                }
            });
        card(
            context,
            "places",
            Align2::LEFT_TOP,
            vec2(0.0, top + 8.0),
            |ui| {
                ui.set_width(LIST_WIDTH);
                // On a phone the list would hide the chart, so it waits for a search.
                let height = match status.is_on_phone(context) {
                    true if self.search.is_empty() => None,
                    true => Some(0.25 * screen.height()),
                    false => Some(screen.height() - top - 118.0),
                };
                self.places(ui, status, height, wayfinder, requests);
            },
        );
    }

    fn places(
        &mut self,
        ui: &mut Ui,
        status: &Status,
        height: Option<f32>,
        wayfinder: &mut Wayfinder,
        requests: &mut Vec<Request>,
    ) {
        let field = TextEdit::singleline(&mut self.search)
            .id(Id::new(SEARCH_FIELD))
            .hint_text("Find a place or an address")
            .char_limit(100);
        let is_entered = text_field(ui, field);
        self.found.take_if(|(text, _)| *text != self.search);
        let (_, found) = self.found.get_or_insert_with(|| {
            (
                self.search.clone(),
                search(status.world.city(), &self.search),
            )
        });
        // On a touch screen the text comes all at once with its Enter, before any match has been seen.
        requests.extend(
            found
                .first()
                .filter(|_| is_entered && !status.is_touched)
                .cloned()
                .map(Request::GoTo),
        );
        if found.is_empty() {
            return remark(ui, "This city has no such place.");
        }
        let Some(height) = height else { return };
        widgets::scrolled(ui, "places", height, |ui| {
            ui.spacing_mut().item_spacing.y = 1.0;
            for place in found.iter() {
                let spot = place.position.truncate();
                let kind = RichText::new(format!("{:?}", place.kind).to_lowercase())
                    .small()
                    .color(FAINT);
                let is_marked = wayfinder.waypoint == Some(spot);
                let row = ui.add(
                    Button::selectable(is_marked, &place.name)
                        .right_text(kind)
                        .truncate()
                        .min_size(vec2(ui.available_width(), 0.0)),
                );
                // Once to find it on the chart, and again to go.
                if row.clicked() && is_marked {
                    requests.push(Request::GoTo(place.clone()));
                    wayfinder.waypoint = None;
                } else if row.clicked() {
                    wayfinder.waypoint = Some(spot);
                    self.centre = spot;
                }
                if let Some(note) = &place.note {
                    row.on_hover_text(note);
                }
            }
        });
    }
}

/// The ways to the waypoint, the overlays, and how the map is used.
pub fn legend_card(
    context: &Context,
    status: &Status,
    wayfinder: &mut Wayfinder,
    notices: &mut Notices,
    requests: &mut Vec<Request>,
) {
    card(
        context,
        "ways",
        Align2::RIGHT_BOTTOM,
        egui::Vec2::ZERO,
        |ui| {
            let width = widgets::fitted(context, LIST_WIDTH + 20.0);
            ui.set_width(width);
            notices.show(ui, width);
            wayfinder.table(ui, requests);
            if wayfinder.waypoint.is_none() && status.is_touched {
                remark(ui, "Drag and pinch. Tap for a waypoint.");
            } else if wayfinder.waypoint.is_none() {
                remark(
                    ui,
                    "Type to search; Esc closes the map. Click for a waypoint; double click to go there.",
                );
            }
            section(ui, "Overlay");
            let layers = [(None, "None".to_owned())]
                .into_iter()
                .chain(Layer::ALL.map(|layer| (Some(layer), format!("{layer:?}"))));
            requests.extend(
                choice(ui, status.tints.map(|tints| tints.layer), layers).map(Request::Layer),
            );
            if let Some(tints) = status.tints {
                legend(ui, tints.layer);
            }
        },
    );
}

fn scale_bar(sheet: &Sheet) {
    let metres = scale_bar_m(160.0 / sheet.window.scale);
    let bar = Rect::from_center_size(
        sheet.rect.center_bottom() - vec2(0.0, 24.0),
        vec2(metres * sheet.window.scale, 5.0),
    );
    sheet.painter.rect_filled(
        bar.expand2(vec2(10.0, 14.0)).translate(vec2(0.0, -8.0)),
        6,
        style::color(PAPER),
    );
    sheet.painter.rect_stroke(
        bar,
        0,
        Stroke::new(1.0_f32, CHART_INK),
        egui::StrokeKind::Middle,
    );
    sheet
        .painter
        .rect_filled(bar.with_max_x(bar.center().x), 0, CHART_INK);
    sheet.painter.text(
        bar.center_top(),
        Align2::CENTER_BOTTOM,
        distance_text(metres),
        style::serif(Face::Roman, 12.0),
        CHART_INK,
    );
}

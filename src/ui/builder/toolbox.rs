//! The card that takes the dock's place in Build mode: the calendar, the money, the demand and the
//! tools.

use super::{BuilderPage, zone_color};
use crate::base::text::with_commas;
use crate::chart::Layer;
use crate::city::{Service, WorksKind, Zone};
use crate::edit::WayKind;
use crate::game::{CalendarPace, DAYS_PER_MONTH, Decree, Game, MONTHS_PER_YEAR, money_text};
use crate::ui::common::bindings::Action;
use crate::ui::common::notices::Notices;
use crate::ui::common::style::{BAD, DARK_GREY, FAINT, GOOD, TEXT};
use crate::ui::common::widgets::{fitted_width, note_label, show_card, tab_button};
use crate::ui::map::legend::show_legend;
use crate::ui::requests::{MayorRequest, Request};
use crate::ui::status::{BuildStatus, GuiFrame};
use crate::ui::tools::{BuildTool, Drawing, ToolChoice, ToolGroup};
use egui::scroll_area::ScrollBarVisibility;
use egui::{Align2, FontId, Rect, RichText, ScrollArea, Sense, Ui, Vec2, pos2, vec2};

const WIDTH_PT: f32 = 840.0;
const DEMAND_ROW_PT: f32 = 10.0;
const MONTH_NAMES: [&str; 12] = [
    "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec",
];
const PACES: [(CalendarPace, &str); 4] = [
    (CalendarPace::Stopped, "Stop"),
    (CalendarPace::Slow, "1×"),
    (CalendarPace::Medium, "2×"),
    (CalendarPace::Fast, "6×"),
];
const RADII: [(f32, &str); 4] = [
    (12.0, "Small"),
    (40.0, "Middling"),
    (90.0, "Large"),
    (180.0, "Vast"),
];

#[derive(Default)]
pub struct Toolbox {
    /// Whether the overlays are listed, in place of the tools of a group.
    shows_overlays: bool,
}

/// One frame of the toolbox.
struct ToolboxFrame<'a> {
    frame: &'a GuiFrame<'a>,
    building: &'a BuildStatus<'a>,
    requests: &'a mut Vec<Request>,
    /// The page of the panel that has just been asked for.
    page: Option<BuilderPage>,
}

impl Toolbox {
    /// Shows the card, with any `notices` at its top. Returns where it is, and any page of the
    /// panel that the user has asked for.
    pub fn show(
        &mut self,
        frame: &GuiFrame,
        building: &BuildStatus,
        notices: Option<&mut Notices>,
        requests: &mut Vec<Request>,
    ) -> (Rect, Option<BuilderPage>) {
        // With no notices a panel is open at the left, which the card then keeps clear of.
        let has_panel = notices.is_none();
        let anchor = if has_panel {
            Align2::RIGHT_BOTTOM
        } else {
            Align2::CENTER_BOTTOM
        };
        let mut toolbox = ToolboxFrame {
            frame,
            building,
            requests,
            page: None,
        };
        self.shows_overlays &= building.choice.tool.is_none();
        let card = show_card(frame.context, "toolbox", anchor, Vec2::ZERO, |ui| {
            let width_pt = fitted_width(frame.context, WIDTH_PT);
            ui.set_width(width_pt);
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.spacing_mut().button_padding.x = 6.0;
            if let Some(notices) = notices {
                notices.show(ui, width_pt);
            }
            if let Some(layer) = frame.status.layer() {
                show_legend(ui, layer);
                if let Some(service) = layer.service() {
                    note_label(
                        ui,
                        building.game.census.supplies[service as usize].describe() + ".",
                    );
                }
            }
            if self.shows_overlays {
                toolbox.show_overlays(ui);
            } else if let Some(tool) = building.choice.tool {
                toolbox.show_tools(ui, tool);
            }
            toolbox.show_groups(ui, &mut self.shows_overlays);
            ui.separator();
            toolbox.show_state(ui);
        });
        (card, toolbox.page)
    }
}

/// A row of tabs that wraps.
fn tab_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 1.0;
        contents(ui);
    });
}

/// The same, but on a phone it is one line that slides sideways, which leaves room for the city.
fn long_tab_row(ui: &mut Ui, name: &str, is_on_phone: bool, contents: impl FnOnce(&mut Ui)) {
    if !is_on_phone {
        return tab_row(ui, contents);
    }
    let slider = ScrollArea::horizontal()
        .id_salt(name)
        .scroll_bar_visibility(ScrollBarVisibility::AlwaysHidden);
    slider.show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 1.0;
            contents(ui);
        })
    });
}

impl ToolboxFrame<'_> {
    fn ask(&mut self, request: MayorRequest) {
        self.requests.push(Request::Mayor(request));
    }

    fn choose(&mut self, tool: Option<BuildTool>) {
        self.ask(MayorRequest::Choose(ToolChoice {
            tool,
            ..self.building.choice
        }));
    }

    fn has_keyboard(&self) -> bool {
        !self.frame.status.uses_touch && !self.frame.is_on_phone()
    }

    fn show_action(&mut self, ui: &mut Ui, label: &str, action: Action) {
        let cap = if self.has_keyboard() {
            self.frame.keys.cap(action)
        } else {
            ""
        };
        if tab_button(ui, label, cap, false) {
            self.requests.push(Request::Act(action));
        }
    }

    fn show_groups(&mut self, ui: &mut Ui, shows_overlays: &mut bool) {
        let held_group = self.building.choice.tool.map(BuildTool::group);
        long_tab_row(ui, "groups", self.frame.is_on_phone(), |ui| {
            for group in ToolGroup::ALL {
                let is_held = held_group == Some(group);
                if tab_button(ui, &format!("{group:?}"), "", is_held) {
                    self.choose(group.tools().next().filter(|_| !is_held));
                }
            }
            if tab_button(ui, "Overlays", "", *shows_overlays) {
                *shows_overlays ^= true;
                self.choose(None);
            }
            self.show_action(ui, "Undo", Action::Undo);
            self.show_action(ui, "Redo", Action::Redo);
            self.show_action(ui, "Step down", Action::Walk);
        });
    }

    fn show_overlays(&mut self, ui: &mut Ui) {
        let shown = self.frame.status.layer();
        long_tab_row(ui, "overlays", self.frame.is_on_phone(), |ui| {
            for layer in Layer::FOR_MAYORS {
                if tab_button(ui, &format!("{layer:?}"), "", shown == Some(layer)) {
                    self.requests
                        .push(Request::SetLayer((shown != Some(layer)).then_some(layer)));
                }
            }
        });
        ui.separator();
    }

    /// The tools of the group of the one that is `held`, under what that does.
    fn show_tools(&mut self, ui: &mut Ui, held: BuildTool) {
        let game = self.building.game;
        if self.building.awaits_confirmation {
            return self.show_confirmation(ui);
        }
        let what = match held {
            BuildTool::Works(kind) => describe_works(kind, game),
            _ => held.texts().1.into(),
        };
        note_label(ui, format!("{what} {}", self.instruction(held)));
        self.show_settings(ui, held);
        let name = format!("{:?}", held.group());
        long_tab_row(ui, &name, self.frame.is_on_phone(), |ui| {
            for tool in held
                .group()
                .tools()
                .filter(|&tool| tool != BuildTool::Bulldozer)
            {
                let note = match tool {
                    BuildTool::Works(kind) if !game.has_unlocked(kind) => "locked".into(),
                    BuildTool::Works(kind) if game.has_money() => {
                        format!("${}k", kind.traits().price as f32 / 1e3)
                    }
                    _ => String::new(),
                };
                if tab_button(ui, tool.texts().0, &note, tool == held) {
                    self.choose(Some(tool));
                }
            }
        });
        ui.separator();
    }

    fn show_confirmation(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if self.building.ghost.is_some_and(|ghost| !ghost.is_refused)
                && tab_button(ui, "   Do it   ", "", true)
            {
                self.ask(MayorRequest::Confirm);
            }
            if tab_button(ui, "Cancel", "", false) {
                self.ask(MayorRequest::Cancel);
            }
        });
        ui.separator();
    }

    /// How a road is drawn, or how large a circle is.
    fn show_settings(&mut self, ui: &mut Ui, held: BuildTool) {
        let choice = self.building.choice;
        let options: Vec<(ToolChoice, String)> = match held {
            BuildTool::Way(kind) => {
                let drawings = [Drawing::Straight, Drawing::Curved, Drawing::Upgrade].into_iter();
                let offered = drawings.filter(|&drawing| {
                    drawing != Drawing::Upgrade || matches!(kind, WayKind::Road(_))
                });
                offered
                    .map(|drawing| (ToolChoice { drawing, ..choice }, format!("{drawing:?}")))
                    .collect()
            }
            _ if held.has_radius() => RADII
                .map(|(radius_m, name)| (ToolChoice { radius_m, ..choice }, name.into()))
                .into(),
            _ => return,
        };
        tab_row(ui, |ui| {
            for (option, name) in options {
                if tab_button(ui, &name, "", option == choice) {
                    self.ask(MayorRequest::Choose(option));
                }
            }
        });
    }

    /// What to do next with a tool.
    fn instruction(&self, tool: BuildTool) -> String {
        let drawing = self.building.choice.drawing;
        let has_keyboard = self.has_keyboard();
        let click = if has_keyboard { "Click" } else { "Tap" };
        let step = match (tool, drawing, self.building.anchors.len()) {
            (BuildTool::Way(_), Drawing::Upgrade, _) => format!("{click} a road to rebuild it."),
            (BuildTool::Way(_), Drawing::Curved, 0) => {
                format!("{click} its start, then a point that it bends through, then its end.")
            }
            (BuildTool::Way(_), _, 0) => format!("{click} where it starts, or drag."),
            (BuildTool::Way(_), Drawing::Curved, 1) => {
                format!("{click} a point that it bends through.")
            }
            (BuildTool::Way(_), ..) => format!("{click} where it ends."),
            (BuildTool::BusLine, _, 0 | 1) => format!("{click} a street for each stop, in order."),
            (BuildTool::BusLine, ..) => {
                format!("{click} the next stop, or the last one again to open the line.")
            }
            (BuildTool::WithdrawLine, ..) => format!("{click} near one of its stops."),
            (BuildTool::Zone(_), ..) => "Drag over the ground beside your roads.".into(),
            (BuildTool::Control(_), ..) => format!("{click} a junction."),
            (BuildTool::Works(_), ..) => format!("{click} beside a road."),
            _ => format!("{click} the place."),
        };
        let moving = match (has_keyboard, self.building.anchors.is_empty()) {
            (true, true) => "Right drag slides the view, and Esc puts the tool down.",
            (true, false) if matches!(tool, BuildTool::Zone(_) | BuildTool::BusLine) => {
                "Esc or a right click ends it."
            }
            (true, false) => "Esc or a right click ends it, and Shift frees it from snapping.",
            (false, _) => "Two fingers move the view.",
        };
        format!("{step} {moving}")
    }

    /// The calendar, the money, the people, the demand, and the panel's pages.
    fn show_state(&mut self, ui: &mut Ui) {
        let game = self.building.game;
        tab_row(ui, |ui| {
            // The row takes its full height at once, or its first label would sit higher than the
            // rest.
            ui.set_row_height(DEMAND_ROW_PT * Zone::ALL.len() as f32);
            let month = MONTH_NAMES[(game.day / DAYS_PER_MONTH % MONTHS_PER_YEAR) as usize];
            steady_label(
                ui,
                70.0,
                RichText::new(format!(
                    "{month} {}",
                    game.year(self.frame.status.world.city())
                )),
            );
            for (pace, label) in PACES {
                if tab_button(ui, label, "", game.pace == pace) {
                    self.ask(MayorRequest::Decree(Decree::SetPace(pace)));
                }
            }
            ui.add_space(8.0);
            if game.has_money() {
                let money = game.books.money;
                let balance = game.monthly_balance();
                steady_label(
                    ui,
                    82.0,
                    RichText::new(money_text(money)).color(if money < 0 { BAD } else { TEXT }),
                );
                let sign = if balance < 0 { "" } else { "+" };
                steady_label(
                    ui,
                    76.0,
                    RichText::new(format!("{sign}{}", money_text(balance)))
                        .small()
                        .color(if balance < 0 { BAD } else { GOOD }),
                );
            }
            steady_label(
                ui,
                104.0,
                RichText::new(format!(
                    "{} people",
                    with_commas(game.census.population.into())
                )),
            );
            show_demand(ui, game);
            for page in [
                BuilderPage::Budget,
                BuilderPage::History,
                BuilderPage::NewGame,
            ] {
                if tab_button(ui, page.title(), "", false) {
                    self.page = Some(page);
                }
            }
        });
    }
}

/// A label that keeps its width as its text changes, so that the buttons beside it stay put.
fn steady_label(ui: &mut Ui, width_pt: f32, text: RichText) {
    ui.add_sized(
        vec2(width_pt, ui.spacing().interact_size.y),
        egui::Label::new(text).truncate(),
    );
}

/// A bar for each zone, which runs to the right with its demand and to the left in a glut.
fn show_demand(ui: &mut Ui, game: &Game) {
    const NAME_PT: f32 = 74.0;
    const BAR_PT: Vec2 = vec2(44.0, 7.0);
    /// The share of a bar that lies to the left of no demand.
    const GLUT_SHARE: f32 = 0.25;
    /// A bar is half full at this demand, and a twentieth of what its zone holds.
    const HALF_FULL: f32 = 120.0;
    let (area, response) = ui.allocate_exact_size(
        vec2(NAME_PT + BAR_PT.x + 6.0, 3.0 * DEMAND_ROW_PT),
        Sense::hover(),
    );
    let painter = ui.painter();
    for zone in Zone::ALL {
        let middle_y = area.top() + DEMAND_ROW_PT * (f32::from(zone as u8) + 0.5);
        let track = Align2::LEFT_CENTER.anchor_size(pos2(area.left() + NAME_PT, middle_y), BAR_PT);
        let demand = game.demand(zone) as f32;
        let share =
            demand / (demand.abs() + HALF_FULL + game.census.places[zone as usize] as f32 / 20.0);
        let (reach, color) = if share > 0.0 {
            (1.0 - GLUT_SHARE, zone_color(zone))
        } else {
            (GLUT_SHARE, BAD)
        };
        let zero = track.lerp_inside(vec2(GLUT_SHARE, 0.0));
        let end = track.lerp_inside(vec2(GLUT_SHARE + share * reach, 1.0));
        painter.rect_filled(track, 1, DARK_GREY);
        painter.rect_filled(Rect::from_two_pos(zero, end), 1, color);
        painter.text(
            track.left_center() - vec2(4.0, 0.0),
            Align2::RIGHT_CENTER,
            format!("need {}", zone.name()),
            FontId::proportional(10.0),
            FAINT,
        );
    }
    let [homes, shops, industry] = Zone::ALL.map(|zone| game.demand(zone));
    response.on_hover_text(format!(
        "Demand: {homes} people want homes, and {shops} jobs in shops and {industry} in industry \
         want room"
    ));
}

fn describe_works(kind: WorksKind, game: &Game) -> String {
    let traits = kind.traits();
    let capacity = with_commas(traits.capacity.into());
    let mut text = match traits.service {
        Service::Trade => format!("Brings {capacity} jobs in trade"),
        service if traits.reach_s == 0.0 => {
            format!("Gives {} to {capacity} people and jobs", service.name())
        }
        _ => format!(
            "Serves {capacity} people within a drive of {} s",
            traits.reach_s
        ),
    };
    if game.has_money() {
        let cost = f64::from(traits.running_cost) * game.rules().cost_factor(game.day);
        text += &format!(", for {} a month", money_text(cost as i64));
    }
    if !game.has_unlocked(kind) {
        text += &format!(
            ", once the city has {} people",
            with_commas(traits.unlocked_at.into())
        );
    }
    text + if traits.pollution > 0.0 {
        ". It fouls the air."
    } else {
        "."
    }
}

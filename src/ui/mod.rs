//! The overlay: panels that read the world and return requests.

mod checks_panel;
mod city_panel;
mod hints;
mod style;
mod traffic_panel;

use crate::camera::Mode;
use crate::checks::Check;
use crate::render::Quality;
use crate::world::{Command, World};
use egui::{Align2, Area, Context, Id, Ui};

/// In the order of their number keys.
pub const MODES: [(Mode, &str); 5] =
    [(Mode::Walk, "Walk"), (Mode::Drive, "Drive"), (Mode::Heli, "Fly"), (Mode::Orbit, "Orbit"), (Mode::Iso, "Iso")];
/// From a panel to the window's edge, in points.
const MARGIN: f32 = 14.0;

/// What the user has asked for.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Command(Command),
    Mode(Mode),
    /// By so many quarter turns.
    TurnIso(u8),
    /// None for automatic.
    Quality(Option<Quality>),
    Seed(String),
    Checks,
}

/// What the panels show.
pub struct Status<'a> {
    pub world: &'a World,
    pub mode: Mode,
    /// Where the camera is.
    pub focus: glam::Vec3,
    pub quality: Quality,
    pub is_automatic: bool,
    pub checks: &'a [Check],
    /// How far the checks, and a new city, have come while they are under way.
    pub checking: Option<f32>,
    pub building: Option<f32>,
    pub refusal: Option<&'a str>,
}

pub struct Overlay {
    pub is_hidden: bool,
    pub shows_checks: bool,
    shows_traffic: bool,
    traffic: traffic_panel::TrafficPanel,
    /// As it is being typed.
    seed: String,
    /// Averaged over about half a second.
    frame_s: f64,
}

impl Overlay {
    pub fn new(context: &Context, world: &World) -> Self {
        style::apply(context);
        Self {
            is_hidden: false,
            shows_checks: false,
            shows_traffic: false,
            traffic: Default::default(),
            seed: world.city().recipe().seed().into(),
            frame_s: 0.0,
        }
    }

    pub fn count_frame(&mut self, seconds: f64) {
        self.frame_s += (seconds - self.frame_s) * (seconds / 0.5).min(1.0);
    }

    pub fn show(&mut self, ui: &mut Ui, status: &Status, is_captured: bool) -> Vec<Request> {
        let mut requests = Vec::new();
        if self.is_hidden {
            return requests;
        }
        let context = ui.ctx().clone();
        let card = |name: &str, corner: Align2, contents: &mut dyn FnMut(&mut Ui)| {
            let area = Area::new(Id::new(name)).anchor(corner, -corner.to_sign() * MARGIN);
            area.show(&context, |ui| style::card().show(ui, contents));
        };
        card("city", Align2::LEFT_TOP, &mut |ui| city_panel::show(ui, self, status, &mut requests));
        card("hints", Align2::LEFT_BOTTOM, &mut |ui| hints::show(ui, status.mode, is_captured));
        if self.shows_checks {
            card("checks", Align2::RIGHT_TOP, &mut |ui| checks_panel::show(ui, status, &mut requests));
        } else if self.shows_traffic {
            card("traffic", Align2::RIGHT_TOP, &mut |ui| self.traffic.show(ui, status, &mut requests));
        }
        // Space and the arrows belong to the player, so no button or slider may keep the keyboard.
        if !context.text_edit_focused() {
            context.memory_mut(|memory| memory.stop_text_input());
        }
        requests
    }
}

//! The stick and the buttons that are drawn for thumbs. They are no widgets, since several are held at once.

use crate::camera::Mode;
use crate::ui::common::style::INK;
use crate::ui::{Action, Status};
use egui::{Align2, Color32, Context, FontId, Pos2, Rect, Stroke, pos2, vec2};
use glam::Vec2;

/// How far a thumb moves for a full push, in points.
pub const STICK_REACH: f32 = 52.0;
const BUTTON_RADIUS: f32 = 28.0;
const BUTTON_PITCH: f32 = 66.0;
const SHADE: Color32 = Color32::from_black_alpha(110);

#[derive(Default)]
pub struct TouchControls {
    /// Where a thumb has put the stick, and its push to the right and down.
    pub stick: Option<(Vec2, Vec2)>,
    buttons: Vec<(Pos2, Action)>,
}

/// From the one nearest to the thumb.
fn buttons(status: &Status) -> &'static [(Action, &'static str)] {
    use Action::*;
    match status.rig.mode {
        Mode::Iso => &[(Recover, "Turn")],
        _ if status.photo_settings.is_some() => &[(Down, "Down"), (Up, "Up")],
        Mode::Walk => &[(Hurry, "Run"), (Up, "Jump"), (Camera, "View")],
        Mode::Drive => &[
            (Up, "Brake"),
            (Horn, "Horn"),
            (Camera, "View"),
            (Recover, "Reset"),
        ],
        Mode::Bike => &[
            (Hurry, "Sprint"),
            (Horn, "Bell"),
            (Camera, "View"),
            (Recover, "Reset"),
        ],
        Mode::Heli => &[(Down, "Down"), (Up, "Up"), (Camera, "View"), (Tour, "Tour")],
        Mode::Orbit => &[],
    }
}

impl TouchControls {
    pub fn clear(&mut self) {
        self.buttons.clear();
    }

    pub fn button_at(&self, point: Vec2) -> Option<Action> {
        let is_hit = |centre: Pos2| centre.distance(pos2(point.x, point.y)) < BUTTON_PITCH / 2.0;
        self.buttons
            .iter()
            .find(|button| is_hit(button.0))
            .map(|button| button.1)
    }

    /// Above a card at the bottom, or with none, in the upper half.
    pub fn show(&mut self, context: &Context, status: &Status, below: Option<Rect>) {
        if !status.is_touched {
            return;
        }
        let screen = context.content_rect();
        let painter = context.layer_painter(egui::LayerId::background());
        let floor = below.map_or(screen.center().y, |card| card.top());
        let disc = |centre: Pos2, radius: f32| {
            painter.circle(
                centre,
                radius,
                SHADE,
                Stroke::new(1.0_f32, INK.gamma_multiply(0.5)),
            )
        };
        for (&(action, name), index) in buttons(status).iter().zip(0_u8..) {
            let cell = vec2(f32::from(index / 2), f32::from(index % 2));
            let centre = pos2(screen.right() - 48.0, floor - 44.0) - BUTTON_PITCH * cell;
            disc(centre, BUTTON_RADIUS);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                name,
                FontId::proportional(13.0),
                INK,
            );
            self.buttons.push((centre, action));
        }
        if status.has_stick() && (below.is_some() || self.stick.is_some()) {
            let (base, push) = self
                .stick
                .unwrap_or((Vec2::new(84.0, floor - 76.0), Vec2::ZERO));
            disc(pos2(base.x, base.y), STICK_REACH);
            painter.circle_filled(
                pos2(base.x, base.y) + STICK_REACH * vec2(push.x, push.y),
                22.0,
                INK.gamma_multiply(0.55),
            );
        }
    }
}

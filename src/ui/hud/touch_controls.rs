//! The stick and the buttons that are drawn for thumbs. They are not egui widgets, since several
//! are held at once.

use crate::camera::Mode;
use crate::ui::common::style::TEXT;
use crate::ui::status::Carrier;
use crate::ui::{Action, ExplorerStatus};
use egui::{Align2, Color32, Context, FontId, LayerId, Painter, Pos2, Rect, Stroke, pos2, vec2};
use glam::Vec2;

/// How far a thumb moves for a full push.
pub const STICK_RADIUS_PT: f32 = 52.0;
const KNOB_RADIUS_PT: f32 = 22.0;
const BUTTON_RADIUS_PT: f32 = 28.0;
/// From the centre of one button to that of the next.
const BUTTON_SPACING_PT: f32 = 66.0;

#[derive(Default)]
pub struct TouchControls {
    /// The stick, while a thumb holds it.
    pub stick: Option<HeldStick>,
    /// The buttons that were drawn in the last frame.
    buttons: Vec<TouchButton>,
}

/// The on-screen stick under a thumb.
#[derive(Clone, Copy)]
pub struct HeldStick {
    /// Where the thumb put the stick's base.
    pub base: Vec2,
    /// How far it is pushed, right and down.
    pub push: Vec2,
}

struct TouchButton {
    centre: Pos2,
    action: Action,
}

/// The action and label of each button of the present mode, starting nearest to the thumb.
fn button_actions(status: &ExplorerStatus) -> &'static [(Action, &'static str)] {
    use Action::*;
    match status.rig.mode {
        Mode::Iso => &[(Recover, "Turn"), (Pixel, "Pixel")],
        _ if status.is_in_photo_mode() => &[(Down, "Down"), (Up, "Up")],
        Mode::Walk if status.carrier() == Some(Carrier::Taxi) => &[(Recover, "Get out")],
        Mode::Walk if status.carrier().is_some() => &[(Up, "Sit"), (Recover, "Leave")],
        Mode::Walk if status.indoor_place().is_some_and(|place| place.is_in_lift) => {
            &[(Down, "Down"), (Up, "Up"), (Hurry, "Express")]
        }
        Mode::Walk if status.indoor_place().is_some() => &[(Hurry, "Run"), (Recover, "Leave")],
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
    pub fn clear_buttons(&mut self) {
        self.buttons.clear();
    }

    /// The action of the button at or near a point of the screen.
    pub fn button_at(&self, point: Vec2) -> Option<Action> {
        let point = pos2(point.x, point.y);
        self.buttons
            .iter()
            .find(|button| button.centre.distance(point) < BUTTON_SPACING_PT / 2.0)
            .map(|button| button.action)
    }

    /// Draws the controls if touch is in use. They stand above `bottom_card`, or with none, in the
    /// upper half of the screen, where the stick is drawn only while it is held.
    pub fn show(&mut self, context: &Context, status: &ExplorerStatus, bottom_card: Option<Rect>) {
        if !status.uses_touch {
            return;
        }
        let screen = context.content_rect();
        let painter = context.layer_painter(LayerId::background());
        let bottom = bottom_card.map_or(screen.center().y, |card| card.top());
        self.draw_buttons(&painter, status, pos2(screen.right() - 48.0, bottom - 44.0));
        let is_stick_visible = bottom_card.is_some() || self.stick.is_some();
        if status.has_stick() && is_stick_visible {
            self.draw_stick(&painter, Vec2::new(84.0, bottom - 76.0));
        }
    }

    /// Draws the buttons in columns of two, up and to the left from `first_centre`, and notes
    /// where they are.
    fn draw_buttons(&mut self, painter: &Painter, status: &ExplorerStatus, first_centre: Pos2) {
        for (&(action, label), index) in button_actions(status).iter().zip(0_u8..) {
            let column = f32::from(index / 2);
            let row = f32::from(index % 2);
            let centre = first_centre - BUTTON_SPACING_PT * vec2(column, row);
            draw_shaded_disc(painter, centre, BUTTON_RADIUS_PT);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                label,
                FontId::proportional(13.0),
                TEXT,
            );
            self.buttons.push(TouchButton { centre, action });
        }
    }

    /// Draws the stick where it is held, or else at `resting_base`.
    fn draw_stick(&self, painter: &Painter, resting_base: Vec2) {
        let at_rest = HeldStick {
            base: resting_base,
            push: Vec2::ZERO,
        };
        let HeldStick { base, push } = self.stick.unwrap_or(at_rest);
        let base = pos2(base.x, base.y);
        let knob = base + STICK_RADIUS_PT * vec2(push.x, push.y);
        draw_shaded_disc(painter, base, STICK_RADIUS_PT);
        painter.circle_filled(knob, KNOB_RADIUS_PT, TEXT.gamma_multiply(0.55));
    }
}

fn draw_shaded_disc(painter: &Painter, centre: Pos2, radius_pt: f32) {
    let rim = Stroke::new(1.0_f32, TEXT.gamma_multiply(0.5));
    painter.circle(centre, radius_pt, Color32::from_black_alpha(110), rim);
}

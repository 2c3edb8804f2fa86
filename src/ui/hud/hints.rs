//! The lines that say which keys matter now, and what they do.

use crate::camera::Mode;
use crate::player::Travel;
use crate::ui::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::style::FAINT;
use crate::ui::common::widgets::key_cap_label;
use crate::ui::status::{Carrier, GuiFrame};
use egui::{RichText, Ui};

pub struct Hint {
    /// The name of a key, of several, or of a gesture.
    cap: String,
    effect: &'static str,
}

impl Hint {
    /// A hint for a gesture or a key that cannot be rebound.
    pub fn fixed(cap: &str, effect: &'static str) -> Self {
        Self {
            cap: cap.into(),
            effect,
        }
    }

    /// A hint for whichever key an action is bound to.
    pub fn for_action(keys: &KeyCaps, action: Action, effect: &'static str) -> Self {
        Self::fixed(keys.cap(action), effect)
    }

    /// One hint for the keys of several actions, such as "W A S D".
    fn for_actions(keys: &KeyCaps, actions: &[Action], effect: &'static str) -> Self {
        let caps: Vec<&str> = actions.iter().map(|&action| keys.cap(action)).collect();
        Self::fixed(&caps.join(" "), effect)
    }
}

/// Shows hints side by side, each as a key cap and its effect.
pub fn show_hints(ui: &mut Ui, hints: &[Hint]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for hint in hints {
            key_cap_label(ui, &hint.cap);
            ui.label(RichText::new(hint.effect).small().color(FAINT));
            ui.add_space(5.0);
        }
    });
}

/// The hints for the present mode.
pub fn mode_hints(frame: &GuiFrame) -> Vec<Hint> {
    const MOVEMENT: [Action; 4] = [Action::Forward, Action::Left, Action::Back, Action::Right];
    let keys = frame.keys;
    let key = |action: Action, effect: &'static str| Hint::for_action(keys, action, effect);
    let movement = |effect: &'static str| Hint::for_actions(keys, &MOVEMENT, effect);
    let view = key(Action::Camera, "view");
    let look = if frame.is_pointer_captured {
        Hint::fixed("Esc", "free the cursor")
    } else {
        Hint::fixed("Click", "look around")
    };
    let place = frame.status.indoor_place();
    let carrier = frame.status.carrier();
    let is_at_hand = |travel: Travel| {
        frame.status.world.player().is_some_and(|player| {
            player
                .left_vehicle_at_hand(travel, frame.status.focus)
                .is_some()
        })
    };
    match frame.status.rig.mode {
        Mode::Walk if carrier == Some(Carrier::Taxi) => {
            vec![key(Action::Recover, "get out here"), look]
        }
        Mode::Walk if carrier.is_some() => vec![
            movement("walk, or step off"),
            key(Action::Up, "sit, or stand"),
            key(Action::Recover, "leave"),
            look,
        ],
        Mode::Walk if place.as_ref().is_some_and(|place| place.is_in_lift) => vec![
            Hint::for_actions(
                keys,
                &[Action::Up, Action::Down],
                "a floor up, down; or hold",
            ),
            key(Action::Hurry, "express"),
            look,
        ],
        Mode::Walk if place.is_some() => vec![
            movement("walk"),
            key(Action::Hurry, "hurry"),
            key(Action::Recover, "back to the street"),
            look,
        ],
        Mode::Walk if is_at_hand(Travel::Drive) => vec![
            movement("walk"),
            key(Action::Drive, "back into your car"),
            look,
        ],
        Mode::Walk if is_at_hand(Travel::Cycle) => vec![
            movement("walk"),
            key(Action::Bike, "back on your bicycle"),
            look,
        ],
        Mode::Walk => vec![
            movement("walk"),
            key(Action::Hurry, "sprint"),
            key(Action::Up, "jump"),
            view,
            look,
        ],
        Mode::Drive => vec![
            movement("drive"),
            key(Action::Up, "handbrake"),
            key(Action::Horn, "horn"),
            key(Action::Recover, "recover"),
            view,
        ],
        Mode::Bike => vec![
            movement("ride"),
            key(Action::Hurry, "sprint"),
            key(Action::Horn, "bell"),
            key(Action::Recover, "recover"),
            view,
        ],
        Mode::Heli => match frame.status.world.current_avatar() {
            Some(avatar) if avatar.is_touring => vec![movement("take the controls"), view, look],
            Some(avatar) if avatar.is_grounded => {
                vec![
                    key(Action::Up, "take off"),
                    key(Action::Walk, "step out"),
                    view,
                    look,
                ]
            }
            _ => vec![
                movement("fly"),
                Hint::for_actions(keys, &[Action::Up, Action::Down], "up, down"),
                key(Action::Tour, "tour"),
                view,
                look,
            ],
        },
        Mode::Orbit => vec![
            Hint::fixed("Drag", "turn"),
            Hint::fixed("Right drag", "slide"),
            Hint::fixed("Wheel", "zoom"),
            Hint::fixed("Click", "dossier"),
            key(Action::Overlay, "overlay"),
        ],
        Mode::Iso => vec![
            Hint::fixed("Drag", "slide"),
            key(Action::Recover, "turn"),
            key(Action::Camera, "cut away"),
            Hint::fixed("Wheel", "zoom"),
            Hint::fixed("Click", "dossier"),
            key(Action::Overlay, "overlay"),
        ],
    }
}

//! What stands around the picture: the bar of panels, the dock of modes and notices.

pub mod compass;
pub mod dossier;
pub mod touch_controls;

use super::common::bindings::{Action, MODES};
use super::common::key_caps::KeyCaps;
use super::common::notices::Notices;
use super::common::style;
use super::common::style::{ACCENT, FAINT};
use super::common::widgets::{card, fitted, keycap, tab};
use super::map::legend::legend;
use super::{PANELS, Request, SaveRequest, Status, Timing};
use crate::camera::Mode;
use crate::chart::Face;
use crate::player::STEPS_PER_SECOND;
use crate::sim::environment::clock::duration_text;
use egui::{Align2, Button, Context, Rect, RichText, Sense, Ui, Vec2, vec2};

/// No wider than the dock's row of modes, so that the dock keeps its place.
const NOTICE_WIDTH: f32 = 330.0;

/// On a phone it folds into one button, and `menu` says whether it is unfolded.
pub fn bar(
    context: &Context,
    keys: &KeyCaps,
    open: Option<Action>,
    menu: Option<&mut bool>,
    requests: &mut Vec<Request>,
) -> Rect {
    let is_roomy = context.content_rect().width() > 1200.0;
    let is_folded = menu.as_deref() == Some(&false);
    // Each layout has its own name, since a card starts from the size that it last had.
    card(
        context,
        &format!("bar {is_folded} {is_roomy}"),
        Align2::LEFT_TOP,
        Vec2::ZERO,
        |ui| {
            ui.set_max_width(fitted(context, 1200.0));
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                if let Some(is_unfolded) = menu {
                    ui.spacing_mut().button_padding.y = 8.0;
                    // The map has no button of its own to close it.
                    if tab(
                        ui,
                        if open == Some(Action::Map) {
                            "Back"
                        } else {
                            "Menu"
                        },
                        "",
                        *is_unfolded,
                    ) {
                        requests.extend(open.filter(|&open| open == Action::Map).map(Request::Act));
                        *is_unfolded ^= true;
                    }
                } else if is_roomy {
                    ui.label(
                        RichText::new("Isolario")
                            .font(style::serif(Face::Italic, 19.0))
                            .color(ACCENT),
                    );
                    ui.add_space(10.0);
                } else {
                    ui.spacing_mut().button_padding.x = 4.0;
                }
                let tabs = PANELS
                    .into_iter()
                    .chain([(Action::Map, "Map"), (Action::Photo, "Photo")]);
                for (action, name) in tabs.filter(|_| !is_folded) {
                    // A letter is typed into the open map's search, and so cannot close it.
                    let cap = if (action, open) == (Action::Map, Some(Action::Map)) {
                        "Esc"
                    } else {
                        keys.cap(action)
                    };
                    let cap = if is_roomy { cap } else { "" };
                    requests.extend(
                        tab(ui, name, cap, open == Some(action)).then_some(Request::Act(action)),
                    );
                }
            });
        },
    )
}

/// The keys that matter now, and what they do.
fn hints(status: &Status, keys: &KeyCaps, is_captured: bool) -> Vec<(String, &'static str)> {
    let caps = |actions: &[Action]| {
        actions
            .iter()
            .map(|&action| keys.cap(action))
            .collect::<Vec<&str>>()
            .join(" ")
    };
    let key = |action: Action, effect: &'static str| (caps(&[action]), effect);
    let mouse = |name: &str, effect: &'static str| (name.to_owned(), effect);
    let moving = caps(&[Action::Forward, Action::Left, Action::Back, Action::Right]);
    let look = if is_captured {
        ("Esc".into(), "free the cursor")
    } else {
        ("Click".into(), "look around")
    };
    let view = key(Action::Camera, "view");
    match status.rig.mode {
        Mode::Walk => vec![
            (moving, "walk"),
            key(Action::Hurry, "sprint"),
            key(Action::Up, "jump"),
            view,
            look,
        ],
        Mode::Drive => vec![
            (moving, "drive"),
            key(Action::Up, "handbrake"),
            key(Action::Horn, "horn"),
            key(Action::Recover, "recover"),
            view,
        ],
        Mode::Bike => vec![
            (moving, "ride"),
            key(Action::Hurry, "sprint"),
            key(Action::Horn, "bell"),
            key(Action::Recover, "recover"),
            view,
        ],
        Mode::Heli => match status.world.avatar(0.0) {
            Some(avatar) if avatar.is_touring => vec![(moving, "take the controls"), view, look],
            Some(avatar) if avatar.is_grounded => {
                vec![
                    key(Action::Up, "take off"),
                    key(Action::Walk, "step out"),
                    view,
                    look,
                ]
            }
            _ => vec![
                (moving, "fly"),
                (caps(&[Action::Up, Action::Down]), "up, down"),
                key(Action::Tour, "tour"),
                view,
                look,
            ],
        },
        Mode::Orbit => vec![
            mouse("Drag", "turn"),
            mouse("Right drag", "slide"),
            mouse("Wheel", "zoom"),
            mouse("Click", "dossier"),
            key(Action::Overlay, "overlay"),
        ],
        Mode::Iso => vec![
            mouse("Drag", "slide"),
            key(Action::Recover, "turn"),
            mouse("Wheel", "zoom"),
            mouse("Click", "dossier"),
            key(Action::Overlay, "overlay"),
        ],
    }
}

pub fn hint_line(ui: &mut Ui, hints: impl IntoIterator<Item = (String, &'static str)>) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (cap, effect) in hints {
            keycap(ui, &cap);
            ui.label(RichText::new(effect).small().color(FAINT));
            ui.add_space(5.0);
        }
    });
}

pub fn dock(
    context: &Context,
    status: &Status,
    keys: &KeyCaps,
    is_captured: bool,
    notices: Option<&mut Notices>,
    requests: &mut Vec<Request>,
) -> Rect {
    // Clear of an open panel where there is room for that, and else at the left, clear of the minimap.
    let width = context.content_rect().width();
    let (corner, inset) = if width > 1240.0 {
        (
            Align2::CENTER_BOTTOM,
            vec2((700.0 - width / 2.0).max(0.0), 0.0),
        )
    } else {
        (Align2::LEFT_BOTTOM, Vec2::ZERO)
    };
    card(context, "dock", corner, inset, |ui| {
        let has_keys = !status.is_touched && !status.is_on_phone(context);
        let cap = |action: Action| if has_keys { keys.cap(action) } else { "" };
        if let Some(notices) = notices {
            notices.show(ui, fitted(context, NOTICE_WIDTH));
        }
        if let Some(tints) = status.tints {
            legend(ui, tints.layer);
        }
        pace(ui, status, requests);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if !has_keys {
                ui.spacing_mut().button_padding =
                    vec2(((width - 270.0) / 14.0).clamp(2.0, 9.0), 8.0);
            }
            let modes = MODES.map(|(action, mode)| (action, status.rig.mode == mode));
            for (action, is_on) in modes.into_iter().chain([(Action::Pause, status.is_paused)]) {
                let is_pressed = tab(ui, &format!("{action:?}"), cap(action), is_on);
                requests.extend(is_pressed.then_some(Request::Act(action)));
            }
        });
        if has_keys {
            hint_line(ui, hints(status, keys, is_captured));
        }
    })
}

/// Says whenever time is not simply passing, with a button that ends that.
fn pace(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    let world = status.world;
    let pace = status.pace;
    let lasting = |from: u64, to: u64| {
        duration_text(to.saturating_sub(from) as f32 / STEPS_PER_SECOND as f32)
    };
    let usual_speed =
        (pace.speed != 1.0).then_some(("Usual speed", Request::Time(Timing::Speed(1.0))));
    let speed = match (pace.rushing, pace.shortfall.filter(|_| !status.is_paused)) {
        (Some(fraction), _) => Some((
            format!("Catching up: {:.0}%", 100.0 * fraction),
            Some(("Stop", Request::Time(Timing::Halt))),
        )),
        (None, Some(reached)) => Some((
            format!("Slowed to {reached:.1}×, to keep the picture moving"),
            usual_speed,
        )),
        (None, None) => usual_speed.map(|button| (format!("{}× speed", pace.speed), Some(button))),
    };
    let replay = (world.is_replaying() && pace.rushing.is_none()).then(|| {
        let words = format!(
            "Replaying, with {} to go",
            lasting(world.steps(), world.recorded_until())
        );
        (words, Some(("Take over", Request::Time(Timing::TakeOver))))
    });
    let ride = pace.recording_from.map(|first| {
        (
            format!("Recording a ride: {}", lasting(first, world.steps())),
            Some(("Stop", Request::File(SaveRequest::Record))),
        )
    });
    for (words, button) in [speed, replay, ride].into_iter().flatten() {
        ui.horizontal(|ui| {
            ui.label(RichText::new(words).small().color(ACCENT));
            if let Some((name, request)) = button {
                let button = Button::new(RichText::new(name).small()).sense(Sense::CLICK);
                requests.extend(ui.add(button).clicked().then_some(request));
            }
        });
    }
}

//! What stands around the picture: the bar of panels, the dock of modes, the dossier and notices.

use super::bindings::{Action, Bindings, MODES};
use super::style::{self, ACCENT, FAINT};
use super::widgets::{anchored, card, fact, keycap, remark, tab, title};
use super::{PANELS, Request, Status};
use crate::base::id::Thing;
use crate::camera::Mode;
use crate::chart::{Face, Layer};
use crate::city::PlaceKind;
use egui::{Align2, Context, Label, ProgressBar, Rect, RichText, Sense, Ui, Vec2, vec2};

pub fn bar(context: &Context, keys: &Bindings, open: Option<Action>, requests: &mut Vec<Request>) -> Rect {
    let is_roomy = context.content_rect().width() > 1140.0;
    card(context, "bar", Align2::LEFT_TOP, Vec2::ZERO, |ui| {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if is_roomy {
                ui.label(RichText::new("Isolario").font(style::serif(Face::Italic, 19.0)).color(ACCENT));
                ui.add_space(10.0);
            } else {
                ui.spacing_mut().button_padding.x = 4.0;
            }
            for (action, name) in PANELS.into_iter().chain([(Action::Map, "Map"), (Action::Photo, "Photo")]) {
                requests.extend(
                    tab(ui, name, if is_roomy { keys.cap(action) } else { "" }, open == Some(action))
                        .then_some(Request::Act(action)),
                );
            }
        });
    })
}

/// The keys that matter now, and what they do.
fn hints(status: &Status, keys: &Bindings, is_captured: bool) -> Vec<(String, &'static str)> {
    let caps = |actions: &[Action]| actions.iter().map(|&action| keys.cap(action)).collect::<Vec<&str>>().join(" ");
    let (moving, key) = (
        caps(&[Action::Forward, Action::Left, Action::Back, Action::Right]),
        |action: Action, effect: &'static str| (caps(&[action]), effect),
    );
    let look = if is_captured { ("Esc".into(), "free the cursor") } else { ("Click".into(), "look around") };
    let (view, mouse) = (key(Action::Camera, "view"), |name: &str, effect: &'static str| (name.to_owned(), effect));
    match status.rig.mode {
        Mode::Walk => vec![(moving, "walk"), key(Action::Hurry, "sprint"), key(Action::Up, "jump"), view, look],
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
                vec![key(Action::Up, "take off"), key(Action::Walk, "step out"), view, look]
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
    keys: &Bindings,
    is_captured: bool,
    requests: &mut Vec<Request>,
) -> Rect {
    // Clear of an open panel where there is room for that, and else at the left, clear of the minimap.
    let width = context.content_rect().width();
    let (corner, inset) = if width > 1240.0 {
        (Align2::CENTER_BOTTOM, vec2((700.0 - width / 2.0).max(0.0), 0.0))
    } else {
        (Align2::LEFT_BOTTOM, Vec2::ZERO)
    };
    card(context, "dock", corner, inset, |ui| {
        status.tints.into_iter().for_each(|tints| legend(ui, tints.layer));
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            for (action, mode) in MODES {
                requests.extend(
                    tab(ui, &format!("{action:?}"), keys.cap(action), status.rig.mode == mode)
                        .then_some(Request::Act(action)),
                );
            }
            requests.extend(
                tab(ui, "Pause", keys.cap(Action::Pause), status.is_paused).then_some(Request::Act(Action::Pause)),
            );
        });
        hint_line(ui, hints(status, keys, is_captured));
    })
}

pub fn legend(ui: &mut Ui, layer: Layer) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.label(RichText::new(layer.name()).small());
        for &(name, color) in layer.legend() {
            let text = ui.painter().layout_no_wrap(name.into(), egui::FontId::proportional(12.0), FAINT);
            let (rect, _) = ui.allocate_exact_size(text.size() + vec2(17.0, 0.0), Sense::hover());
            ui.painter().circle_filled(rect.left_center() + vec2(8.0, 0.0), 4.5, style::color(color));
            ui.painter().galley(rect.min + vec2(16.0, 0.0), text, FAINT);
        }
    });
}

pub fn dossier(context: &Context, status: &Status, keys: &Bindings, top: f32, requests: &mut Vec<Request>) {
    let Some((subject, is_open)) = status.chosen else { return };
    card(context, "dossier", Align2::RIGHT_TOP, vec2(0.0, top), |ui| {
        ui.set_width(super::compass::WIDTH);
        ui.spacing_mut().item_spacing.y = 3.0;
        requests.extend(title(ui, &subject.title).then_some(Request::Dismiss));
        if !is_open {
            return hint_line(ui, [(keys.cap(Action::Open).into(), "open"), (keys.cap(Action::Next).into(), "next")]);
        }
        subject.facts.iter().for_each(|(label, value)| fact(ui, label, value));
        ui.horizontal(|ui| {
            let city = status.world.city();
            if let Thing::Building(index) = subject.id.thing()
                && ui.button("Go there").clicked()
            {
                requests.push(Request::GoTo(
                    city.view_of(&city.buildings[index]).called(&subject.title, PlaceKind::Building),
                ));
            }
            remark(ui, format!("id {}", subject.id.0));
        });
    });
}

pub fn notices<'a>(context: &Context, texts: impl ExactSizeIterator<Item = &'a str>, building: Option<f32>) {
    if texts.len() == 0 && building.is_none() {
        return;
    }
    let contents = |ui: &mut Ui| {
        ui.set_width(360.0);
        texts.for_each(|text| _ = ui.add(Label::new(text).wrap()));
        if let Some(fraction) = building {
            ui.label("Building the new city");
            ui.add(ProgressBar::new(fraction).desired_height(4.0));
        }
    };
    // Over everything, but never in the way of a click.
    let area =
        anchored("notices", Align2::CENTER_BOTTOM, vec2(60.0, 118.0)).order(egui::Order::Tooltip).interactable(false);
    area.show(context, |ui| style::card().show(ui, contents));
}

//! The dock at the bottom: notices, the overlay's legend, how time is running, the modes and their
//! keys.

use super::boards;
use super::hints::{mode_hints, show_hints};
use crate::camera::Mode;
use crate::city::City;
use crate::interior::StoreyUse;
use crate::player::{IndoorPlace, STEPS_PER_SECOND};
use crate::sim::environment::clock::duration_text;
use crate::ui::common::bindings::{Action, MODE_ACTIONS};
use crate::ui::common::notices::Notices;
use crate::ui::common::style::ACCENT;
use crate::ui::common::widgets::{fitted_width, show_card, tab_button};
use crate::ui::map::legend::show_legend;
use crate::ui::status::GuiFrame;
use crate::ui::{ExplorerStatus, Request, SaveRequest, TimeRequest};
use egui::{Align2, Button, Rect, RichText, Sense, Ui, Vec2, vec2};

/// No wider than the row of modes, so that the dock keeps its place.
const NOTICE_WIDTH_PT: f32 = 330.0;
/// A wider screen than this has room for the dock between a panel and the minimap.
const MIN_WIDTH_TO_CENTRE_PT: f32 = 1240.0;
/// A centred dock has its middle at least this far from the left, to be clear of an open panel.
const MIN_CENTRE_X_PT: f32 = 700.0;

/// Shows the dock, with any `notices` at its top. Returns where it is.
pub fn show(frame: &GuiFrame, notices: Option<&mut Notices>, requests: &mut Vec<Request>) -> Rect {
    let screen_width_pt = frame.screen().width();
    // Without room in the middle, it goes to the left, clear of the minimap.
    let (anchor, inset) = if screen_width_pt > MIN_WIDTH_TO_CENTRE_PT {
        let rightwards_pt = (MIN_CENTRE_X_PT - screen_width_pt / 2.0).max(0.0);
        (Align2::CENTER_BOTTOM, vec2(rightwards_pt, 0.0))
    } else {
        (Align2::LEFT_BOTTOM, Vec2::ZERO)
    };
    show_card(frame.context, "dock", anchor, inset, |ui| {
        if let Some(notices) = notices {
            notices.show(ui, fitted_width(frame.context, NOTICE_WIDTH_PT));
        }
        if let Some(layer) = frame.status.layer() {
            show_legend(ui, layer);
        }
        if let Some(place) = frame.status.indoor_place() {
            ui.label(RichText::new(place_text(frame.status.world.city(), &place)).small());
        }
        boards::show(ui, frame.status);
        show_time_banners(ui, frame.status, requests);
        show_mode_tabs(ui, frame, requests);
        if has_keyboard(frame) {
            show_hints(ui, &mode_hints(frame));
        }
    })
}

/// Such as "Ashford House · Floor 3 of 12 · Office".
fn place_text(city: &City, place: &IndoorPlace) -> String {
    let building = &place.interior.building;
    let top_floor = building.floor_count() as usize - 1;
    let storey = match (place.storey.usage, place.storey.number) {
        (StoreyUse::Roof, _) => "Roof".into(),
        (_, 0) => "Ground floor".into(),
        (_, number) if number == top_floor => format!("Floor {number}, the top"),
        (_, number) => format!("Floor {number} of {top_floor}"),
    };
    let room = match place.next_stop {
        Some(0) => "Lift to the ground floor".into(),
        Some(number) => format!("Lift to floor {number}"),
        None => place.room_name.to_owned(),
    };
    format!("{} · {storey} · {room}", city.dossier(building).name)
}

/// Whether the user is likely to have keys, so that they are worth naming.
fn has_keyboard(frame: &GuiFrame) -> bool {
    !frame.status.uses_touch && !frame.is_on_phone()
}

/// A tab for each mode, and one to pause. They name their keys, or else are padded for fingers.
fn show_mode_tabs(ui: &mut Ui, frame: &GuiFrame, requests: &mut Vec<Request>) {
    let status = frame.status;
    let has_keyboard = has_keyboard(frame);
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if !has_keyboard {
            // The spare width is shared between both sides of the seven tabs.
            let spare_width_pt = frame.screen().width() - 270.0;
            ui.spacing_mut().button_padding = vec2((spare_width_pt / 14.0).clamp(2.0, 9.0), 8.0);
        }
        let mut show_tab = |action: Action, is_selected: bool| {
            let cap = if has_keyboard {
                frame.keys.cap(action)
            } else {
                ""
            };
            if tab_button(ui, &action.tab_label(), cap, is_selected) {
                requests.push(Request::Act(action));
            }
        };
        for (action, mode) in MODE_ACTIONS {
            show_tab(action, status.rig.mode == mode);
        }
        // A phone has no room for it here, and has a button by the thumb.
        if status.rig.mode == Mode::Iso && !frame.is_on_phone() {
            show_tab(Action::Pixel, status.rig.pixel_zoom.is_some());
        }
        show_tab(Action::Pause, status.is_paused);
    });
}

/// A line that says how time is not simply passing.
struct TimeBanner {
    text: String,
    /// The label of a button that ends this, and what it asks for.
    button: Option<(&'static str, Request)>,
}

/// Says whenever time is sped up, slowed, replayed or recorded, with a button that ends that.
fn show_time_banners(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    let banners = [
        speed_banner(status),
        replay_banner(status),
        recording_banner(status),
    ];
    for banner in banners.into_iter().flatten() {
        ui.horizontal(|ui| {
            ui.label(RichText::new(banner.text).small().color(ACCENT));
            if let Some((label, request)) = banner.button {
                let button = Button::new(RichText::new(label).small()).sense(Sense::CLICK);
                if ui.add(button).clicked() {
                    requests.push(request);
                }
            }
        });
    }
}

/// The banner for a fast-forward, for a world that cannot keep up, or for an unusual speed.
fn speed_banner(status: &ExplorerStatus) -> Option<TimeBanner> {
    let pace = status.pace;
    if let Some(fraction) = pace.fast_forward_progress {
        return Some(TimeBanner {
            text: format!("Catching up: {:.0}%", 100.0 * fraction),
            button: Some(("Stop", Request::Time(TimeRequest::Halt))),
        });
    }
    let is_unusual_speed = pace.speed != 1.0;
    let text = match pace.lagging_speed {
        Some(reached) if !status.is_paused => {
            format!("Slowed to {reached:.1}×, to keep the picture moving")
        }
        _ if is_unusual_speed => format!("{}× speed", pace.speed),
        _ => return None,
    };
    let button =
        is_unusual_speed.then_some(("Usual speed", Request::Time(TimeRequest::Speed(1.0))));
    Some(TimeBanner { text, button })
}

/// The banner for a replay, unless that is being fast-forwarded.
fn replay_banner(status: &ExplorerStatus) -> Option<TimeBanner> {
    let world = status.world;
    if !world.is_replaying() || status.pace.fast_forward_progress.is_some() {
        return None;
    }
    let remaining = step_span_text(world.steps(), world.recorded_until());
    Some(TimeBanner {
        text: format!("Replaying, with {remaining} to go"),
        button: Some(("Take over", Request::Time(TimeRequest::TakeOver))),
    })
}

/// The banner for a ride that is being recorded.
fn recording_banner(status: &ExplorerStatus) -> Option<TimeBanner> {
    let so_far = step_span_text(status.pace.recording_from?, status.world.steps());
    Some(TimeBanner {
        text: format!("Recording a ride: {so_far}"),
        button: Some(("Stop", Request::Saves(SaveRequest::ToggleRecording))),
    })
}

/// The time from one of the world's steps to a later one, in words.
fn step_span_text(from_step: u64, to_step: u64) -> String {
    duration_text(to_step.saturating_sub(from_step) as f32 / STEPS_PER_SECOND as f32)
}

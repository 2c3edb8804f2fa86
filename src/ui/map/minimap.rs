//! The small chart at the bottom right, centred on the player or the camera's focus.

use super::canvas::ChartCanvas;
use super::chart_view::ChartView;
use super::closures;
use super::wayfinder::Wayfinder;
use crate::camera::{Mode, Rig};
use crate::ui::Request;
use crate::ui::common::widgets::show_card;
use crate::ui::status::GuiFrame;
use egui::{Align2, Rect, Sense, Vec2, vec2};

const SIZE_PT: Vec2 = vec2(200.0, 168.0);
const MIN_SCREEN_HEIGHT_PT: f32 = 400.0;

/// Whether the minimap fits to the right of the dock. It never does on a phone.
pub fn has_room(frame: &GuiFrame, dock: Rect) -> bool {
    let screen = frame.screen();
    let fits_beside_dock = screen.width() - dock.right() >= SIZE_PT.x + 40.0;
    let is_high_enough = screen.height() >= MIN_SCREEN_HEIGHT_PT;
    fits_beside_dock && is_high_enough && !frame.is_on_phone()
}

/// Shows the minimap, under the table of any routes. Returns where its card is.
pub fn show(
    frame: &GuiFrame,
    chart: &mut ChartView,
    wayfinder: &mut Wayfinder,
    requests: &mut Vec<Request>,
) -> Rect {
    let status = frame.status;
    show_card(
        frame.context,
        "minimap",
        Align2::RIGHT_BOTTOM,
        Vec2::ZERO,
        |ui| {
            ui.set_width(SIZE_PT.x);
            wayfinder.show_route_table(ui, status, requests);
            let (rect, response) = ui.allocate_exact_size(SIZE_PT, Sense::CLICK);
            let scale = SIZE_PT.x / ground_width_m(status.rig);
            let canvas =
                ChartCanvas::new(ui.painter(), rect, status.focus.truncate().into(), scale);
            chart.draw_tiles(&canvas, status);
            closures::draw_on_chart(&canvas, status.world);
            wayfinder.draw_on_chart(&canvas, status);
            wayfinder.handle_clicks(&canvas, &response, requests);
            canvas.draw_north_arrow(status.world.city(), 17.0);
        },
    )
}

/// How much ground the minimap spans: more for a faster way of travel or a wider view.
fn ground_width_m(rig: &Rig) -> f32 {
    let width_m = match rig.mode {
        Mode::Walk => 400.0,
        Mode::Drive | Mode::Bike => 800.0,
        Mode::Heli => 1600.0,
        Mode::Orbit => 3.0 * rig.distance_m,
        Mode::Iso => 2.5 * rig.span_m,
    };
    width_m.clamp(400.0, 20_000.0)
}

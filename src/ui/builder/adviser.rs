//! The card on which the adviser names the most pressing problem, and offers its remedy.

use super::BuilderPage;
use crate::game::{CalendarPace, Decree, Remedy};
use crate::ui::common::widgets::{
    CARD_GAP_PT, fitted_width, section_heading, show_card, wrapped_label,
};
use crate::ui::requests::{MayorRequest, Request};
use crate::ui::status::{BuildStatus, GuiFrame};
use crate::ui::tools::{BuildTool, ToolChoice};
use egui::{Align2, Button, Rect, Sense, Ui, vec2};

const WIDTH_PT: f32 = 290.0;

/// Shows the card under the bar. Returns the page that the user has asked for, if any.
pub fn show(
    frame: &GuiFrame,
    building: &BuildStatus,
    bar: Rect,
    requests: &mut Vec<Request>,
) -> Option<BuilderPage> {
    let advice = building.advice?;
    let mut page = None;
    show_card(
        frame.context,
        "adviser",
        Align2::LEFT_TOP,
        vec2(0.0, bar.height() + CARD_GAP_PT),
        |ui| {
            ui.set_width(fitted_width(frame.context, WIDTH_PT));
            if !frame.is_on_phone() {
                section_heading(ui, "Adviser");
            }
            wrapped_label(ui, &advice.text);
            ui.horizontal_wrapped(|ui| {
                let button = |ui: &mut Ui, label: &str| {
                    ui.add(Button::new(label).sense(Sense::CLICK)).clicked()
                };
                if let Some(place) = advice.place
                    && button(ui, "Show me")
                {
                    requests.push(Request::GoToSpot(place));
                }
                match (advice.remedy, advice.remedy.and_then(BuildTool::for_remedy)) {
                    (_, Some(tool))
                        if building.choice.tool != Some(tool)
                            && button(ui, &format!("Use: {}", tool.texts().0)) =>
                    {
                        requests.push(Request::Mayor(MayorRequest::Choose(ToolChoice {
                            tool: Some(tool),
                            ..building.choice
                        })));
                    }
                    (Some(Remedy::Budget), _) if button(ui, "Open the budget") => {
                        page = Some(BuilderPage::Budget)
                    }
                    (Some(Remedy::Time), _) if button(ui, "Start it") => {
                        requests.push(Request::Mayor(MayorRequest::Decree(Decree::SetPace(
                            CalendarPace::Slow,
                        ))));
                    }
                    _ => {}
                }
            });
        },
    );
    page
}

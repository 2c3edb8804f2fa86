//! Build mode: the tool in hand, and the edits that the user makes with it.

mod ghost;
mod snapping;
mod strokes;

use super::Explorer;
use super::saves::SaveKind;
use crate::audio::{Cue, CueKind};
use crate::base::digest::Digest;
use crate::base::text::with_commas;
use crate::camera::Mode;
use crate::chart::Layer;
use crate::city::{SIDEWALK_LEVEL_M, WorksKind};
use crate::edit::{Edit, WayKind};
use crate::game::{
    Advice, CalendarPace, DAYS_PER_ROUND, Decree, Game, MILESTONES, Milestone, money_text,
};
use crate::recipe::{Difficulty, Pattern};
use crate::ui::ToolGroup;
use crate::ui::{BuildStatus, BuildTool, Drawing, MayorRequest, Settings, ToolChoice};
use ghost::GhostMaker;
use glam::Vec2;

/// The least width of the view with which Build mode opens.
const OPENING_SPAN_M: f32 = 700.0;

#[derive(Default)]
pub struct Workbench {
    pub is_open: bool,
    pub choice: ToolChoice,
    /// The points of the road or the zone that is being drawn, so far.
    anchors: Vec<Vec2>,
    /// The point of the ground that the tool is at.
    cursor: Option<Vec2>,
    /// Whether the press that is under way has set the first anchor.
    has_just_anchored: bool,
    /// Whether a finger has marked an edit out, which waits to be confirmed.
    awaits_confirmation: bool,
    /// Where the mouse was last seen. The keys aim at the middle of the view until it moves.
    last_ndc: Option<Vec2>,
    is_aimed_by_keys: bool,
    ghosts: GhostMaker,
    /// The pace to go on at, when Build mode opens again.
    pace_before_closing: Option<CalendarPace>,
    /// The advice, and the state of the game that it was given for.
    advice: Option<(Advice, Digest)>,
    /// How many months had closed, and what the greatest population was, in the last frame.
    seen_progress: Option<(usize, u32)>,
    /// Whether anything was on fire in the last frame.
    has_seen_fire: bool,
    pub cue: Cue,
}

impl Workbench {
    pub fn has_tool(&self) -> bool {
        self.is_open && self.choice.tool.is_some()
    }

    /// A closed one for another world. Its cue is the same, and so does not sound again.
    pub(super) fn for_another_world(&self) -> Self {
        Self {
            cue: self.cue,
            ..Self::default()
        }
    }

    fn sound(&mut self, kind: CueKind) {
        self.cue = Cue {
            number: self.cue.number.wrapping_add(1),
            kind,
        };
    }

    fn choose(&mut self, mut choice: ToolChoice) {
        let can_upgrade = matches!(choice.tool, Some(BuildTool::Way(WayKind::Road(_))));
        if choice.drawing == Drawing::Upgrade && !can_upgrade {
            choice.drawing = Drawing::Straight;
        }
        self.choice = choice;
        self.end_stroke();
    }

    pub(super) fn end_stroke(&mut self) {
        self.anchors.clear();
        self.awaits_confirmation = false;
        self.cursor = None;
    }

    /// Gives up the stroke, or with none puts the tool down. Returns whether there was either.
    pub fn step_back(&mut self) -> bool {
        let had_tool = self.has_tool();
        if self.anchors.is_empty() && !self.awaits_confirmation {
            self.choice.tool = None;
        }
        self.end_stroke();
        had_tool
    }

    /// Takes up the next tool, or with a `step` of -1 the one before.
    pub(super) fn cycle_tool(&mut self, step: isize) {
        let tools: Vec<Option<BuildTool>> = [None]
            .into_iter()
            .chain(BuildTool::all().map(Some))
            .collect();
        let held = tools
            .iter()
            .position(|&tool| tool == self.choice.tool)
            .unwrap_or(0);
        let tool = tools[(held as isize + step).rem_euclid(tools.len() as isize) as usize];
        self.choose(ToolChoice {
            tool,
            ..self.choice
        });
        self.is_aimed_by_keys = true;
    }
}

fn cue_for(edit: &Edit) -> CueKind {
    match edit {
        Edit::Build { .. } => CueKind::Road,
        Edit::RemoveRoad { .. } | Edit::RemoveBuilding { .. } | Edit::Zone { zone: None, .. } => {
            CueKind::Demolition
        }
        Edit::Zone { .. } => CueKind::Zone,
        Edit::Works { .. } | Edit::Floors { .. } => CueKind::Works,
        Edit::Control { .. } | Edit::BusLine { .. } | Edit::RemoveBusLine { .. } => CueKind::Signs,
        Edit::Raise(_) | Edit::Level { .. } => CueKind::Earth,
        Edit::Plant { .. } => CueKind::Trees,
        Edit::Undo | Edit::Redo => CueKind::Undo,
    }
}

impl Explorer {
    pub(super) fn build_status(&self) -> Option<BuildStatus<'_>> {
        let workbench = &self.workbench;
        Some(BuildStatus {
            game: self.world.game().filter(|_| workbench.is_open)?,
            choice: workbench.choice,
            anchors: &workbench.anchors,
            ghost: workbench.ghosts.ghost(),
            awaits_confirmation: workbench.awaits_confirmation,
            advice: workbench.advice.as_ref().map(|(advice, _)| advice),
        })
    }

    pub(super) fn handle_mayor_request(&mut self, request: MayorRequest) {
        match request {
            MayorRequest::NewGame(recipe) => self.start_building(recipe, true),
            MayorRequest::TakeOver(difficulty) => self.take_office(difficulty),
            MayorRequest::Decree(decree) => self.decree(decree),
            MayorRequest::Choose(choice) => {
                // The lines are not to be seen in the streets themselves.
                if choice
                    .tool
                    .is_some_and(|tool| tool.group() == ToolGroup::Buses)
                {
                    self.set_overlay(Some(Layer::Transit));
                }
                self.workbench.choose(choice);
                self.picker.clear_selection();
            }
            MayorRequest::Confirm => self.use_tool(false),
            MayorRequest::Cancel => self.workbench.end_stroke(),
        }
    }

    pub(super) fn take_office(&mut self, difficulty: Difficulty) {
        self.decree(Decree::TakeOffice(difficulty));
        self.open_workbench();
    }

    fn decree(&mut self, decree: Decree) {
        self.saves.visit.note_change();
        match self.world.govern(decree) {
            Ok(summary) if matches!(decree, Decree::Borrow(_) | Decree::Repay(_)) => {
                self.notices.push(format!("The city {summary}."))
            }
            Ok(_) => {}
            Err(reason) => self.notices.push(format!("That cannot be done: {reason}.")),
        }
    }

    /// Opens Build mode in a world that was saved in it, with its calendar running.
    pub(super) fn resume_any_game(&mut self) {
        if self
            .world
            .game()
            .is_some_and(|game| game.pace != CalendarPace::Stopped)
        {
            self.open_workbench();
        }
    }

    pub(super) fn toggle_workbench(&mut self) {
        if self.workbench.is_open {
            self.close_workbench()
        } else {
            self.open_workbench()
        }
    }

    /// Flies up to the iso view unless the camera is aloft already, and lets the calendar go on.
    pub(super) fn open_workbench(&mut self) {
        let Some(game) = self.world.game() else {
            return;
        };
        let pace = self
            .workbench
            .pace_before_closing
            .filter(|&pace| pace != game.pace);
        let is_empty_land = self.world.city().recipe().choices.pattern == Pattern::Blank
            && !self.world.city().has_lots();
        let controller = &mut self.camera_controller;
        if controller.rig.mode.travel().is_some() || is_empty_land {
            controller.change_mode(&mut self.world, Mode::Iso);
            controller.rig.span_m = OPENING_SPAN_M;
        }
        if is_empty_land {
            controller.rig.focus = Vec2::ZERO.extend(SIDEWALK_LEVEL_M);
        }
        self.workbench.is_open = true;
        if let Some(pace) = pace {
            self.decree(Decree::SetPace(pace));
        }
    }

    /// The calendar runs only while somebody is building.
    fn close_workbench(&mut self) {
        self.workbench.is_open = false;
        self.workbench.choose(ToolChoice {
            tool: None,
            ..self.workbench.choice
        });
        self.workbench.pace_before_closing = self.world.game().map(|game| game.pace);
        if self
            .workbench
            .pace_before_closing
            .is_some_and(|pace| pace != CalendarPace::Stopped)
        {
            self.decree(Decree::SetPace(CalendarPace::Stopped));
        }
        if self
            .overlay_layer()
            .is_some_and(|layer| !Layer::ALL.contains(&layer))
        {
            self.set_overlay(None);
        }
    }

    /// Makes an edit, with its sound. Returns whether it was made.
    pub(super) fn make_edit(&mut self, edit: Edit) -> bool {
        let cue = cue_for(&edit);
        // Any other edit's ghost has said what it does.
        let had_ghost = !matches!(edit, Edit::Undo | Edit::Redo);
        let result = self.world.make_logged_edit(edit);
        self.workbench.sound(if result.is_ok() {
            cue
        } else {
            CueKind::Refusal
        });
        match &result {
            Ok(effects) if !had_ghost => self.notices.push(format!("That {}.", effects.summary)),
            Err(reason) if !had_ghost => {
                self.notices.push(format!("That cannot be done: {reason}."))
            }
            _ => {}
        }
        if result.is_ok() {
            self.saves.visit.note_change();
        }
        result.is_ok()
    }

    /// Build mode's part of a frame. `aspect` is the picture's.
    pub(super) fn update_workbench(&mut self, aspect: f32, settings: &Settings) {
        let is_aloft = self.camera_controller.rig.mode.travel().is_none();
        if self.workbench.is_open && (!is_aloft || self.world.game().is_none()) {
            self.close_workbench();
        }
        if !self.workbench.is_open {
            return;
        }
        self.follow_pointer(aspect);
        self.refresh_advice();
        self.mark_progress(settings);
    }

    fn refresh_advice(&mut self) {
        let Some(game) = self.world.game() else {
            return;
        };
        let revisions = self.world.city().history.revisions.len();
        let state = Digest::of(&(
            game.day / DAYS_PER_ROUND,
            revisions,
            game.pace,
            &game.incidents,
            game.books.money,
        ));
        let is_stale = self
            .workbench
            .advice
            .as_ref()
            .is_none_or(|(_, given_for)| *given_for != state);
        if is_stale && !game.is_survey_due {
            self.workbench.advice = Some((game.advice(self.world.city()), state));
        }
    }

    /// Saves at the end of each month, and announces each milestone and each outbreak of fire.
    fn mark_progress(&mut self, settings: &Settings) {
        let Some(game) = self.world.game() else {
            return;
        };
        let now = (game.months.len(), game.peak_population);
        let (months_before, peak_before) = self.workbench.seen_progress.replace(now).unwrap_or(now);
        let reached = MILESTONES
            .into_iter()
            .rfind(|milestone| (peak_before + 1..=now.1).contains(&milestone.population));
        if let Some(milestone) = reached {
            self.notices.push(announcement(game, milestone));
            self.workbench.sound(CueKind::Milestone);
        }
        let fire = game.fires().next();
        let is_news = !std::mem::replace(&mut self.workbench.has_seen_fire, fire.is_some());
        let city = self.world.city();
        if is_news && let Some(index) = fire.and_then(|fire| city.lots[fire.lot].building) {
            self.notices
                .push(format!("Fire at {}!", city.address(&city.buildings[index])));
        }
        if now.0 > months_before {
            self.saves.visit.note_change();
            if settings.autosave && !self.saves.is_busy() {
                self.saves.queue_write(self.snapshot(), SaveKind::Autosave);
            }
        }
    }
}

fn announcement(game: &Game, milestone: Milestone) -> String {
    let mut text = format!(
        "With {} people, this is now a {}.",
        with_commas(milestone.population.into()),
        milestone.name
    );
    if !game.has_money() {
        return text;
    }
    text += &format!(
        " It gets a grant of {}.",
        money_text(game.rules().grant(milestone.grant))
    );
    let unlocked = WorksKind::ALL
        .iter()
        .filter(|kind| kind.traits().unlocked_at == milestone.population);
    let titles: Vec<String> = unlocked
        .map(|kind| kind.traits().title.to_lowercase())
        .collect();
    if !titles.is_empty() {
        text += &format!(" New to build: {}.", titles.join(", "));
    }
    if let Some(next) = MILESTONES
        .iter()
        .find(|next| next.population > milestone.population)
    {
        text += &format!(
            " It will be a {} at {}.",
            next.name,
            with_commas(next.population.into())
        );
    }
    text
}

//! What the explorer does when a panel or a key asks.

use super::export_job::ExportJob;
use super::governor::QualityGovernor;
use super::{Checking, Explorer};
use crate::app::platform::Background;
use crate::camera::Mode;
use crate::chart::{Layer, Survey, Window};
use crate::generate;
use crate::ui::{Action, MODES, Request, THUMBNAIL, Timing};
use crate::world::{Command, Save, World};
use anyhow::Context;

impl Explorer {
    pub fn grant(&mut self, request: Request) {
        match request {
            Request::Command(command) => {
                if command.changes_the_city() {
                    self.archive.visit.note_change();
                }
                self.world.apply(command);
            }
            Request::Act(action) => self.act(action),
            Request::GoTo(place) => self.director.go_to(&mut self.world, place),
            Request::GoToSpot(spot) => self.director.go_to_spot(&mut self.world, spot),
            Request::Follow(id) => self.director.follow(&mut self.world, id),
            Request::Time(timing) => self.time(timing),
            Request::File(save_request) => self.file(save_request),
            Request::Quality(None) => self.governor = Some(QualityGovernor::default()),
            Request::Quality(Some(quality)) => (self.quality, self.governor) = (quality, None),
            Request::Build(mut recipe) => {
                recipe.start = self.world.simulation().moment();
                self.building = Background::start(|progress| async move {
                    Ok((
                        World::build(&recipe, progress)
                            .await
                            .context("That city cannot be built")?,
                        None,
                    ))
                });
            }
            Request::Thumbnail(recipe) if self.sketching.fraction().is_none() => {
                self.sketching = Background::start(|progress| async move {
                    let survey =
                        Survey::new(generate::sketch(&recipe, progress.clone()).await.into());
                    let window = Window::fitting(
                        survey.city.terrain.built_bounds.grown(200.0),
                        THUMBNAIL * 2.0,
                    );
                    (recipe, survey.picture(&window, 1.0, None, &progress).await)
                })
            }
            Request::Checks => self.checking = Checking::start(self.world.shared_city().clone()),
            Request::Layer(layer) => self.tint(layer),
            Request::PhotoSettings(photo_settings) => self
                .director
                .photo
                .iter_mut()
                .for_each(|photo| photo.1 = photo_settings),
            Request::Photograph(side) => {
                self.shutter = Some((side, 2));
                self.notices.push("Taking the photo…".into());
            }
            Request::Export(None) => self
                .export_job
                .take()
                .into_iter()
                .for_each(ExportJob::cancel),
            Request::Export(Some(order)) => {
                let view = if order.has_view() {
                    self.link()
                } else {
                    String::new()
                };
                self.export_job = Some(ExportJob::start(order, Save::of(&self.world, view)));
            }
            Request::Dismiss => {
                self.picker.dismiss();
                self.director.followed = None;
            }
            Request::Thumbnail(_) | Request::CopyLink | Request::CopyLinkTo(_) => {}
        }
    }

    fn time(&mut self, timing: Timing) {
        let timeline = &mut self.timeline;
        let world = &mut self.world;
        match timing {
            Timing::Speed(speed) => timeline.pacer.set_speed(speed),
            Timing::Advance { second } => timeline.advance_to(world, second),
            Timing::Step(step) => {
                if step <= timeline.pace(world).earliest_step {
                    self.notices
                        .push("Back at the moment when this was opened, which is as far as a rewind goes.".into());
                }
                if world.has_been_changed() {
                    self.archive.visit.note_change();
                }
                timeline.go_to(world, step);
                self.director.retrace(world);
            }
            Timing::Halt => timeline.halt(world),
            Timing::TakeOver => world.apply(Command::Look(self.director.rig.gaze())),
        }
    }

    /// Photo mode lasts through a change of mode, and takes up the new view.
    fn act(&mut self, action: Action) {
        let photo_settings = self
            .director
            .photo
            .map(|(_, photo_settings)| photo_settings)
            .filter(|_| action != Action::Photo);
        self.act_on_city(action);
        if let Some(before) = photo_settings.filter(|_| self.director.photo.is_none()) {
            self.director.flight = None;
            self.director.toggle_photo(&self.world, self.step_lag());
            self.director
                .photo
                .iter_mut()
                .for_each(|(_, photo_settings)| photo_settings.stops = before.stops);
        }
    }

    fn act_on_city(&mut self, action: Action) {
        let director = &mut self.director;
        let world = &mut self.world;
        let is_backwards = self.input.is_held(Action::Hurry);
        match action {
            Action::Camera => director.rig.set_within(!director.rig.is_within()),
            Action::Tour => director.tour(world),
            Action::Recover if director.rig.mode == Mode::Iso => {
                director.turn_iso(world, if is_backwards { 3 } else { 1 })
            }
            Action::Recover if director.is_riding() => director.recover(world),
            Action::Overlay => self.tint(
                Layer::ALL
                    .get(self.layer().map_or(0, |layer| layer as usize + 1))
                    .copied(),
            ),
            Action::Next => self.picker.steps += if is_backwards { -1 } else { 1 },
            Action::Open => self.picker.is_open ^= true,
            Action::Photo => director.toggle_photo(world, self.timeline.pacer.lag()),
            Action::Pause => self.timeline.is_paused ^= true,
            _ => MODES
                .iter()
                .filter(|own| own.0 == action)
                .for_each(|&(_, mode)| director.change_mode(world, mode)),
        }
    }
}

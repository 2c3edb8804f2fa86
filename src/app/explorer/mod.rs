//! One running explorer: its world, its camera and its background work.

pub mod archive;
mod checking;
pub mod director;
pub mod export_job;
pub mod governor;
pub mod input;
pub mod picker;
mod requests;
mod saving;
pub mod timeline;

use super::options::ViewOptions;
use super::options::link::Link;
use super::options::viewpoint;
use super::platform::output;
use super::platform::{Background, disk};
use crate::audio::Soundscape;
use crate::base::id::ThingId;
use crate::camera::{Camera, Mode, Rig};
use crate::chart::{Layer, Tints};
use crate::mesh::figure::Figure;
use crate::recipe::{Recipe, excerpt};
use crate::render::Quality;
use crate::ui::{Action, Settings, Status};
use crate::world::{Command, World};
use anyhow::Result;
use archive::Archive;
use checking::Checking;
use director::{Director, Screen};
use export_job::ExportJob;
use glam::{Vec2, Vec3};
use governor::QualityGovernor;
use image::RgbImage;
use input::Input;
use picker::Picker;
use saving::Origin;
use std::sync::Arc;
use timeline::Timeline;
use tiny_skia::Pixmap;

/// The traffic overlay is measured afresh every so many ticks.
const TINT_TICKS: u64 = 20;
/// A longer frame moves the camera no further.
pub const LONGEST_MOVE_S: f64 = 0.25;

pub struct Explorer {
    pub world: World,
    pub director: Director,
    pub picker: Picker,
    pub input: Input,
    /// What the user has not been told yet.
    pub notices: Vec<String>,
    pub is_touched: bool,
    pub figure: Arc<Figure>,
    pub quality: Quality,
    /// None once the user has chosen a quality.
    pub governor: Option<QualityGovernor>,
    /// With the state of the world that they show, as [`Self::tint_edition`] gives it.
    pub tints: Option<(Arc<Tints>, u64)>,
    pub checking: Checking,
    /// The longer side of a photo that is due, and the frames until then, in which its notice appears.
    pub shutter: Option<(u32, u8)>,
    timeline: Timeline,
    archive: Archive,
    thumbnail: Option<(Recipe, Pixmap)>,
    /// A new world, with the save that it is from.
    building: Background<Result<(World, Option<Origin>)>>,
    /// Ends in the name of the file that the user has picked.
    choosing: Background<Result<Option<String>>>,
    sketching: Background<(Recipe, Pixmap)>,
    developing: Background<String>,
    export_job: Option<ExportJob>,
}

impl Explorer {
    /// `save` is the one that the world is from. `suited` is the quality to start with, if the view leaves that open.
    pub fn new(
        world: World,
        rig: Rig,
        view: &ViewOptions,
        save: Option<String>,
        suited: Quality,
    ) -> Self {
        let mut archive = Archive::default();
        archive.visit.begin(&world, save);
        let timeline = Timeline::starting_at(&world);
        let mut explorer = Self {
            world,
            director: Director::new(rig),
            picker: Picker::default(),
            input: Input::default(),
            notices: Vec::new(),
            is_touched: false,
            figure: view.figure(),
            quality: view.quality().unwrap_or(suited),
            governor: view.quality().is_none().then(QualityGovernor::default),
            tints: None,
            checking: Checking::default(),
            shutter: None,
            timeline,
            archive,
            thumbnail: None,
            building: Background::default(),
            choosing: Background::default(),
            sketching: Background::default(),
            developing: Background::default(),
            export_job: None,
        };
        explorer.tint(view.overlay);
        explorer
    }

    pub fn title(&self) -> String {
        title(&self.world)
    }

    pub fn step_lag(&self) -> f32 {
        self.timeline.pacer.lag()
    }

    pub fn camera(&self) -> Camera {
        self.director.camera(&self.world, self.step_lag())
    }

    fn is_rushing(&self) -> bool {
        self.timeline.pacer.rushing(&self.world).is_some()
    }

    fn is_running(&self) -> bool {
        (!self.timeline.is_paused || self.is_rushing()) && self.director.photo.is_none()
    }

    /// Whether the next frame would be the same as the last.
    pub fn is_still(&self, settings: &Settings) -> bool {
        let work = [
            self.checking.fraction(),
            self.building.fraction(),
            self.choosing.fraction(),
            self.sketching.fraction(),
            self.developing.fraction(),
        ];
        let awaits_autosave =
            settings.autosave && self.archive.visit.prompt_autosave_in_s().is_some();
        !self.is_running()
            && !self.archive.is_busy()
            && !awaits_autosave
            && self.input.is_idle()
            && self.director.flight.is_none()
            && self.shutter.is_none()
            && self.notices.is_empty()
            && self.export_job.as_ref().is_none_or(ExportJob::is_away)
            && work.iter().all(Option::is_none)
    }

    /// None with no export under way, or else whether it has got further or ended.
    pub fn attend_export(&mut self) -> Option<bool> {
        let export_job = self.export_job.as_mut()?;
        let before = export_job.fraction();
        let Some(outcome) = export_job.outcome() else {
            return Some(export_job.fraction() != before);
        };
        self.notices.push(outcome);
        self.export_job = None;
        Some(true)
    }

    pub fn link(&self) -> String {
        self.director
            .link(&self.world, self.step_lag(), self.layer())
    }

    pub fn soundscape(&self) -> Soundscape {
        let is_heard = self.is_running() && !self.is_rushing();
        let horn = self.director.is_riding() && self.input.wants(Action::Horn);
        if is_heard {
            Soundscape::at(&self.world, &self.camera(), horn)
        } else {
            Soundscape::default()
        }
    }

    pub fn status(&self) -> Status<'_> {
        let focus = self.director.focus(&self.world);
        Status {
            world: &self.world,
            rig: &self.director.rig,
            camera: self.camera(),
            focus,
            spot: self.picker.spot.unwrap_or(focus),
            quality: self.quality,
            is_automatic: self.governor.is_some(),
            is_paused: self.timeline.is_paused,
            is_touched: self.is_touched,
            pace: self.timeline.pace(&self.world),
            shelf: &self.archive.shelf,
            photo_settings: self.director.photo.map(|photo| photo.1),
            checks: &self.checking.ended,
            checking: self.checking.fraction(),
            building: self.building.fraction(),
            exporting: self.export_job.as_ref().map(ExportJob::fraction),
            thumbnail: self.thumbnail.as_ref(),
            tints: self.tints.as_ref().map(|tints| &tints.0),
            chosen: self
                .picker
                .chosen
                .as_ref()
                .map(|subject| (subject, self.picker.is_open)),
            followed: self.director.followed,
        }
    }

    fn layer(&self) -> Option<Layer> {
        self.tints.as_ref().map(|tints| tints.0.layer)
    }

    /// A number that changes whenever an overlay must be made afresh.
    fn tint_edition(&self, layer: Layer) -> u64 {
        let cuts = self
            .world
            .simulation()
            .utilities
            .cuts()
            .iter()
            .filter(|cut| Some(cut.utility) == layer.utility());
        match layer {
            Layer::Traffic => self.world.tick() / TINT_TICKS,
            _ => cuts
                .map(|cut| xxhash_rust::xxh3::xxh3_64(&cut.road.0.to_le_bytes()))
                .fold(0, u64::wrapping_add),
        }
    }

    fn tint(&mut self, layer: Option<Layer>) {
        self.tints = layer.map(|layer| {
            (
                Tints::new(&self.world, layer).into(),
                self.tint_edition(layer),
            )
        });
    }

    fn collect_background_work(&mut self, settings: &Settings) {
        self.thumbnail = self.sketching.collect().or(self.thumbnail.take());
        self.notices.extend(
            self.developing
                .collect()
                .into_iter()
                .chain(self.archive.attend()),
        );
        self.attend_export();
        self.open_chosen_file();
        match self.building.collect() {
            Some(Ok((world, origin))) => self.move_to(world, origin, settings),
            Some(Err(error)) => self.notices.push(format!("{error:#}.")),
            None => {}
        }
    }

    fn move_to(&mut self, mut world: World, origin: Option<Origin>, settings: &Settings) {
        let (save, link) = origin.map(|Origin { name, view }| (name, view)).unzip();
        let old = self.director.rig;
        let mut view = ViewOptions::default();
        view.fov = link.is_none().then(|| old.fov.to_degrees());
        match &link {
            Some(link) => {
                view.is_left_open = true;
                view.resume(&Link::salvage(link).0);
            }
            None => {
                (view.mode, view.at) = (
                    Some(old.mode),
                    (old.mode == Mode::Orbit).then(|| "overview".into()),
                )
            }
        }
        let rig = match viewpoint::start(&mut world, &view) {
            Ok(rig) if link.is_some() => rig,
            Ok(rig) => Rig {
                is_first_person: old.is_first_person,
                ..rig
            },
            Err(error) => {
                return self
                    .notices
                    .push(format!("Its view cannot be found: {error}."));
            }
        };
        if let Some(name) = &save {
            self.archive.spare(name);
        }
        self.leave(settings);
        self.archive.visit.begin(&world, save);
        self.world = world;
        self.director = Director::new(rig);
        self.picker = Picker::default();
        self.checking = Checking::default();
        let is_paused =
            std::mem::replace(&mut self.timeline, Timeline::starting_at(&self.world)).is_paused;
        self.timeline.is_paused = is_paused;
        self.tint(if link.is_some() {
            view.overlay
        } else {
            self.layer()
        });
    }

    /// Applies the input of a frame of `seconds`, in a window of so many points, to the camera and the world.
    pub fn advance(&mut self, seconds: f64, size: Vec2, settings: &Settings) {
        self.collect_background_work(settings);
        let screen = Screen {
            size,
            pointed_at: self.picker.hit.point,
        };
        let camera_s = seconds.min(LONGEST_MOVE_S) as f32;
        let controls =
            self.director
                .steer(self.world.city(), &self.input, settings, screen, camera_s);
        let is_scripted = self.world.is_led_by_script();
        let is_steering =
            self.input.axes() != Vec3::ZERO || is_scripted && self.input.turn != Vec2::ZERO;
        let takes_over = self.director.is_riding() && is_steering && !self.is_rushing();
        if self.is_running() {
            if takes_over || !(self.world.is_replaying() || is_scripted) {
                self.world.apply(Command::Steer(controls));
                if self.director.is_riding() {
                    self.world.apply(Command::Look(self.director.rig.gaze()));
                }
            }
            let was_replaying = self.world.is_replaying();
            self.timeline.run(&mut self.world, seconds);
            if was_replaying {
                self.director.retrace(&self.world);
            }
            if takes_over {
                self.archive.visit.note_movement();
            }
        }
        self.autosave_if_due(seconds, settings);
        let rider = self
            .world
            .avatar(self.step_lag())
            .filter(|_| self.director.is_riding());
        if let Some(avatar) = rider.filter(|_| self.is_running() && !self.world.is_replaying()) {
            self.director.rig.follow(&avatar, camera_s);
        }
        if let Some(gone) = self
            .director
            .keep_up(&self.world, self.timeline.pacer.lag())
        {
            self.see_indoors(gone);
        }
        self.picker.follow(
            &self.world,
            rider.map(|avatar| avatar.position),
            &self.input,
            seconds,
        );
        if self
            .tints
            .as_ref()
            .is_some_and(|(tints, edition)| self.tint_edition(tints.layer) != *edition)
        {
            self.tint(self.layer());
        }
    }

    /// Opens the dossier of the building that someone who was followed has gone into.
    fn see_indoors(&mut self, followed: ThingId) {
        if let Some(building) = self
            .world
            .building_with(followed)
            .and_then(|id| self.world.subject(id))
        {
            self.notices
                .push(format!("They have gone into {}.", building.title));
            self.picker.chosen = Some(building);
            self.picker.is_open = true;
        }
    }

    /// Changes the quality if it is automatic and frames that take `seconds` call for it.
    pub fn govern(&mut self, seconds: f64) {
        // A world that is being hurried takes time that the picture is not to blame for.
        if self.timeline.pacer.speed() <= 1.0 && !self.is_rushing() {
            let verdict = self
                .governor
                .as_mut()
                .and_then(|governor| governor.observe(self.quality, seconds));
            self.quality = verdict.unwrap_or(self.quality);
        }
    }

    pub fn keep_photo(&mut self, picture: RgbImage) {
        let recipe = self.world.present_recipe();
        self.notices.extend(self.developing.wait());
        self.developing = Background::start(|_| async move {
            let mut png = Vec::new();
            let kept = output::write_png(&mut png, &picture, &recipe)
                .and_then(|()| disk::keep_photo(&png));
            kept.unwrap_or_else(|error| format!("The photo was not saved: {error:#}."))
        });
        self.shutter = None;
    }
}

pub fn title(world: &World) -> String {
    format!("Isolario: {}", excerpt(world.city().recipe().seed()))
}

/// A photo that is being saved is not lost by closing the window.
impl Drop for Explorer {
    fn drop(&mut self) {
        if let Some(notice) = self.developing.wait() {
            eprintln!("{notice}");
        }
    }
}

//! One running explorer: its world, its camera, its background work and its frame.

use super::background::Background;
use super::bench::DETAIL_BUDGET;
use super::director::{Director, Screen};
use super::errand::Errand;
use super::governor::Governor;
use super::input::Input;
use super::link::Link;
use super::picker::Picker;
use super::{output, viewpoint};
use crate::audio::Soundscape;
use crate::base::math::pow;
use crate::camera::{Camera, Mode, Rig};
use crate::chart::{Layer, Survey, Tints, Window};
use crate::checks::{self, Check};
use crate::mesh::figure::Figure;
use crate::recipe::{InputError, Recipe};
use crate::render::{Frame, Markup, Quality, Renderer, Scene, automatic_quality};
use crate::ui::{Action, MODES, Order, Request, Settings, Status, THUMBNAIL};
use crate::world::{Command, Pacer, World};
use anyhow::Result;
use glam::{UVec2, Vec2};
use std::cell::Cell;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;
use three_d::{Context, RenderTarget};
use tiny_skia::Pixmap;

/// The traffic overlay is measured afresh every so many ticks.
const TINT_TICKS: u64 = 20;

pub struct Explorer {
    pub world: World,
    pub director: Director,
    pub picker: Picker,
    pub input: Input,
    /// What the user has not been told yet.
    pub notices: Vec<String>,
    is_paused: bool,
    context: Context,
    renderer: Renderer,
    figure: Arc<Figure>,
    scene: Scene,
    is_scene_new: bool,
    lacks_detail: bool,
    pacer: Pacer,
    /// None once the user has chosen a quality.
    governor: Option<Governor>,
    /// With the tick at which they were made.
    tints: Option<(Arc<Tints>, u64)>,
    checks: Vec<Check>,
    thumbnail: Option<(Recipe, Pixmap)>,
    checking: Background<Vec<Check>>,
    building: Background<Result<World, InputError>>,
    sketching: Background<(Recipe, Pixmap)>,
    saving: Background<Result<PathBuf>>,
    errand: Option<Errand>,
    /// The longer side of a photo that is due, and the frames until then, in which its notice appears.
    shutter: Option<(u32, u8)>,
}

impl Explorer {
    pub fn new(
        context: &Context,
        world: World,
        rig: Rig,
        quality: Option<Quality>,
        figure: Arc<Figure>,
    ) -> Result<Self> {
        Ok(Self {
            renderer: Renderer::with_figure(context, quality.unwrap_or_else(|| automatic_quality(context)), &figure)?,
            figure,
            governor: quality.is_none().then(Governor::default),
            scene: Scene::new(context, world.shared_city()),
            is_scene_new: true,
            lacks_detail: false,
            world,
            director: Director::new(rig),
            picker: Picker::default(),
            input: Input::default(),
            notices: Vec::new(),
            is_paused: false,
            context: context.clone(),
            pacer: Pacer::default(),
            tints: None,
            checks: Vec::new(),
            thumbnail: None,
            checking: Background::default(),
            building: Background::default(),
            sketching: Background::default(),
            saving: Background::default(),
            errand: None,
            shutter: None,
        })
    }

    pub fn camera(&self) -> Camera {
        self.director.camera(&self.world, self.pacer.lag())
    }

    fn is_running(&self) -> bool {
        !self.is_paused && self.director.photo.is_none()
    }

    /// Whether the next frame would be the same as the last.
    pub fn is_still(&self) -> bool {
        let work =
            [self.checking.fraction(), self.building.fraction(), self.sketching.fraction(), self.saving.fraction()];
        !self.is_running()
            && !self.lacks_detail
            && self.input.is_idle()
            && self.director.flight.is_none()
            && self.shutter.is_none()
            && self.errand.is_none()
            && work == [None; 4]
    }

    pub fn link(&self) -> String {
        let (mut rig, camera) = (self.director.rig, self.camera());
        if self.director.photo.is_some() && rig.mode != Mode::Iso {
            rig = Rig::posed(camera.pose, Mode::Orbit, rig.fov);
        }
        Link::text(&self.world, &rig, &camera)
    }

    pub fn soundscape(&self) -> Soundscape {
        let horn = self.director.is_riding() && self.input.wants(Action::Horn);
        if self.is_running() { Soundscape::at(&self.world, &self.camera(), horn) } else { Soundscape::default() }
    }

    pub fn status(&self) -> Status<'_> {
        Status {
            world: &self.world,
            rig: &self.director.rig,
            camera: self.camera(),
            focus: self.director.focus(&self.world),
            quality: self.renderer.quality(),
            is_automatic: self.governor.is_some(),
            is_paused: self.is_paused,
            optics: self.director.photo.map(|photo| photo.1),
            checks: &self.checks,
            checking: self.checking.fraction(),
            building: self.building.fraction(),
            exporting: self.errand.as_ref().map(|errand| errand.fraction),
            thumbnail: self.thumbnail.as_ref(),
            tints: self.tints.as_ref().map(|tints| &tints.0),
            chosen: self.picker.chosen.as_ref().map(|subject| (subject, self.picker.is_open)),
        }
    }

    pub fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Command(command) => self.world.apply(command),
            Request::Act(action) => self.act(action),
            Request::GoTo(place) => self.director.go_to(&mut self.world, place),
            Request::GoToSpot(spot) => self.director.go_to_spot(&mut self.world, spot),
            Request::Quality(None) => self.governor = Some(Governor::default()),
            Request::Quality(Some(quality)) => (self.renderer, self.governor) = (self.renderer_of(quality)?, None),
            Request::Build(mut recipe) => {
                recipe.start = self.world.simulation().moment();
                self.building = Background::start(|progress| async move { World::build(&recipe, progress).await });
            }
            Request::Thumbnail(recipe) if self.sketching.fraction().is_none() => {
                self.sketching = Background::start(|progress| async move {
                    let survey = Survey::new(crate::generate::sketch(&recipe, progress.clone()).await.into());
                    let window = Window::fitting(survey.city.terrain.built_bounds.grown(200.0), THUMBNAIL * 2.0);
                    (recipe, survey.picture(&window, 1.0, None, &progress).await)
                })
            }
            Request::Checks => {
                let city = self.world.shared_city().clone();
                self.checking =
                    Background::start(|progress| async move { checks::of_the_models(&city, progress).await });
            }
            Request::Layer(layer) => self.tint(layer),
            Request::Optics(optics) => self.director.photo.iter_mut().for_each(|photo| photo.1 = optics),
            Request::Photograph(side) => {
                self.shutter = Some((side, 2));
                self.notices.push("Taking the photo…".into());
            }
            Request::Export(None) => self.errand.take().into_iter().for_each(Errand::cancel),
            Request::Export(Some(order)) => self.export(&order),
            Request::Dismiss => self.picker.dismiss(),
            Request::Thumbnail(_) | Request::CopyLink => {}
        }
        Ok(())
    }

    fn export(&mut self, order: &Order) {
        let link = if order.has_view { self.link() } else { Link::of_city(&self.world) };
        match Errand::start(&order.words.split(' ').chain(["--link", &link]).collect::<Vec<&str>>()) {
            Ok(errand) => self.errand = Some(errand),
            Err(error) => self.notices.push(format!("The export failed: {error:#}.")),
        }
    }

    fn renderer_of(&self, quality: Quality) -> Result<Renderer> {
        Renderer::with_figure(&self.context, quality, &self.figure)
    }

    fn layer(&self) -> Option<Layer> {
        self.tints.as_ref().map(|tints| tints.0.layer)
    }

    fn tint(&mut self, layer: Option<Layer>) {
        self.tints = layer.map(|layer| (Tints::new(&self.world, layer).into(), self.world.tick()));
    }

    fn act(&mut self, action: Action) {
        let (director, world, is_backwards) = (&mut self.director, &mut self.world, self.input.is_held(Action::Hurry));
        match action {
            Action::Camera => director.rig.set_within(!director.rig.is_within()),
            Action::Tour => director.tour(world),
            Action::Recover if director.rig.mode == Mode::Iso => {
                director.turn_iso(world, if is_backwards { 3 } else { 1 })
            }
            Action::Recover if director.is_riding() => world.apply(Command::Recover),
            Action::Overlay => self.tint(Layer::ALL.get(self.layer().map_or(0, |layer| layer as usize + 1)).copied()),
            Action::Next => self.picker.steps += if is_backwards { -1 } else { 1 },
            Action::Open => self.picker.is_open ^= true,
            Action::Photo => director.toggle_photo(world, self.pacer.lag()),
            Action::Pause => self.is_paused ^= true,
            _ => MODES.iter().filter(|own| own.0 == action).for_each(|&(_, mode)| director.change_mode(world, mode)),
        }
    }

    fn collect_background_work(&mut self) {
        if let Some(mut checks) = self.checking.collect() {
            self.renderer.exposure = 1.0;
            checks.extend(checks::of_the_pictures(self.world.city().recipe(), Ok(&mut self.renderer)));
            self.checks = checks;
        }
        self.thumbnail = self.sketching.collect().or(self.thumbnail.take());
        self.notices.extend(self.saving.collect().map(saved));
        if let Some(outcome) = self.errand.as_mut().and_then(Errand::outcome) {
            self.notices.push(outcome);
            self.errand = None;
        }
        match self.building.collect() {
            Some(Ok(world)) => self.move_to(world),
            Some(Err(error)) => self.notices.push(format!("That city cannot be built: {error}.")),
            None => {}
        }
    }

    fn move_to(&mut self, world: World) {
        (self.scene, self.is_scene_new) = (Scene::new(&self.context, world.shared_city()), true);
        self.renderer.change_scene();
        let Rig { mode, fov, is_first_person, .. } = self.director.rig;
        let name = match mode {
            Mode::Orbit => "overview",
            Mode::Iso => "street",
            _ => "avenue",
        };
        let (mut rig, near) =
            viewpoint::at_place(world.city().place(name).expect("every city has the viewpoints"), mode, fov);
        (self.world, self.checks, self.checking, self.picker) =
            (world, Vec::new(), Background::default(), Picker::default());
        viewpoint::enter(&mut self.world, &mut rig, near);
        self.director = Director::new(Rig { is_first_person, ..rig });
        self.tint(self.layer());
    }

    /// Applies the input of a frame of `seconds`, in a window of so many points, to the camera and the world.
    pub fn advance(&mut self, seconds: f64, size: Vec2, settings: &Settings) {
        self.collect_background_work();
        let (screen, camera_s) = (Screen { size, pointed_at: self.picker.hit.point }, seconds.min(0.25) as f32);
        let controls = self.director.steer(self.world.city(), &self.input, settings, screen, camera_s);
        if self.is_running() {
            self.world.apply(Command::Steer(controls));
            self.pacer.run(&mut self.world, seconds, &|| true);
        }
        let rider = self.world.avatar(self.pacer.lag()).filter(|_| self.director.is_riding());
        rider.iter().filter(|_| !self.is_paused).for_each(|avatar| self.director.rig.follow(avatar, camera_s));
        self.picker.follow(&self.world, rider.map(|avatar| avatar.position), &self.input, seconds);
        if self
            .tints
            .as_ref()
            .is_some_and(|(tints, tick)| tints.layer == Layer::Traffic && self.world.tick() >= tick + TINT_TICKS)
        {
            self.tint(self.layer());
        }
    }

    /// Changes the quality if it is automatic and frames that take `seconds` call for it.
    pub fn govern(&mut self, seconds: f64) -> Result<()> {
        if let Some(quality) =
            self.governor.as_mut().and_then(|governor| governor.observe(self.renderer.quality(), seconds))
        {
            self.renderer = self.renderer_of(quality)?;
        }
        Ok(())
    }

    /// Outlines are so many pixels wide, and None leaves them out.
    pub fn draw(&mut self, size: UVec2, outline: Option<i32>) -> Result<()> {
        self.renderer.exposure = self.director.photo.map_or(1.0, |(_, optics)| pow(2.0, optics.stops));
        match &mut self.shutter {
            Some((side, 0)) => {
                let photo_size = (size * *side / size.max_element()).max(UVec2::ONE);
                self.photograph(photo_size)?
            }
            Some((_, frames)) => *frames -= 1,
            None => {}
        }
        let (frame, start, is_late) =
            (Frame::of(&self.world, self.camera(), self.pacer.lag()), Instant::now(), Cell::new(false));
        // The first sight of a city is worth waiting for.
        let is_first = std::mem::take(&mut self.is_scene_new);
        let has_time = || {
            is_late.set(!is_first && start.elapsed() > DETAIL_BUDGET);
            !is_late.get()
        };
        let screen = RenderTarget::screen(&self.context, size.x, size.y);
        self.renderer.draw(&mut self.scene, &frame, &screen, &has_time);
        self.lacks_detail = is_late.get();
        if self.director.photo.is_none() {
            self.picker.look(&mut self.renderer, (&self.scene, &frame), size, &self.world, &self.input);
            let (hovered, chosen) = (
                self.picker.hovered.as_ref().map(|subject| (subject, self.picker.hit.drawn_as)),
                self.picker.chosen.as_ref(),
            );
            let markup = Markup {
                hovered: outline.and(hovered),
                chosen: outline.and(chosen),
                tints: self.tints.as_ref().map(|tints| &tints.0),
            };
            self.renderer.mark_up(&self.scene, &frame, &screen, &markup, outline.unwrap_or_default());
        }
        Ok(())
    }

    /// At High, unless the user has chosen a quality.
    fn photograph(&mut self, size: UVec2) -> Result<()> {
        let mut renderer =
            self.renderer_of(if self.governor.is_some() { Quality::High } else { self.renderer.quality() })?;
        renderer.exposure = self.renderer.exposure;
        let picture = renderer.still(
            &mut self.scene,
            &Frame::of(&self.world, self.director.camera(&self.world, self.pacer.lag()), self.pacer.lag()),
            size,
        );
        let recipe = self.world.present_recipe();
        self.notices.extend(self.saving.wait().map(saved));

        self.saving = Background::start(|_| async move {
            output::write_numbered(&output::own_folder(), "png", |writer| output::write_png(writer, &picture, &recipe))
        });
        (self.shutter, self.is_scene_new) = (None, true);
        Ok(())
    }
}

/// A photo that is being saved is not lost by closing the window.
impl Drop for Explorer {
    fn drop(&mut self) {
        self.saving.wait().into_iter().for_each(|outcome| eprintln!("{}", saved(outcome)));
    }
}

fn saved(outcome: Result<PathBuf>) -> String {
    match outcome {
        Ok(path) => format!("Saved {}", std::path::absolute(&path).unwrap_or(path).display()),
        Err(error) => format!("The photo was not saved: {error:#}."),
    }
}

//! One running explorer: its world, its camera, its background work and its frame.

use super::bench::DETAIL_BUDGET;
use super::governor::Governor;
use super::input::Input;
use super::viewpoint;
use crate::base::job::{Job, Progress};
use crate::camera::{Camera, Mode, Rig};
use crate::checks::{self, Check};
use crate::city::Pose;
use crate::mesh::figure::Figure;
use crate::player::Controls;
use crate::recipe::InputError;
use crate::render::{Frame, Quality, Renderer, Scene, automatic_quality};
use crate::ui::{Request, Status};
use crate::world::{Command, Pacer, World};
use anyhow::Result;
use glam::{UVec2, Vec2};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Instant;
use three_d::{Context, RenderTarget};

const RADIANS_PER_PIXEL: f32 = 0.0024;
/// How fast the keys slide the orbit and iso views, in widths of the view a second.
const PAN_PER_S: f32 = 0.6;

/// A job on a thread of its own, so that it cannot stall the picture.
struct Background<T> {
    thread: JoinHandle<T>,
    progress: Progress,
}

impl<T: Send + 'static> Background<T> {
    fn start(job: Job<'static, T>) -> Self {
        Self { progress: job.progress(), thread: std::thread::spawn(|| job.finish()) }
    }

    fn collect(slot: &mut Option<Self>) -> Option<T> {
        let finished = slot.take_if(|work| work.thread.is_finished())?;
        Some(finished.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

pub struct Explorer {
    pub world: World,
    pub rig: Rig,
    pub input: Input,
    context: Context,
    renderer: Renderer,
    figure: Arc<Figure>,
    scene: Scene,
    is_scene_new: bool,
    pacer: Pacer,
    /// None once the user has chosen a quality.
    governor: Option<Governor>,
    checks: Vec<Check>,
    checking: Option<Background<Vec<Check>>>,
    building: Option<Background<Result<World, InputError>>>,
    /// Why the last request was refused.
    refusal: Option<String>,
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
            world,
            rig,
            input: Input::default(),
            context: context.clone(),
            pacer: Pacer::default(),
            checks: Vec::new(),
            checking: None,
            building: None,
            refusal: None,
        })
    }

    pub fn camera(&self) -> Camera {
        self.rig.camera(&self.world, self.pacer.lag())
    }

    pub fn status(&self) -> Status<'_> {
        Status {
            world: &self.world,
            mode: self.rig.mode,
            focus: self.camera().pose.position,
            quality: self.renderer.quality(),
            checks: &self.checks,
            is_automatic: self.governor.is_some(),
            checking: self.checking.as_ref().map(|work| work.progress.fraction()),
            building: self.building.as_ref().map(|work| work.progress.fraction()),
            refusal: self.refusal.as_deref(),
        }
    }

    pub fn grant(&mut self, request: Request) -> Result<()> {
        match request {
            Request::Command(command) => self.world.apply(command),
            Request::Mode(mode) => self.change_mode(mode),
            Request::TurnIso(quarters) => self.rig.azimuth = (self.rig.azimuth + quarters) % 4,
            Request::Quality(None) => self.governor = Some(Governor::default()),
            Request::Quality(Some(quality)) => {
                (self.renderer, self.governor) = (Renderer::with_figure(&self.context, quality, &self.figure)?, None)
            }
            Request::Seed(seed) => {
                let mut recipe = self.world.city().recipe().clone();
                recipe.start = self.world.simulation().moment();
                self.refusal = recipe.set("seed", &seed).err().map(|error| error.to_string());
                if self.refusal.is_none() {
                    self.building =
                        Some(Background::start(Job::new(
                            |progress| async move { World::build(&recipe, progress).await },
                        )));
                }
            }
            Request::Checks => {
                let city = self.world.shared_city().clone();
                self.checks.clear();
                self.checking = Some(Background::start(Job::new(|progress| async move {
                    checks::of_the_models(&city, progress).await
                })));
            }
        }
        Ok(())
    }

    /// Keeps the same part of the city in view.
    fn change_mode(&mut self, mode: Mode) {
        if mode == self.rig.mode {
            return;
        }
        let seen = self.camera().pose;
        let rider = self.world.avatar(0.0).filter(|_| self.rig.mode.travel().is_some());
        let near = match (rider, mode) {
            (Some(avatar), _) => Pose { position: avatar.position, ..seen },
            (None, Mode::Heli) if self.rig.mode == Mode::Orbit => seen,
            (None, _) => Pose { position: self.rig.focus, ..seen },
        };
        if rider.is_some() {
            self.rig = Rig {
                azimuth: self.rig.azimuth,
                ..Rig::above(self.world.city(), near.position, seen.yaw, self.rig.fov)
            };
        }
        (self.rig.mode, self.rig.pitch) = (mode, Rig::resting_pitch(mode));
        viewpoint::enter(&mut self.world, &mut self.rig, near);
    }

    fn collect_background_work(&mut self) {
        if let Some(mut checks) = Background::collect(&mut self.checking) {
            checks.extend(checks::of_the_pictures(self.world.city().recipe(), Ok(&mut self.renderer)));
            self.checks = checks;
        }
        match Background::collect(&mut self.building) {
            Some(Ok(world)) => {
                self.scene = Scene::new(&self.context, world.shared_city());
                self.renderer.change_scene();
                self.is_scene_new = true;
                let start = world.city().places[0].clone();
                (self.world, self.rig, self.checks, self.checking) =
                    (world, Rig::at(&start, self.rig.mode, self.rig.fov), Vec::new(), None);
                viewpoint::enter(&mut self.world, &mut self.rig, start.view);
            }
            Some(Err(error)) => self.refusal = Some(error.to_string()),
            None => {}
        }
    }

    /// Applies the input of a frame of `seconds` to the camera and the world.
    pub fn advance(&mut self, seconds: f64, size: UVec2) {
        self.collect_background_work();
        let (rig, city) = (&mut self.rig, self.world.city());
        let motion = self.input.motion * Vec2::new(1.0, -1.0);
        if rig.mode == Mode::Iso {
            // The ground is foreshortened to half its depth.
            rig.pan(city, -motion * Vec2::new(1.0, 2.0) / size.x as f32);
        } else {
            rig.look(motion * RADIANS_PER_PIXEL);
        }
        let mut controls = self.input.controls(rig.yaw);
        if rig.mode.travel().is_none() {
            let pace = PAN_PER_S * seconds.min(0.25) as f32 * if controls.hurry { 3.0 } else { 1.0 } / 127.0;
            rig.pan(city, Vec2::new(controls.right.into(), controls.forward.into()) * pace);
            rig.zoom(self.input.wheel);
            controls = Controls { yaw: controls.yaw, ..Controls::default() };
        }
        self.world.apply(Command::Steer(controls));
        self.pacer.run(&mut self.world, seconds);
        self.world.avatar(0.0).filter(|_| rig.mode == Mode::Drive).inspect(|avatar| rig.follow(avatar, seconds as f32));
        self.input.end_frame();
    }

    /// Changes the quality if it is automatic and frames of `seconds` call for it.
    pub fn govern(&mut self, seconds: f64) -> Result<()> {
        if let Some(quality) =
            self.governor.as_mut().and_then(|governor| governor.observe(self.renderer.quality(), seconds))
        {
            self.renderer = Renderer::with_figure(&self.context, quality, &self.figure)?;
        }
        Ok(())
    }

    pub fn draw(&mut self, size: UVec2) {
        let (frame, start) = (Frame::of(&self.world, self.camera(), self.pacer.lag()), Instant::now());
        // The first sight of a city is worth waiting for.
        let is_first = std::mem::take(&mut self.is_scene_new);
        let screen = RenderTarget::screen(&self.context, size.x, size.y);
        self.renderer.draw(&mut self.scene, &frame, &screen, &|| is_first || start.elapsed() < DETAIL_BUDGET);
    }
}

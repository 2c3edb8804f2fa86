//! Where a command's world comes from: a recipe or a save, and a script on top of either.

use super::link::Link;
use super::{CityOptions, ViewOptions};
use crate::app::platform::disk;
use crate::app::platform::reading::{read_save, read_text, within};
use crate::base::digest::Digest;
use crate::base::job::Job;
use crate::recipe::{InputError, Recipe};
use crate::world::{Command, Save, World};
use std::path::PathBuf;

/// More people than this take several seconds to place.
const SLOW_CROWD: u32 = 400_000;

pub struct Source {
    pub recipe: Recipe,
    /// Of the save and the script, if there is either.
    pub fingerprint: Option<Digest>,
    loaded: Option<World>,
    script: Option<(PathBuf, String)>,
}

impl Source {
    /// Gives `view` whatever a link or a save says of it.
    pub fn new(options: &CityOptions, view: &mut ViewOptions) -> Result<Self, InputError> {
        if let Some(link) = &options.link {
            view.follow(link);
            if let Some(warning) = link.warning() {
                eprintln!("warning: {warning}");
            }
        }
        view.is_left_open = !view.names_a_place() && view.mode.is_none();
        let read = |path: &PathBuf| {
            read_text(path)
                .map(|text| (path.clone(), text))
                .map_err(within(path))
        };
        let script = options.commands.as_ref().map(read).transpose()?;
        let text = script.as_ref().map(|script| &script.1);
        let Some(path) = &options.load else {
            return Ok(Self {
                recipe: options.recipe()?,
                fingerprint: text.map(Digest::of),
                loaded: None,
                script,
            });
        };
        let bytes = read_save(path).map_err(within(path))?;
        let (mut world, link) = Job::new(|progress| Save::open(&bytes, progress))
            .finish()
            .map_err(within(path))?;
        view.resume(&Link::salvage(&link).0);
        let recipe = options.over(world.present_recipe())?;
        if recipe.start != world.simulation().moment() {
            world.apply(Command::SetMoment(recipe.start));
        }
        Ok(Self {
            recipe,
            fingerprint: Some(Digest::of(&(bytes, text))),
            loaded: Some(world),
            script,
        })
    }

    /// For a command that shows one moment, and so never comes to a script's later lines.
    pub fn world(self) -> Result<World, InputError> {
        let world = self.world_to_run()?;
        world.report_lines_to_come();
        Ok(world)
    }

    pub fn world_to_run(self) -> Result<World, InputError> {
        if let Some(people) = self
            .recipe
            .people
            .filter(|&people| people > SLOW_CROWD && self.loaded.is_none())
        {
            disk::remark(&format!("Placing {people} people takes a while.\n"));
        }
        let mut world = self.loaded.map_or_else(|| World::new(&self.recipe), Ok)?;
        world.report_script_to(|outcome| disk::remark(&format!("script: {outcome}\n")));
        self.script
            .iter()
            .try_for_each(|(path, text)| world.schedule(text).map_err(within(path)))?;
        Ok(world)
    }
}

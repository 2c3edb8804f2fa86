//! Where a command's world comes from: a recipe or a save, and a script on top of either.

use super::link::Link;
use super::{CityOptions, ViewOptions};
use crate::app::platform::disk;
use crate::app::platform::reading::{prefix_with_path, read_save, read_text};
use crate::base::digest::Digest;
use crate::base::job::Job;
use crate::recipe::{InputError, Recipe};
use crate::world::{Command, Save, SaveContents, World};
use std::path::{Path, PathBuf};

/// More people than this take several seconds to place.
const LARGE_CROWD: u32 = 400_000;

/// A command's inputs, which have been read and checked. A city is not generated until the world is
/// asked for.
pub struct WorldSource {
    pub recipe: Recipe,
    /// A digest of the save and the script, if there is either.
    pub input_digest: Option<Digest>,
    loaded_world: Option<World>,
    script: Option<ScriptFile>,
}

struct ScriptFile {
    path: PathBuf,
    text: String,
}

impl ScriptFile {
    fn read(path: &Path) -> Result<Self, InputError> {
        Ok(Self {
            text: read_text(path).map_err(prefix_with_path(path))?,
            path: path.into(),
        })
    }
}

impl WorldSource {
    /// Reads the files that the flags name, and fills in `view` from a link or a save.
    pub fn read(options: &CityOptions, view: &mut ViewOptions) -> Result<Self, InputError> {
        view.apply_style_flag()?;
        let has_zoom_flag = view.zoom.is_some();
        view.has_span_flag = view.span.is_some();
        view.has_at_flag = view.at.is_some();
        if let Some(link) = &options.link {
            view.fill_from_link(link);
            if let Some(warning) = link.version_warning() {
                eprintln!("warning: {warning}");
            }
        }
        view.keeps_existing_player = !view.has_place_or_pose() && view.mode.is_none();
        let script_path = options.commands.as_deref();
        let script = script_path.map(ScriptFile::read).transpose()?;
        let source = match &options.load {
            Some(save_path) => Self::from_save(save_path, script, options, view),
            None => Ok(Self {
                recipe: options.recipe()?,
                input_digest: script.as_ref().map(|script| Digest::of(&script.text)),
                loaded_world: None,
                script,
            }),
        }?;
        if has_zoom_flag && view.pixel_zoom().is_none() {
            return Err(InputError("--zoom needs --style pixel".into()));
        }
        Ok(source)
    }

    /// Opens a save, fills in `view` from it, and moves its world to the moment of the flags.
    fn from_save(
        path: &Path,
        script: Option<ScriptFile>,
        options: &CityOptions,
        view: &mut ViewOptions,
    ) -> Result<Self, InputError> {
        let bytes = read_save(path).map_err(prefix_with_path(path))?;
        let SaveContents {
            mut world,
            view_link,
        } = Job::new(|progress| Save::open(&bytes, progress))
            .run_to_end()
            .map_err(prefix_with_path(path))?;
        let (link, _errors) = Link::parse_leniently(&view_link);
        view.fill_from_save(&link);

        let recipe = options.apply_to_saved_recipe(world.present_recipe())?;
        if recipe.start != world.simulation().moment() {
            world.apply(Command::SetMoment(recipe.start));
        }
        let script_text = script.as_ref().map(|script| &script.text);
        Ok(Self {
            recipe,
            input_digest: Some(Digest::of(&(bytes, script_text))),
            loaded_world: Some(world),
            script,
        })
    }

    /// The world for a command that shows one moment. Such a command never comes to a script's
    /// later lines, so the user is told of them.
    pub fn into_still_world(self) -> Result<World, InputError> {
        let world = self.into_world()?;
        world.report_unreached_lines();
        Ok(world)
    }

    /// The loaded world, or one that is generated from the recipe, with the script scheduled in it.
    pub fn into_world(self) -> Result<World, InputError> {
        let mut world = match self.loaded_world {
            Some(world) => world,
            None => generate_world(&self.recipe)?,
        };
        world.set_script_listener(|outcome| disk::write_stderr(&format!("script: {outcome}\n")));
        if let Some(ScriptFile { path, text }) = &self.script {
            world.schedule(text).map_err(prefix_with_path(path))?;
        }
        Ok(world)
    }
}

/// Generates a world, with a warning first if its crowd will be slow to place.
fn generate_world(recipe: &Recipe) -> Result<World, InputError> {
    if let Some(people) = recipe.fixed_people_count
        && people > LARGE_CROWD
    {
        disk::write_stderr(&format!("Placing {people} people takes a while.\n"));
    }
    World::new(recipe)
}

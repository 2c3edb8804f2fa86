//! The flags that choose a city and a moment, and the recipe that they add up to.

use super::link::Link;
use crate::app::platform::reading::read_recipe;
use crate::recipe::{InputError, Recipe, excerpt};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
#[command(next_help_heading = "City and moment")]
pub struct CityOptions {
    /// Any text of up to 1,000 characters
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Land area as a multiple of the default, from 0.05 to 25
    #[arg(long, global = true, value_name = "F", allow_hyphen_values = true)]
    scale: Option<String>,
    /// A recipe file, as `isolario config` writes
    #[arg(long, global = true, value_name = "FILE.toml")]
    pub config: Option<PathBuf>,
    /// Reopen what "Copy link" gave; other flags win over it
    #[arg(long, global = true, value_name = "TEXT", value_parser = Link::parse)]
    pub link: Option<Link>,
    /// Open a save or a ride, in place of making a city
    #[arg(long, global = true, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Follow a script of interventions, one to a line, such as "30 close bridge"
    #[arg(long, global = true, value_name = "FILE")]
    pub commands: Option<PathBuf>,
    /// Set one key of the recipe; repeatable, and wins over the file
    #[arg(long, global = true, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Hold this many vehicles in traffic, instead of following the hour
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    cars: Option<String>,
    /// Hold this many people outdoors, instead of following the hour
    #[arg(long, global = true, value_name = "N", allow_hyphen_values = true)]
    people: Option<String>,
    /// The starting day
    #[arg(long, global = true, value_name = "YYYY-MM-DD")]
    date: Option<String>,
    /// The starting time, in mean solar time at the site
    #[arg(long, global = true, value_name = "HH:MM")]
    time: Option<String>,
    /// The starting weather
    #[arg(long, global = true, value_name = "clear|overcast|fog|rain|snow")]
    weather: Option<String>,
    /// Worker threads; results do not depend on it
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    pub threads: Option<u16>,
}

impl CityOptions {
    /// The recipe that the flags ask for. Each of these wins over those before it: the defaults,
    /// the file, the link, `--set`, and the named flags.
    pub fn recipe(&self) -> Result<Recipe, InputError> {
        self.check_no_set_flag_is_lost()?;
        let mut recipe = match &self.config {
            Some(path) => read_recipe(path)?,
            None => Recipe::default(),
        };
        if let Some(link) = &self.link {
            for (key, value) in &link.recipe_entries {
                recipe.set(key, value)?;
            }
        }
        self.apply_flags(recipe)
    }

    /// Refuses `--set` on both sides of a command. clap keeps only the later side's values, so the
    /// only way to notice is to count the flag among the process's own arguments.
    fn check_no_set_flag_is_lost(&self) -> Result<(), InputError> {
        let is_set_flag = |word: &str| word == "--set" || word.starts_with("--set=");
        let typed_count = std::env::args_os()
            .filter(|word| word.to_str().is_some_and(is_set_flag))
            .count();
        // A seed may be any text, even one that looks like the flag.
        let seed_looks_like_flag = self.seed.as_deref().is_some_and(is_set_flag);
        if typed_count > self.set.len() + usize::from(seed_looks_like_flag) {
            return Err(InputError(
                "--set stands both before and after the command; put them all on one side".into(),
            ));
        }
        Ok(())
    }

    /// A save's recipe with the date, time and weather that the flags ask for. A flag that would
    /// change the city itself is refused.
    pub fn apply_to_saved_recipe(&self, saved: Recipe) -> Result<Recipe, InputError> {
        let city_flags = [
            ("--seed", self.seed.is_some()),
            ("--scale", self.scale.is_some()),
            ("--config", self.config.is_some()),
            ("--link", self.link.is_some()),
            ("--set", !self.set.is_empty()),
            ("--cars", self.cars.is_some()),
            ("--people", self.people.is_some()),
        ];
        for (flag, is_given) in city_flags {
            if is_given {
                return Err(InputError(format!(
                    "{flag} cannot go with --load, since a save holds its own city"
                )));
            }
        }
        self.apply_flags(saved)
    }

    /// Changes a recipe by each `--set`, and then by the named flags.
    fn apply_flags(&self, mut recipe: Recipe) -> Result<Recipe, InputError> {
        for setting in &self.set {
            let Some((key, value)) = setting.split_once('=') else {
                return Err(InputError(format!(
                    "--set is \"{}\", but must be KEY=VALUE",
                    excerpt(setting)
                )));
            };
            recipe.set(key, value)?;
        }
        let named_flags = [
            ("seed", &self.seed),
            ("scale", &self.scale),
            ("cars", &self.cars),
            ("people", &self.people),
            ("date", &self.date),
            ("time", &self.time),
            ("weather", &self.weather),
        ];
        for (key, value) in named_flags {
            if let Some(value) = value {
                recipe.set(key, value)?;
            }
        }
        Ok(recipe)
    }
}

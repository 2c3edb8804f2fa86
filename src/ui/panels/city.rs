//! The seed and the recipe's dials with a thumbnail of what they give, and the living city's figures.

use crate::base::math::KMH_PER_MPS;
use crate::base::random::hashed_pick;
use crate::recipe::{Key, MAX_SEED_CHARACTERS, Recipe};
use crate::ui::common::style::{BAD, FAINT, RULE};
use crate::ui::common::widgets::{dial, fact, progress, remark, section, text_field};
use crate::ui::map::chart_view;
use crate::ui::{Request, Status};
use crate::world::World;
use egui::{Image, Sense, TextEdit, TextureHandle, Ui, vec2};

pub const THUMBNAIL: glam::Vec2 = glam::Vec2::new(140.0, 170.0);
/// Each with its key, its unit and its decimals.
const DIALS: [(&str, &str, &str, usize); 9] = [
    ("Land area", "scale", "×", 2),
    ("Water", "land.water", "×", 2),
    ("Hills", "land.hills", "×", 2),
    ("Trees", "land.trees", "×", 2),
    ("Towers", "heights.midtown_h0_m", " m", 0),
    ("Their spread", "heights.lambda_m", " m", 0),
    ("Avenues every", "grid.avenue_pitch_m", " m", 0),
    ("Streets every", "grid.street_pitch_m", " m", 0),
    ("Latitude", "site.latitude_deg", "°", 1),
];
const ONSETS: [&str; 12] = ["b", "c", "d", "f", "l", "m", "n", "p", "r", "s", "t", "v"];
const RIMES: [&str; 10] = ["a", "e", "i", "o", "u", "ar", "el", "in", "or", "es"];

pub struct CityPanel {
    /// As it is being typed.
    seed: String,
    draft: Recipe,
    pub thumbnail: Option<(Recipe, TextureHandle)>,
}

impl CityPanel {
    pub fn new(world: &World) -> Self {
        Self {
            seed: world.city().recipe().seed().into(),
            draft: world.city().recipe().clone(),
            thumbnail: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        status: &Status,
        frame_s: f64,
        requests: &mut Vec<Request>,
    ) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - THUMBNAIL.x - 10.0);
                self.seed_box(ui, status, requests);
            });
            self.preview(ui, status, requests);
        });
        section(ui, "Recipe");
        for (label, name, unit, decimals) in DIALS {
            let key = Key::named(name);
            dial(
                ui,
                label,
                (key.field)(&mut self.draft.parameters),
                key.min..=key.max,
                |value| format!("{value:.decimals$}{unit}"),
            );
        }
        statistics(ui, status.world, frame_s);
    }

    fn seed_box(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        section(ui, "Seed");
        let mut builds = text_field(
            ui,
            TextEdit::singleline(&mut self.seed).char_limit(MAX_SEED_CHARACTERS),
        );
        let mut copies = false;
        ui.horizontal_wrapped(|ui| {
            builds |= ui.selectable_label(true, "Build").clicked();
            if ui.button("Another").clicked() {
                self.seed = made_up_word((ui.input(|input| input.time) * 1e3) as u32);
            }
            copies = ui.button("Copy link").clicked();
        });
        let seeded = self.draft.set("seed", &self.seed);
        requests.extend((copies && seeded.is_ok()).then(|| self.link_request(status.world)));
        match (seeded, status.building) {
            (Err(refusal), _) => _ = ui.colored_label(BAD, refusal.to_string()),
            (Ok(()), Some(fraction)) => {
                progress(ui, fraction);
                remark(
                    ui,
                    "Building. This city lives on until the new one is ready.",
                );
            }
            (Ok(()), None) => {
                remark(
                    ui,
                    "Any word is a city, and the same word is always the same one.",
                );
                requests.extend(builds.then(|| Request::Build(self.draft.clone())));
            }
        }
    }

    /// The link is to the city that the panel shows, whether or not that has been built.
    fn link_request(&self, world: &World) -> Request {
        if self.draft == *world.city().recipe() {
            return Request::CopyLink;
        }
        let mut recipe = self.draft.clone();
        recipe.start = world.simulation().moment();
        Request::CopyLinkTo(recipe)
    }

    /// The last thumbnail is dimmed until the one for the dials arrives.
    fn preview(&mut self, ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
        if let Some((recipe, picture)) = status
            .thumbnail
            .filter(|new| self.thumbnail.as_ref().is_none_or(|old| old.0 != new.0))
        {
            self.thumbnail = Some((recipe.clone(), chart_view::texture(ui.ctx(), picture)));
        }
        let (rect, _) = ui.allocate_exact_size(vec2(THUMBNAIL.x, THUMBNAIL.y), Sense::hover());
        let is_fresh = self
            .thumbnail
            .as_ref()
            .is_some_and(|own| own.0 == self.draft);
        ui.painter().rect_filled(rect, 6, RULE);
        if let Some((_, texture)) = &self.thumbnail {
            let tint = if is_fresh {
                egui::Color32::WHITE
            } else {
                FAINT
            };
            Image::new(texture)
                .corner_radius(6)
                .tint(tint)
                .paint_at(ui, rect);
        }
        requests.extend((!is_fresh).then(|| Request::Thumbnail(self.draft.clone())));
    }
}

fn made_up_word(rng: u32) -> String {
    (0..3)
        .flat_map(|syllable| {
            [
                hashed_pick(rng, syllable, &ONSETS),
                hashed_pick(rng, 3 + syllable, &RIMES),
            ]
        })
        .collect()
}

fn statistics(ui: &mut Ui, world: &World, frame_s: f64) {
    let city = world.city();
    let vehicles = world.vehicle_count();
    let mean_kmh = world
        .simulation()
        .traffic
        .vehicles()
        .map(|vehicle| KMH_PER_MPS * vehicle.speed)
        .sum::<f32>()
        / vehicles.max(1) as f32;
    section(ui, "Now");
    ui.spacing_mut().item_spacing.y = 2.0;
    fact(
        ui,
        "Buildings",
        format!(
            "{} in {} districts",
            city.building_count(),
            city.districts.len()
        ),
    );
    fact(
        ui,
        "Vehicles",
        format!("{vehicles} at a mean of {mean_kmh:.0} km/h"),
    );
    fact(ui, "People", format!("{} outdoors", world.people_count()));
    fact(ui, "Frame", format!("{:.1} ms", frame_s * 1000.0));
}

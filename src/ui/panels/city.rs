//! The seed and the recipe's sliders, with a thumbnail of what they give, and the living city's
//! statistics.

use crate::base::math::KMH_PER_MPS;
use crate::base::random::hashed_pick;
use crate::recipe::{
    MAX_RELIEF_M, MAX_SEED_CHARACTERS, ParameterKey, Pattern, Recipe, TrafficSide,
};
use crate::ui::common::style::{BAD, DARK_GREY, FAINT};
use crate::ui::common::widgets::{
    note_label, progress_bar, section_heading, slider_row, text_field, value_row,
};
use crate::ui::map::chart_view::upload_texture;
use crate::ui::{ExplorerStatus, RecipePreview, Request};
use crate::world::World;
use egui::{Color32, Image, Sense, TextEdit, TextureHandle, Ui, vec2};

pub const THUMBNAIL_SIZE_PT: glam::Vec2 = glam::Vec2::new(140.0, 170.0);

struct RecipeSlider {
    label: &'static str,
    /// The name of the recipe's parameter that it sets.
    key: &'static str,
    format_value: fn(f32) -> String,
}

const SLIDERS: [RecipeSlider; 9] = [
    RecipeSlider {
        label: "Land area",
        key: "scale",
        format_value: factor_text,
    },
    RecipeSlider {
        label: "Water",
        key: "land.water",
        format_value: factor_text,
    },
    RecipeSlider {
        label: "Hills",
        key: "land.hills",
        format_value: factor_text,
    },
    RecipeSlider {
        label: "Trees",
        key: "land.trees",
        format_value: factor_text,
    },
    RecipeSlider {
        label: "Towers",
        key: "heights.midtown_h0_m",
        format_value: metres_text,
    },
    RecipeSlider {
        label: "Their spread",
        key: "heights.lambda_m",
        format_value: metres_text,
    },
    RecipeSlider {
        label: "Avenues every",
        key: "grid.avenue_pitch_m",
        format_value: metres_text,
    },
    RecipeSlider {
        label: "Streets every",
        key: "grid.street_pitch_m",
        format_value: metres_text,
    },
    RecipeSlider {
        label: "Latitude",
        key: "site.latitude_deg",
        format_value: degrees_text,
    },
];

fn factor_text(factor: f32) -> String {
    format!("{factor:.2}×")
}

fn metres_text(metres: f32) -> String {
    format!("{metres:.0} m")
}

fn degrees_text(degrees: f32) -> String {
    format!("{degrees:.1}°")
}

pub struct CityPanel {
    /// The seed as it is being typed, which may not be valid.
    seed_text: String,
    /// The recipe as the user has edited it. It may not have been built.
    recipe: Recipe,
    thumbnail: Option<Thumbnail>,
}

/// A small chart of what a recipe builds.
struct Thumbnail {
    recipe: Recipe,
    texture: TextureHandle,
}

impl CityPanel {
    pub fn new(world: &World) -> Self {
        let recipe = world.city().recipe();
        Self {
            seed_text: recipe.seed().into(),
            recipe: recipe.clone(),
            thumbnail: None,
        }
    }

    pub fn drop_thumbnail(&mut self) {
        self.thumbnail = None;
    }

    /// Shows the seed beside the thumbnail, then the sliders, then the statistics.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        mean_frame_s: f64,
        requests: &mut Vec<Request>,
    ) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - THUMBNAIL_SIZE_PT.x - 10.0);
                self.show_seed_section(ui, status, requests);
            });
            self.upload_new_thumbnail(ui, status);
            self.show_thumbnail(ui, requests);
        });
        self.show_recipe_sliders(ui);
        show_statistics(ui, status.world, mean_frame_s);
    }

    /// The seed's field and buttons. Under them is why the seed is refused, or how far a new city
    /// has come, or else a note.
    fn show_seed_section(
        &mut self,
        ui: &mut Ui,
        status: &ExplorerStatus,
        requests: &mut Vec<Request>,
    ) {
        section_heading(ui, "Seed");
        let field = TextEdit::singleline(&mut self.seed_text).char_limit(MAX_SEED_CHARACTERS);
        let mut wants_build = text_field(ui, field);
        let mut wants_link = false;
        ui.horizontal_wrapped(|ui| {
            wants_build |= ui.selectable_label(true, "Build").clicked();
            if ui.button("Another").clicked() {
                let now_ms = (ui.input(|input| input.time) * 1e3) as u32;
                self.seed_text = made_up_word(now_ms);
            }
            wants_link = ui.button("Copy link").clicked();
        });

        if let Err(refusal) = self.recipe.set("seed", &self.seed_text) {
            ui.colored_label(BAD, refusal.to_string());
            return;
        }
        if wants_link {
            requests.push(self.link_request(status.world));
        }
        if let Some(fraction) = status.build_progress {
            progress_bar(ui, fraction);
            note_label(
                ui,
                "Building. This city lives on until the new one is ready.",
            );
        } else {
            note_label(
                ui,
                "Any word is a city, and the same word is always the same one.",
            );
            if wants_build {
                requests.push(Request::Build(self.recipe.clone()));
            }
        }
    }

    /// The request for a link to the city that the panel shows, whether or not that has been built.
    fn link_request(&self, world: &World) -> Request {
        if self.recipe == *world.city().recipe() {
            return Request::CopyLink;
        }
        let mut recipe = self.recipe.clone();
        recipe.start = world.simulation().moment();
        Request::CopyLinkTo(recipe)
    }

    fn has_thumbnail_of(&self, recipe: &Recipe) -> bool {
        self.thumbnail
            .as_ref()
            .is_some_and(|thumbnail| thumbnail.recipe == *recipe)
    }

    /// Makes a texture of the explorer's latest thumbnail, unless the panel already has it.
    fn upload_new_thumbnail(&mut self, ui: &Ui, status: &ExplorerStatus) {
        if let Some(RecipePreview { recipe, picture }) = status.thumbnail
            && !self.has_thumbnail_of(recipe)
        {
            self.thumbnail = Some(Thumbnail {
                recipe: recipe.clone(),
                texture: upload_texture(ui.ctx(), picture),
            });
        }
    }

    /// Shows the last thumbnail. If the recipe has changed since, it is dimmed and a new one is
    /// asked for.
    fn show_thumbnail(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        const CORNER_RADIUS_PT: u8 = 6;
        let is_up_to_date = self.has_thumbnail_of(&self.recipe);
        let (rect, _) = ui.allocate_exact_size(
            vec2(THUMBNAIL_SIZE_PT.x, THUMBNAIL_SIZE_PT.y),
            Sense::hover(),
        );
        ui.painter().rect_filled(rect, CORNER_RADIUS_PT, DARK_GREY);
        if let Some(thumbnail) = &self.thumbnail {
            let tint = if is_up_to_date { Color32::WHITE } else { FAINT };
            let image = Image::new(&thumbnail.texture)
                .corner_radius(CORNER_RADIUS_PT)
                .tint(tint);
            image.paint_at(ui, rect);
        }
        if !is_up_to_date {
            requests.push(Request::Thumbnail(self.recipe.clone()));
        }
    }

    fn show_recipe_sliders(&mut self, ui: &mut Ui) {
        section_heading(ui, "Recipe");
        self.show_choices(ui);
        for slider in SLIDERS {
            let key = ParameterKey::named(slider.key);
            let value = (key.field_mut)(&mut self.recipe.parameters);
            slider_row(
                ui,
                slider.label,
                value,
                key.min..=key.max,
                slider.format_value,
            );
        }
    }

    /// The pattern of the streets, the side that traffic keeps to, and the hills under the streets.
    fn show_choices(&mut self, ui: &mut Ui) {
        let choices = &mut self.recipe.choices;
        ui.horizontal_wrapped(|ui| {
            for (pattern, label) in [(Pattern::Grid, "Grid"), (Pattern::Organic, "Old town")] {
                ui.selectable_value(&mut choices.pattern, pattern, label);
            }
            let keeps_left = choices.traffic_side() == TrafficSide::Left;
            if ui.selectable_label(keeps_left, "Keep left").clicked() {
                choices.side = (!keeps_left).then_some(TrafficSide::Left);
            }
        });
        let shown_m = self.recipe.relief_m();
        let mut relief_m = shown_m;
        slider_row(
            ui,
            "Streets climb",
            &mut relief_m,
            0.0..=MAX_RELIEF_M,
            metres_text,
        );
        if relief_m != shown_m {
            self.recipe.choices.relief_m = Some(relief_m.round());
        }
    }
}

/// A pronounceable word of three syllables, which `entropy` picks.
fn made_up_word(entropy: u32) -> String {
    const SYLLABLES: u32 = 3;
    const ONSETS: [&str; 12] = ["b", "c", "d", "f", "l", "m", "n", "p", "r", "s", "t", "v"];
    const RIMES: [&str; 10] = ["a", "e", "i", "o", "u", "ar", "el", "in", "or", "es"];
    let mut word = String::new();
    for syllable in 0..SYLLABLES {
        word += hashed_pick(entropy, syllable, &ONSETS);
        word += hashed_pick(entropy, SYLLABLES + syllable, &RIMES);
    }
    word
}

/// How many buildings, vehicles and people there are, and how long a frame takes.
fn show_statistics(ui: &mut Ui, world: &World, mean_frame_s: f64) {
    let buildings = world.city().building_count();
    let districts = world.city().districts.len();
    let vehicles = world.vehicle_count();
    let speeds_kmh = world
        .simulation()
        .traffic
        .vehicles()
        .map(|vehicle| KMH_PER_MPS * vehicle.speed_mps);
    let mean_kmh = speeds_kmh.sum::<f32>() / vehicles.max(1) as f32;

    section_heading(ui, "Now");
    ui.spacing_mut().item_spacing.y = 2.0;
    value_row(
        ui,
        "Buildings",
        format!("{buildings} in {districts} districts"),
    );
    value_row(
        ui,
        "Vehicles",
        format!("{vehicles} at a mean of {mean_kmh:.0} km/h"),
    );
    value_row(ui, "People", format!("{} outdoors", world.people_count()));
    value_row(ui, "Frame", format!("{:.1} ms", mean_frame_s * 1000.0));
}

//! The choice of a land, its dials and a difficulty, or of taking the present city over.

use crate::base::text::capitalised;
use crate::recipe::{Choices, DIFFICULTIES, Difficulty, LandShape, Pattern, Recipe};
use crate::ui::common::style::{ACCENT, DARK_GREY, FAINT, TEXT};
use crate::ui::common::widgets::{edit_option, labelled_row, note_label, progress_bar, slider_row};
use crate::ui::map::chart_view::upload_texture;
use crate::ui::requests::{MayorRequest, Request};
use crate::ui::status::{ExplorerStatus, RecipePreview};
use egui::{
    Align2, FontId, Image, Rect, Sense, Stroke, StrokeKind, TextureHandle, Ui, Vec2, pos2, vec2,
};

const LANDS: [(LandShape, &str); 6] = [
    (LandShape::River, "River"),
    (LandShape::Coast, "Coast"),
    (LandShape::Lake, "Lake"),
    (LandShape::Archipelago, "Archipelago"),
    (LandShape::Island, "Island"),
    (LandShape::Plain, "Plain"),
];
const COLUMNS: usize = 3;
/// How far the ground rises with the hills' dial at 1.
const RELIEF_PER_HILLS_M: f32 = 40.0;
const SIZES: [(f32, &str); 3] = [(1.0, "Small"), (2.5, "Middling"), (6.0, "Large")];

pub struct NewGamePage {
    shape: LandShape,
    difficulty: Difficulty,
    scale: f32,
    water: f32,
    hills: f32,
    trees: f32,
    /// How many times other lands have been asked for.
    draw_count: u32,
    /// In the order of [`LANDS`], each with the recipe that it shows.
    thumbnails: [Option<(Recipe, TextureHandle)>; 6],
}

impl Default for NewGamePage {
    fn default() -> Self {
        Self {
            shape: LandShape::River,
            difficulty: Difficulty::Easy,
            scale: 1.0,
            water: 1.0,
            hills: 0.5,
            trees: 1.0,
            draw_count: 0,
            thumbnails: Default::default(),
        }
    }
}

impl NewGamePage {
    pub fn drop_thumbnails(&mut self) {
        self.thumbnails = Default::default();
    }

    /// The recipe of one of the lands. Its seed follows from the present city's.
    fn recipe(&self, shape: LandShape, status: &ExplorerStatus) -> Recipe {
        let present = status.world.city().recipe();
        let mut recipe = Recipe::default();
        let seed = match self.draw_count {
            0 => present.seed().into(),
            count => format!("{} {}", present.seed(), count + 1),
        };
        // Only a seed at the very limit of its length has no room for a number.
        _ = recipe.set("seed", &seed);
        recipe.choices = Choices {
            pattern: Pattern::Blank,
            shape: Some(shape),
            relief_m: Some((RELIEF_PER_HILLS_M * self.hills).round()),
            side: present.choices.side,
            ..Choices::default()
        };
        let parameters = &mut recipe.parameters;
        parameters.rotation_deg = 0.0;
        parameters.scale = self.scale;
        parameters.water = self.water;
        parameters.trees = self.trees;
        recipe
    }

    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        // The buttons come first, so that no screen is too low to show them.
        match status.build_progress {
            Some(fraction) => progress_bar(ui, fraction),
            None => self.show_buttons(ui, status, requests),
        }
        let difficulties = DIFFICULTIES.map(|(name, difficulty)| (difficulty, capitalised(name)));
        labelled_row(ui, "Difficulty", |ui| {
            edit_option(ui, &mut self.difficulty, difficulties)
        });
        self.show_lands(ui, status, requests);
        for (label, value) in [
            ("Water", &mut self.water),
            ("Hills", &mut self.hills),
            ("Trees", &mut self.trees),
        ] {
            slider_row(ui, label, value, 0.0..=2.0, |factor| {
                format!("{factor:.1}×")
            });
        }
        labelled_row(ui, "Size", |ui| edit_option(ui, &mut self.scale, SIZES));
        self.draw_count += u32::from(ui.button("Other lands").clicked());
    }

    fn show_buttons(&self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let can_take_over = status.world.game().is_none();
        ui.horizontal_wrapped(|ui| {
            if ui.selectable_label(true, "Start").clicked() {
                let mut recipe = self.recipe(self.shape, status);
                recipe.choices.difficulty = self.difficulty;
                requests.push(Request::Mayor(MayorRequest::NewGame(recipe)));
            }
            if can_take_over && ui.button("Become mayor of this city").clicked() {
                requests.push(Request::Mayor(MayorRequest::TakeOver(self.difficulty)));
            }
        });
        if can_take_over {
            note_label(
                ui,
                "Start on the empty land below, or take this city over as it stands.",
            );
        }
    }

    /// Shows the lands' thumbnails, and asks for the next that is out of date.
    fn show_lands(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        let recipes = LANDS.map(|(shape, _)| self.recipe(shape, status));
        let is_current = |thumbnails: &[Option<(Recipe, TextureHandle)>], land: usize| {
            thumbnails[land]
                .as_ref()
                .is_some_and(|(shown, _)| *shown == recipes[land])
        };
        if let Some(RecipePreview { recipe, picture }) = status.thumbnail
            && let Some(land) = recipes.iter().position(|wanted| wanted == recipe)
            && !is_current(&self.thumbnails, land)
        {
            self.thumbnails[land] = Some((recipe.clone(), upload_texture(ui.ctx(), picture)));
        }
        let stale = (0..LANDS.len()).filter(|&land| !is_current(&self.thumbnails, land));
        if let Some(land) = stale.min_by_key(|&land| LANDS[land].0 != self.shape) {
            requests.push(Request::Thumbnail(recipes[land].clone()));
        }
        let side_pt = (ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / COLUMNS as f32;
        for first in (0..LANDS.len()).step_by(COLUMNS) {
            ui.horizontal(|ui| {
                for land in first..first + COLUMNS {
                    self.show_land(
                        ui,
                        land,
                        side_pt.floor(),
                        is_current(&self.thumbnails, land),
                    );
                }
            });
        }
    }

    fn show_land(&mut self, ui: &mut Ui, land: usize, side_pt: f32, is_current: bool) {
        const CORNER_RADIUS_PT: u8 = 6;
        const CAPTION_PT: f32 = 20.0;
        let (shape, name) = LANDS[land];
        let (whole, response) =
            ui.allocate_exact_size(vec2(side_pt, side_pt + CAPTION_PT), Sense::click());
        let square = Rect::from_min_size(whole.min, Vec2::splat(side_pt));
        ui.painter()
            .rect_filled(square, CORNER_RADIUS_PT, DARK_GREY);
        if let Some((_, texture)) = &self.thumbnails[land] {
            let middle = Rect::from_center_size(pos2(0.5, 0.5), vec2(1.0, texture.aspect_ratio()));
            let tint = if is_current {
                egui::Color32::WHITE
            } else {
                FAINT
            };
            Image::new(texture)
                .uv(middle)
                .corner_radius(CORNER_RADIUS_PT)
                .tint(tint)
                .paint_at(ui, square);
        }
        if response.clicked() {
            self.shape = shape;
        }
        let is_chosen = self.shape == shape;
        if is_chosen {
            ui.painter().rect_stroke(
                square,
                CORNER_RADIUS_PT,
                Stroke::new(3.0_f32, ACCENT),
                StrokeKind::Inside,
            );
        }
        let color = if is_chosen { ACCENT } else { TEXT };
        ui.painter().text(
            whole.center_bottom(),
            Align2::CENTER_BOTTOM,
            name,
            FontId::proportional(14.0),
            color,
        );
    }
}

//! Build mode's cards and its marks over the city, and the panel in which a game starts.

pub mod adviser;
mod budget;
mod history;
pub mod marks;
mod new_game;
pub mod toolbox;

use super::requests::Request;
use super::status::ExplorerStatus;
use crate::city::Zone;
use egui::{Color32, Ui};

/// What the builder's panel shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum BuilderPage {
    #[default]
    NewGame,
    Budget,
    History,
}

#[derive(Default)]
pub struct BuilderPanel {
    pub page: BuilderPage,
    pub new_game: new_game::NewGamePage,
    budget: budget::BudgetPage,
}

impl BuilderPage {
    pub fn title(self) -> &'static str {
        match self {
            Self::NewGame => "New game",
            Self::Budget => "Budget",
            Self::History => "History",
        }
    }
}

impl BuilderPanel {
    pub fn show(&mut self, ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
        match (self.page, status.world.game()) {
            (BuilderPage::Budget, Some(game)) => self.budget.show(ui, game, requests),
            (BuilderPage::History, Some(game)) => history::show(ui, game),
            _ => self.new_game.show(ui, status, requests),
        }
    }
}

fn zone_color(zone: Zone) -> Color32 {
    match zone {
        Zone::Homes => Color32::from_rgb(240, 204, 110),
        Zone::Shops => Color32::from_rgb(70, 146, 255),
        Zone::Industry => Color32::from_rgb(206, 108, 255),
    }
}

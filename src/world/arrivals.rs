//! The commands that put the player somewhere, and what a script does with the player.

use super::commands::Entry;
use super::{Command, World};
use crate::city::{City, Destination, Place, Pose};
use crate::player::{Arrival, Controls, Player, Travel};
use glam::Vec3;

/// A helicopter looks down on a place on the ground at this pitch, in radians, and from this far.
const HOVERING_PITCH: f32 = -0.3;
const HOVERING_M: f32 = 100.0;

impl Command {
    /// Takes the player to see a place.
    pub fn visit(city: &City, place: &Place, travel: Travel) -> Self {
        let Destination { view, target } = match travel {
            Travel::Walk | Travel::Cycle => Destination::on_foot(city, place),
            Travel::Drive => Destination::by_car(city, place),
            Travel::Fly => Destination::from_the_air(city, place, HOVERING_PITCH, HOVERING_M),
        };
        Self::Visit {
            travel,
            view,
            target,
        }
    }

    /// How the player travels afterwards, if it puts them somewhere.
    pub(super) fn travel(&self) -> Option<Travel> {
        match *self {
            Self::Enter { travel, .. } | Self::Visit { travel, .. } | Self::Put { travel, .. } => {
                Some(travel)
            }
            Self::Tour { .. } => Some(Travel::Fly),
            _ => None,
        }
    }
}

impl World {
    pub(super) fn enter(&mut self, travel: Travel, near: Pose) {
        let player = match &self.player {
            Some(player) => player.change(&self.city, &self.simulation, travel, near),
            None => Player::arriving(
                &self.city,
                Arrival::near(&self.city, &self.simulation, travel, near),
            ),
        };
        self.admit_facing_ahead(player);
    }

    pub(super) fn visit(&mut self, travel: Travel, destination: Destination) {
        let arrival = Arrival::at(&self.city, &self.simulation, travel, destination);
        self.admit(Player::arriving(&self.city, arrival), arrival.eye());
    }

    pub(super) fn put(&mut self, travel: Travel, eye: Pose, heading: f32) {
        let Some(player) = Player::exactly(&self.city, travel, eye.position, heading) else {
            return self.enter(travel, eye);
        };
        // The streets were filled without the player, so vehicles may be where they or their camera are.
        for room in [player.presence(), player.boom_presence(eye)] {
            self.simulation.traffic.make_room(&self.city, &room);
        }
        self.admit(player, eye);
    }

    pub(super) fn join_tour(&mut self, near: Vec3) {
        self.admit_facing_ahead(Player::on_tour(&self.city, near));
    }

    pub(super) fn recover(&mut self) {
        if let Some(player) = &self.player {
            self.admit_facing_ahead(player.recovered(&self.city, &self.simulation));
        }
    }

    fn admit_facing_ahead(&mut self, player: Player) {
        let avatar = player.avatar(0.0);
        let view = Pose {
            position: avatar.eye(),
            yaw: avatar.yaw(),
            pitch: avatar.travel.boom().resting_pitch,
        };
        self.admit(player, view);
    }

    fn admit(&mut self, player: Player, view: Pose) {
        // In a jam there is no gap to be found.
        if player.avatar(0.0).travel == Travel::Drive {
            self.simulation
                .traffic
                .make_room(&self.city, &player.presence());
        }
        // Controls that are held keep their heading.
        if self.controls.is_idle() {
            self.controls.yaw = Controls::quantise_yaw(view.yaw);
        }
        self.gaze.pitch_mrad = (1000.0 * view.pitch).round() as i16;
        self.player = Some(player);
    }

    /// A script's commands for this step and later ones.
    fn script_from_now(&self) -> impl Iterator<Item = &Command> {
        let entries = self
            .log
            .entries
            .iter()
            .filter(|entry| entry.is_scripted() && entry.step >= self.steps);
        entries.map(|entry| &entry.command)
    }

    /// How the player first travels, if a script puts them somewhere at this step or later.
    pub(crate) fn scripted_travel(&self) -> Option<Travel> {
        self.script_from_now().find_map(Command::travel)
    }

    /// Whether a script steers at this step or later.
    pub(crate) fn has_scripted_steering(&self) -> bool {
        self.script_from_now()
            .any(|command| matches!(command, Command::Steer(_)))
    }

    /// Whether a script has placed or steered the player since anyone else last steered.
    pub(crate) fn is_led_by_script(&self) -> bool {
        let leads = |entry: &&Entry| {
            matches!(entry.command, Command::Steer(_) | Command::Look(_))
                || entry.is_scripted() && entry.command.travel().is_some()
        };
        self.player.is_some()
            && self.log.entries[..self.log.played]
                .iter()
                .rfind(leads)
                .is_some_and(|entry| entry.is_scripted())
    }
}

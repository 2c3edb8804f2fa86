//! A finished picture: its colours, what each pixel shows, and the markup over it.

use super::banks::Bank;
use super::edges::NEIGHBOURS;
use super::grid::{ArtGrid, Dot};
use super::ink::{Ink, Ramp};
use super::space::{ArtViewport, point_at};
use crate::base::id::{Thing, ThingId};
use crate::camera::Camera;
use crate::chart::Tints;
use crate::mesh::instances::Instance;
use crate::render::{Hit, Markup};
use glam::IVec2;

pub struct PixelPicture {
    pub viewport: ArtViewport,
    pub(super) camera: Camera,
    pub(super) bank: Bank,
    pub(super) dots: ArtGrid<Dot>,
    /// The vehicles and people in and around it.
    pub(super) movers: Vec<Instance>,
}

impl PixelPicture {
    /// Returns the colour of each art pixel, in rows from the top.
    pub fn art_colors(&self) -> Vec<[u8; 4]> {
        let colors = self.bank.colors();
        let dots = self.dots.values.iter();
        dots.map(|dot| colors[dot.ink.place_in_bank()]).collect()
    }

    /// Returns what is drawn at a pixel of the picture.
    pub fn hit_at(&self, pixel: IVec2) -> Hit {
        let art_pixel = self.viewport.art_pixel(pixel);
        let Some(dot) = self.dots.get(art_pixel) else {
            return Hit::default();
        };
        let thing = match dot.thing.decode() {
            Thing::Unnamed(_) => ThingId::NOTHING,
            _ => dot.thing,
        };
        let point = self.viewport.space.to_grid(point_at(art_pixel, dot.height));
        let pose = self.camera.pose;
        Hit {
            thing,
            drawn_as: thing,
            point: Some(point),
            class: dot.class,
            depth_m: (point - pose.position).dot(pose.forward()),
        }
    }

    /// Recolours what an overlay tints, and the rims of what is hovered and selected.
    pub fn add_markup(&mut self, markup: &Markup) {
        if let Some(tints) = markup.tints {
            self.add_tints(tints);
        }
        if let Some(hovered) = markup.hovered {
            self.add_rim(hovered.subject.id, Ink::COOL_LIGHT);
        }
        if let Some(selected) = markup.selected {
            self.add_rim(selected.id, Ink::BRIGHT_LIGHT);
        }
    }

    fn add_tints(&mut self, tints: &Tints) {
        for run in self.dots.values.chunk_by_mut(|a, b| a.thing == b.thing) {
            let tint = match run[0].thing.decode() {
                Thing::Building(index) => tints.buildings.get(index),
                Thing::Road(index) => tints.roads.get(index),
                _ => None,
            };
            if let Some(&[red, green, blue, alpha]) = tint
                && alpha > 0
            {
                let ramp = Ramp::for_color([red, green, blue]);
                for dot in run {
                    dot.ink = ramp.at(dot.ink.tone());
                }
            }
        }
    }

    fn add_rim(&mut self, thing: ThingId, ink: Ink) {
        let dots = &self.dots;
        let is_other = |pixel: IVec2| dots.get(pixel).is_some_and(|dot| dot.thing != thing);
        let own = dots
            .rect
            .pixels()
            .zip(&dots.values)
            .filter(|(_, dot)| dot.thing == thing);
        // The rim lies on both sides of the edge, but a person is too slim to give up any pixels.
        let is_person = thing.decode() == Thing::Person;
        let mut rim = Vec::new();
        for (pixel, _) in own {
            let outside = NEIGHBOURS
                .map(|step| pixel + step)
                .into_iter()
                .filter(|&near| is_other(near));
            rim.extend(outside.flat_map(|near| [near, if is_person { near } else { pixel }]));
        }
        for pixel in rim {
            self.dots[pixel].ink = ink;
        }
    }
}

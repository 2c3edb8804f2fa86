//! A small map of the wards, turned as the chart is.

use crate::base::polygon::Rect as MapRect;
use crate::city::City;
use egui::{Color32, Mesh, Pos2, Rect, Sense, Ui, vec2};
use glam::{IVec2, Vec2};

/// The cells along the map's longer side.
const CELLS: f32 = 110.0;
/// A cell belongs to the ward of a building within this distance, which bridges the streets.
const REACH_M: f32 = 16.0;
const MAX_HEIGHT_PT: f32 = 170.0;
const BORDER: Color32 = Color32::from_rgb(28, 32, 40);

pub struct WardMap {
    size: IVec2,
    /// Row by row from the top: the ward of each cell that is built on.
    cells: Vec<Option<u16>>,
}

impl WardMap {
    pub fn new(city: &City) -> Self {
        let on_map = |point: Vec2| point * Vec2::new(1.0, -1.0);
        let centres = city
            .buildings
            .iter()
            .map(|building| on_map(building.lot.centroid()));
        let area = MapRect::around(centres.chain([Vec2::ZERO])).grown(4.0 * REACH_M);
        let cell_m = area.size().max_element() / CELLS;
        let size = (area.size() / cell_m).ceil().as_ivec2();
        let mut map = Self {
            size,
            cells: vec![None; size.element_product() as usize],
        };
        let cell_of = |point: Vec2| {
            ((point - area.min) / cell_m)
                .as_ivec2()
                .clamp(IVec2::ZERO, size - 1)
        };
        for building in city.buildings.iter() {
            let lot =
                MapRect::around(building.lot.vertices.iter().copied().map(on_map)).grown(REACH_M);
            let (first, last) = (cell_of(lot.min), cell_of(lot.max));
            for row in first.y..=last.y {
                let start = (row * size.x) as usize;
                map.cells[start + first.x as usize..=start + last.x as usize]
                    .fill(Some(building.district_index));
            }
        }
        map
    }

    fn ward_at(&self, cell: IVec2) -> Option<u16> {
        let is_on_map = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_on_map
            .then(|| self.cells[(cell.y * self.size.x + cell.x) as usize])
            .flatten()
    }

    /// A cell's colour: its ward's, or a line's where it meets another ward or bounds the `chosen` one.
    fn color_at(&self, cell: IVec2, colors: &[Color32], chosen: u16) -> Option<Color32> {
        let ward = self.ward_at(cell);
        let beside =
            [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| self.ward_at(cell + step));
        let is_by_chosen = beside.contains(&Some(chosen));
        let is_edge = |other: &Option<u16>| *other != ward;
        let is_border = if ward == Some(chosen) {
            beside.iter().any(is_edge)
        } else {
            ward.is_some()
                && beside[..2]
                    .iter()
                    .any(|other| other.is_some() && is_edge(other))
        };
        if ward != Some(chosen) && is_by_chosen {
            Some(Color32::WHITE)
        } else if is_border {
            Some(BORDER)
        } else {
            Some(colors[usize::from(ward?)])
        }
    }

    /// Draws each ward in its colour. Returns the one that was just clicked.
    pub fn show(&self, ui: &mut Ui, colors: &[Color32], chosen: u16) -> Option<u16> {
        let cells = vec2(self.size.x as f32, self.size.y as f32);
        let cell_pt = (ui.available_width() / cells.x).min(MAX_HEIGHT_PT / cells.y);
        let (frame, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), cell_pt * cells.y), Sense::CLICK);
        let corner = frame.center() - cells * cell_pt / 2.0;
        let mut mesh = Mesh::default();
        for row in 0..self.size.y {
            let row_colors = Vec::from_iter(
                (0..self.size.x)
                    .map(|column| self.color_at(IVec2::new(column, row), colors, chosen)),
            );
            let mut column = 0.0;
            for run in row_colors.chunk_by(PartialEq::eq) {
                if let Some(color) = run[0] {
                    let start = corner + vec2(column, row as f32) * cell_pt;
                    mesh.add_colored_rect(
                        Rect::from_min_size(start, vec2(run.len() as f32, 1.0) * cell_pt),
                        color,
                    );
                }
                column += run.len() as f32;
            }
        }
        ui.painter().add(mesh);
        let clicked: Pos2 = response
            .interact_pointer_pos()
            .filter(|_| response.clicked())?;
        let cell = (clicked - corner) / cell_pt;
        self.ward_at(Vec2::new(cell.x, cell.y).floor().as_ivec2())
    }
}

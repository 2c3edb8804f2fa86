//! A district in true 2:1 isometric, as SVG. Hidden surfaces are cut away, so its layers can be
//! restyled or taken apart.

mod contents;
mod layers;
mod paths;
mod patterns;
mod region;
mod shading;
mod symbols;
mod visibility;
mod visible_regions;

pub(super) use patterns::PatternKind;

use super::scene::ByDetail;
use super::{ExportDetail, ExportScene};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::camera::Camera;
use crate::city::BlockUse;
use crate::mesh::{MeshItem, StandaloneItem};
use crate::recipe::InputError;
use contents::DrawingContents;
use glam::{Vec2, Vec3};
use layers::{
    buildings_layer, empty_document, ground_layer, lamplight_paths, layer, lights_layer,
    road_paint_layer, shade_layer, windows_layer,
};
use shading::FlatShading;
use svg::Document;
use symbols::SymbolLibrary;
use visibility::OrthographicView;
use visible_regions::{FacetProjector, OwnedFacet, VisibleRegions};

/// More buildings than these make a drawing that no editor opens.
const MAX_BUILDINGS: ByDetail<usize> = ByDetail {
    low: 60_000,
    medium: 25_000,
    high: 4000,
};
/// So many facets are projected in one slice of the job.
const FACETS_PER_SLICE: usize = 2048;

pub(super) struct IsoDrawing {
    pub document: Document,
    /// Those of which any part shows.
    pub buildings: Vec<ThingId>,
}

/// Draws a scene from one of four directions, which `azimuth` counts in quarter turns. The
/// drawing's coordinates are centimetres in the picture's plane, from the island's centre at sea
/// level.
pub async fn draw_svg(
    scene: &ExportScene<'_>,
    azimuth: u8,
    progress: Progress,
) -> Result<String, InputError> {
    let patterns: &[PatternKind] = match scene.detail {
        ExportDetail::Low => &[],
        _ => &PatternKind::ALL,
    };
    let drawing = draw(scene, azimuth, patterns, progress).await?;
    Ok(drawing.document.to_string())
}

/// Draws a scene as [`draw_svg`] does, with only some kinds of window and road marking.
pub(super) async fn draw(
    scene: &ExportScene<'_>,
    azimuth: u8,
    patterns: &[PatternKind],
    progress: Progress,
) -> Result<IsoDrawing, InputError> {
    let area = drawn_area(scene);
    let outline = &area.to_polygon();
    let contains_lot = |lot: Rect| {
        area.distance_inside(lot.min)
            .min(area.distance_inside(lot.max))
            > 0.0
    };
    let items = scene.items_on(outline, contains_lot);
    let is_building = |item: &&StandaloneItem| matches!(item.mesh_item, MeshItem::Building(_));
    let building_count = items.iter().filter(is_building).count();
    scene
        .detail
        .check_building_count(building_count, MAX_BUILDINGS, "a drawing")?;
    let contents = DrawingContents::new(scene, &items, outline);

    // The ground is hidden only by itself, so that it is whole under the layers above it.
    let towards_viewer = Camera::iso(Vec3::ZERO, azimuth, 1.0).axes().z_axis;
    let ground_eye = view_of_facets(towards_viewer, &contents.ground);
    let structure_eye = view_of_facets(towards_viewer, &contents.structures);
    let sun = OrthographicView::new(scene.light.direction, contents.shadow_casters.iter());
    let shading = FlatShading { light: scene.light };
    let projector_for = |eye| FacetProjector {
        eye,
        sun: Some(&sun),
        shading,
        patterns,
        lights: 0,
    };
    let ground_projector = projector_for(&ground_eye);
    let structure_projector = projector_for(&structure_eye);

    let ground = project_in_slices(
        ground_projector,
        &contents.ground,
        progress.subrange(0.0, 0.45),
    )
    .await;
    let structures = project_in_slices(
        structure_projector,
        &contents.structures,
        progress.subrange(0.45, 0.9),
    )
    .await;
    let mut symbols = SymbolLibrary::new(scene, structure_projector);
    let symbol_uses = symbols.place_instances(&contents.symbol_instances);
    let lamplight = if shading.are_lamps_on() {
        lamplight_paths(&contents.symbol_instances, &ground_eye, outline)
    } else {
        Vec::new()
    };

    let document = empty_document([&ground, &structures], &scene.city.recipe)
        .add(symbols.definitions)
        .add(ground_layer(&ground))
        .add(road_paint_layer(&ground, shading))
        .add(shade_layer("Shadows", &ground))
        .add(layer("Lamplight", lamplight))
        .add(buildings_layer(&structures, scene.city, building_count))
        .add(windows_layer(&structures, shading))
        .add(shade_layer("Shade", &structures))
        .add(lights_layer(&structures, shading))
        .add(layer("Street life", symbol_uses));
    let owners = structures.fills.into_keys();
    Ok(IsoDrawing {
        document,
        buildings: owners.filter(|&id| id != ThingId::NOTHING).collect(),
    })
}

/// A view in which these facets, and no others, hide one another.
fn view_of_facets(towards_viewer: Vec3, facets: &[OwnedFacet]) -> OrthographicView {
    OrthographicView::new(towards_viewer, facets.iter().map(|owned| &owned.facet))
}

/// Finds what shows of some facets, and yields after each slice of them.
async fn project_in_slices(
    projector: FacetProjector<'_>,
    facets: &[OwnedFacet],
    progress: Progress,
) -> VisibleRegions {
    let mut regions = VisibleRegions::default();
    for (slice_index, slice) in facets.chunks(FACETS_PER_SLICE).enumerate() {
        regions.append(projector.project_facets(slice));
        let done_count = FACETS_PER_SLICE * slice_index;
        progress
            .yield_at(done_count as f32 / facets.len() as f32)
            .await;
    }
    regions.dissolved()
}

/// The rectangle that is drawn. It holds the crop, and the whole of each block that reaches into
/// the crop, with its streets.
fn drawn_area(scene: &ExportScene) -> Rect {
    /// The area reaches from its blocks to about the far kerb of the streets around them.
    const STREET_WIDTH_M: f32 = 18.0;
    /// Beyond the city's full extent, only what lies this near to the crop's centre is drawn.
    const MAX_OUTLYING_RADIUS_M: f32 = 500.0;

    let crop = scene.crop;
    let full_extent = scene.full_extent();
    let crop_square = |max_radius_m: f32| {
        Rect::from_centre(crop.centre, Vec2::splat(crop.radius_m.min(max_radius_m)))
    };
    let mut area = crop_square(full_extent.size().length());
    for block in scene.city.blocks.iter() {
        if block.usage != BlockUse::Park && crop.overlaps(block.interior.bounds()) {
            area = area.union(block.interior.bounds().grown(STREET_WIDTH_M));
        }
    }
    let limit = full_extent.union(crop_square(MAX_OUTLYING_RADIUS_M));
    Rect::from_corners(area.min.max(limit.min), area.max.min(limit.max))
}

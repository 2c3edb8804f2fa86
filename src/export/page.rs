//! The iso drawing as one HTML page that needs no other file. It holds a drawing by day, one by
//! night, the buildings' dossiers, and the script that lets a reader explore them. Its
//! markup, style and script are in `assets/page`.

use super::drawing::{IsoDrawing, PatternKind, draw};
use super::{ExportDetail, ExportLighting, ExportScene};
use crate::base::job::Progress;
use crate::recipe::InputError;
use crate::world::{Subject, World};
use quick_xml::escape::escape;
use serde_json::{Value, json};

/// Writes the page of a scene of `world`. It opens in the scene's own light, and switches to
/// `other_light`. `azimuth` counts quarter turns.
pub async fn draw_page(
    world: &World,
    mut scene: ExportScene<'_>,
    other_light: ExportLighting,
    azimuth: u8,
    progress: Progress,
) -> Result<String, InputError> {
    // Without its lit windows, a city in low detail would be only darker by night.
    let patterns: &[PatternKind] = match scene.detail {
        ExportDetail::Low => &[PatternKind::LitWindow],
        _ => &PatternKind::ALL,
    };
    let opens_at_night = scene.light.is_night();
    let opening = draw(&scene, azimuth, patterns, progress.subrange(0.0, 0.5)).await?;
    scene.light = other_light;
    let other = draw(&scene, azimuth, patterns, progress.subrange(0.5, 1.0)).await?;

    Ok(format!(
        include_str!("../../assets/page/page.html"),
        title = escape(world.city().recipe().seed()),
        light = if opens_at_night { "night" } else { "day" },
        style = include_str!("../../assets/page/page.css"),
        opening = opening.document,
        other = other.document,
        dossiers = dossiers_json(world, &opening),
        script = concat!(
            include_str!("../../assets/page/view.js"),
            include_str!("../../assets/page/page.js")
        ),
    ))
}

/// The dossier of each building that shows, as JSON that is safe inside a `script` element.
fn dossiers_json(world: &World, drawing: &IsoDrawing) -> String {
    let to_json = |subject: Subject| {
        let facts = subject.facts.iter();
        let facts: Value = facts.map(|fact| json!([fact.label, fact.value])).collect();
        json!({ "id": subject.id, "name": subject.title, "facts": facts })
    };
    let subjects = drawing.buildings.iter();
    let subjects = subjects.filter_map(|&id| world.subject(id));
    let dossiers: Value = subjects.map(to_json).collect();
    dossiers.to_string().replace('<', "\\u003c")
}

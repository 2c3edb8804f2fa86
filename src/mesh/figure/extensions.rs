//! Which glTF extensions a figure may need, and what to tell someone whose figure needs another.

use anyhow::{Result, bail};
use gltf::json::Root;
use gltf::json::mesh::Semantic;
use gltf::json::validation::Checked;

/// The starts of the names of the extensions that are read, or that change nothing of a figure's
/// shape, motion or base colour. An extension for an image format matters only if the base colour
/// is in it, which `colors` finds out.
const HARMLESS_PREFIXES: [&str; 10] = [
    "KHR_mesh_quantization",
    "KHR_texture_",
    "EXT_texture_",
    "MSFT_texture_",
    "KHR_materials_",
    "EXT_materials_",
    "KHR_lights_",
    "EXT_lights_",
    "KHR_xmp",
    "MSFT_lod",
];
/// Each extension that compresses a file's meshes, with the name that tools give it.
const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "Draco"),
    ("EXT_meshopt_compression", "meshopt"),
    ("KHR_meshopt_compression", "meshopt"),
];

/// Fails, with advice for the user, if a file cannot be read without an extension that is not
/// supported.
pub fn check_extensions(root: &Root) -> Result<()> {
    for (extension, method) in COMPRESSIONS {
        let is_among = |names: &[String]| names.iter().any(|name| name == extension);
        let is_required = is_among(&root.extensions_required);
        let is_used = is_among(&root.extensions_used);
        if is_required || (is_used && !has_plain_meshes(root)) {
            bail!(
                "it is compressed with {method} ({extension}), which is not supported; \
                 export it without compression, or unpack it with \
                 `gltf-transform copy IN.glb OUT.glb`"
            );
        }
    }
    let is_harmless = |name: &str| {
        HARMLESS_PREFIXES
            .iter()
            .any(|start| name.starts_with(start))
    };
    if let Some(name) = root
        .extensions_required
        .iter()
        .find(|name| !is_harmless(name))
    {
        bail!(
            "it needs the extension {:.80}, which is not supported; export it without",
            name.escape_debug().to_string()
        );
    }
    Ok(())
}

/// Whether a compressed file also holds its meshes uncompressed, for readers such as this one.
fn has_plain_meshes(root: &Root) -> bool {
    // Only the first buffer can be a binary glTF's own.
    let are_buffers_embedded = root
        .buffers
        .iter()
        .enumerate()
        .all(|(index, buffer)| match &buffer.uri {
            Some(uri) => uri.starts_with("data:"),
            None => index == 0,
        });
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut positions = primitives
        .filter_map(|part| root.get(*part.attributes.get(&Checked::Valid(Semantic::Positions))?));
    are_buffers_embedded && positions.all(|accessor| accessor.buffer_view.is_some())
}

//! The nodes of a model's sun and of its camera.

use super::coordinates::{node_translation, view_rotation};
use super::document::{DirectionalLight, GlbBuilder};
use crate::camera::{Camera, Lens};
use crate::city::Compass;
use crate::export::{ExportLighting, round_to_thousandths};
use glam::Mat3;
use gltf::json::camera::{self, Orthographic, Perspective};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Index, Node};

/// The illuminance that lights a white surface to 1, as Blender reads it.
const WHITE_LUX: f32 = 683.0 * std::f32::consts::PI;
const PERSPECTIVE_FAR_M: f32 = 50_000.0;
const ORTHOGRAPHIC_NEAR_M: f32 = 1.0;
const ORTHOGRAPHIC_FAR_M: f32 = 20_000.0;
/// An orthographic camera is moved this far back, so that what it looks at lies between its planes.
const ORTHOGRAPHIC_SETBACK_M: f32 = 10_000.0;

/// Adds a directional light for the sun or the moon, and returns its node.
pub fn add_sun(glb: &mut GlbBuilder, compass: Compass, light: ExportLighting) -> Index<Node> {
    /// Keeps a night with no direct light from causing a division by zero.
    const MIN_STRENGTH: f32 = 1e-6;
    let (right, up) = light.direction.any_orthonormal_pair();
    let axes = Mat3::from_cols(right, up, right.cross(up));
    let node = Node {
        name: Some("Sun".into()),
        rotation: Some(view_rotation(compass, axes)),
        ..Node::default()
    };
    let strength = light.direct.max_element().max(MIN_STRENGTH);
    let sun = DirectionalLight {
        name: "Sun",
        color: (light.direct / strength)
            .to_array()
            .map(round_to_thousandths),
        intensity_lux: round_to_thousandths(strength * WHITE_LUX),
    };
    glb.add_light_node(node, sun)
}

/// Adds a camera, and returns its node.
pub fn add_camera(glb: &mut GlbBuilder, compass: Compass, camera: Camera) -> Index<Node> {
    let setback_m = match camera.lens {
        Lens::Perspective { .. } => 0.0,
        Lens::Orthographic { .. } => ORTHOGRAPHIC_SETBACK_M,
    };
    let axes = camera.axes();
    let position = camera.pose.position + axes.z_axis * setback_m;
    let node = Node {
        name: Some("View".into()),
        camera: Some(glb.add_camera(gltf_camera(camera.lens))),
        translation: Some(node_translation(compass, position)),
        rotation: Some(view_rotation(compass, axes)),
        ..Node::default()
    };
    glb.add_node(node)
}

/// glTF's description of a lens. A parallel one gets a square picture.
fn gltf_camera(lens: Lens) -> camera::Camera {
    let without_projection = |type_: camera::Type| camera::Camera {
        type_: Valid(type_),
        perspective: None,
        orthographic: None,
        name: None,
        extensions: None,
        extras: Default::default(),
    };
    match lens {
        Lens::Perspective { fov, near_m } => camera::Camera {
            perspective: Some(Perspective {
                yfov: fov,
                znear: near_m,
                zfar: Some(PERSPECTIVE_FAR_M),
                aspect_ratio: None,
                extensions: None,
                extras: Default::default(),
            }),
            ..without_projection(camera::Type::Perspective)
        },
        Lens::Orthographic { span_m } => camera::Camera {
            orthographic: Some(Orthographic {
                xmag: span_m / 2.0,
                ymag: span_m / 2.0,
                znear: ORTHOGRAPHIC_NEAR_M,
                zfar: ORTHOGRAPHIC_FAR_M,
                extensions: None,
                extras: Default::default(),
            }),
            ..without_projection(camera::Type::Orthographic)
        },
    }
}

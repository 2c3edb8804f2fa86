//! A page as SVG: lines and labels stay vectors, over an embedded picture of the relief.

use super::Page;
use super::labels::Label;
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{ChartColor, Mark, PAPER};
use crate::base::color::hex_digits;
use crate::base::polygon::Rect;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use svg::node::element::{Description, Image, Path, Text};
use svg::{Document, Node};
use tiny_skia::{PathSegment, Pixmap, Point};

const FONT_FAMILIES: &str = "'DejaVu Serif Condensed', 'DejaVu Serif', Georgia, serif";

impl Page {
    /// The text of an SVG file, with `description` as its `<desc>`.
    pub fn to_svg(&self, description: &str) -> Result<String> {
        let size_px = (self.size_pt * self.density).round();
        let mut document = Document::new()
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("viewBox", (0.0, 0.0, self.size_pt.x, self.size_pt.y))
            .set("width", size_px.x)
            .set("height", size_px.y)
            .set("font-family", FONT_FAMILIES)
            .set("font-stretch", "semi-condensed")
            .set("stroke-linejoin", "round")
            .add(Description::new().add(svg::node::Text::new(description)));
        for mark in &self.marks {
            match mark {
                Mark::Image { picture, bounds } => {
                    document.append(image_element(picture, *bounds)?)
                }
                Mark::Fill { path, color } => {
                    document.append(with_color(path_element(path), "fill", *color));
                }
                Mark::Stroke { path, color, width } => {
                    let element = with_color(path_element(path), "stroke", *color)
                        .set("fill", "none")
                        .set("stroke-width", *width);
                    document.append(element);
                }
                Mark::Text(label) => document.append(text_element(label)),
            }
        }
        Ok(document.to_string())
    }
}

/// Sets the "fill" or "stroke" attribute to a colour, with its opacity unless it is opaque.
fn with_color<T: Node>(mut element: T, attribute: &str, color: ChartColor) -> T {
    let [red, green, blue, opacity] = color;
    element.assign(attribute, format!("#{}", hex_digits([red, green, blue])));
    if opacity < u8::MAX {
        let share = f32::from(opacity) / 255.0;
        element.assign(format!("{attribute}-opacity"), format!("{share:.2}"));
    }
    element
}

/// A `<path>` with coordinates to a tenth of a point.
fn path_element(path: &tiny_skia::Path) -> Path {
    let xy = |Point { x, y }: Point| format!("{x:.1} {y:.1}");
    let command = |segment: PathSegment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", xy(to)),
        PathSegment::LineTo(to) => format!("L{}", xy(to)),
        PathSegment::QuadTo(control, to) => format!("Q{} {}", xy(control), xy(to)),
        PathSegment::CubicTo(first, second, to) => {
            format!("C{} {} {}", xy(first), xy(second), xy(to))
        }
        PathSegment::Close => "Z".into(),
    };
    Path::new().set("d", path.segments().map(command).collect::<String>())
}

/// An `<image>` that holds `picture` as a PNG, stretched over `bounds`.
fn image_element(picture: &Pixmap, bounds: Rect) -> Result<Image> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(
        picture.data(),
        picture.width(),
        picture.height(),
        ExtendedColorType::Rgba8,
    )?;
    let data_url = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
    Ok(Image::new()
        .set("x", bounds.min.x)
        .set("y", bounds.min.y)
        .set("width", bounds.size().x)
        .set("height", bounds.size().y)
        .set("preserveAspectRatio", "none")
        .set("xlink:href", data_url))
}

/// A `<text>` with its halo. It has a fixed length, so that labels keep apart in whatever font
/// the viewer uses.
fn text_element(label: &Label) -> Text {
    let style = label.style;
    let width = style.text_width(&label.text);
    let Vec2 { x, y } = label.centre;
    let angle_deg = label.angle_rad.to_degrees();
    let font_style = match style.font {
        ChartFont::Roman => "normal",
        ChartFont::Italic => "italic",
    };
    let text = Text::new(&label.text)
        .set(
            "transform",
            format!("translate({x:.1} {y:.1}) rotate({angle_deg:.1})"),
        )
        .set("x", -width / 2.0)
        .set("y", LabelStyle::BASELINE_EM * style.size)
        .set("textLength", width)
        .set("letter-spacing", style.tracking)
        .set("font-size", style.size)
        .set("font-style", font_style)
        .set("paint-order", "stroke")
        .set("stroke-width", 2.0 * style.halo);
    let text = with_color(text, "fill", style.color);
    with_color(text, "stroke", PAPER)
}

//! A page as SVG: lines and lettering stay vectors, over an embedded picture of the relief.

use super::labels::Label;
use super::lettering::{Face, Style};
use super::marks::{Color, Mark, PAPER};
use super::page::Page;
use crate::base::color::hex;
use anyhow::Result;
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::Vec2;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};
use svg::node::element::{Description, Image, Path, Text};
use svg::{Document, Node};
use tiny_skia::{PathSegment, Pixmap, Point};

fn paint<T: Node>(mut node: T, property: &str, [red, green, blue, opacity]: Color) -> T {
    node.assign(property, format!("#{}", hex([red, green, blue])));
    if opacity < 255 {
        node.assign(
            format!("{property}-opacity"),
            format!("{:.2}", f32::from(opacity) / 255.0),
        );
    }
    node
}

fn path(path: &tiny_skia::Path) -> Path {
    let at = |Point { x, y }: Point| format!("{x:.1} {y:.1}");
    let segment = |segment: PathSegment| match segment {
        PathSegment::MoveTo(to) => format!("M{}", at(to)),
        PathSegment::LineTo(to) => format!("L{}", at(to)),
        PathSegment::QuadTo(by, to) => format!("Q{} {}", at(by), at(to)),
        PathSegment::CubicTo(one, other, to) => format!("C{} {} {}", at(one), at(other), at(to)),
        PathSegment::Close => "Z".into(),
    };
    Path::new().set("d", path.segments().map(segment).collect::<String>())
}

fn image(picture: &Pixmap, [from, to]: [Vec2; 2]) -> Result<Image> {
    let mut png = Vec::new();
    let encoder =
        PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Adaptive);
    encoder.write_image(
        picture.data(),
        picture.width(),
        picture.height(),
        ExtendedColorType::Rgba8,
    )?;
    Ok(Image::new()
        .set("x", from.x)
        .set("y", from.y)
        .set("width", to.x - from.x)
        .set("height", to.y - from.y)
        .set("preserveAspectRatio", "none")
        .set(
            "xlink:href",
            format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)),
        ))
}

/// Its length is given, so that labels keep apart in whatever font stands in.
fn text(label: &Label) -> Text {
    let style = label.style;
    let width = label.style.width(&label.text);
    let Vec2 { x, y } = label.centre;
    let text = Text::new(&label.text)
        .set(
            "transform",
            format!(
                "translate({x:.1} {y:.1}) rotate({:.1})",
                label.angle.to_degrees()
            ),
        )
        .set("x", -width / 2.0)
        .set("y", Style::BASELINE * style.size)
        .set("textLength", width)
        .set("letter-spacing", style.tracking)
        .set("font-size", style.size)
        .set(
            "font-style",
            if style.face == Face::Italic {
                "italic"
            } else {
                "normal"
            },
        )
        .set("paint-order", "stroke")
        .set("stroke-width", 2.0 * style.halo);
    paint(paint(text, "fill", style.color), "stroke", PAPER)
}

impl Page {
    pub fn svg(&self, description: &str) -> Result<String> {
        let pixels = (self.size * self.density).round();
        let mut document = Document::new()
            .set("xmlns:xlink", "http://www.w3.org/1999/xlink")
            .set("viewBox", (0.0, 0.0, self.size.x, self.size.y))
            .set("width", pixels.x)
            .set("height", pixels.y)
            .set(
                "font-family",
                "'DejaVu Serif Condensed', 'DejaVu Serif', Georgia, serif",
            )
            .set("font-stretch", "semi-condensed")
            .set("stroke-linejoin", "round")
            .add(Description::new().add(svg::node::Text::new(description)));
        for mark in &self.marks {
            match mark {
                Mark::Image(picture, corners) => document.append(image(picture, *corners)?),
                Mark::Fill(own, color) => document.append(paint(path(own), "fill", *color)),
                Mark::Line(own, color, width) => document.append(
                    paint(path(own), "stroke", *color)
                        .set("fill", "none")
                        .set("stroke-width", *width),
                ),
                Mark::Text(label) => document.append(text(label)),
            }
        }
        Ok(document.to_string())
    }
}

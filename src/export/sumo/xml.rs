//! Writes an indented XML document to memory.

use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesEnd, BytesStart, Event};
use std::fmt::Display;

/// The names and values of an element's attributes. One whose value is empty is left out.
pub type Attributes<'a> = &'a [(&'a str, &'a dyn Display)];

pub struct XmlWriter {
    writer: Writer<Vec<u8>>,
    /// The names of the elements that are open, from the root inwards.
    open_elements: Vec<&'static str>,
}

impl XmlWriter {
    /// Starts a document, and opens its root element.
    pub fn new(root: &'static str) -> Self {
        let mut xml = Self {
            writer: Writer::new_with_indent(Vec::new(), b' ', 2),
            open_elements: Vec::new(),
        };
        xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)));
        xml.open_element(root, &[]);
        xml
    }

    /// Adds an element that has no children.
    pub fn add_element(&mut self, name: &'static str, attributes: Attributes) {
        self.write_event(Event::Empty(start_tag(name, attributes)));
    }

    /// Starts an element, into which all that is added goes until it is closed.
    pub fn open_element(&mut self, name: &'static str, attributes: Attributes) {
        self.write_event(Event::Start(start_tag(name, attributes)));
        self.open_elements.push(name);
    }

    /// Closes the element that was opened last.
    pub fn close_element(&mut self) {
        if let Some(name) = self.open_elements.pop() {
            self.write_event(Event::End(BytesEnd::new(name)));
        }
    }

    /// Closes the root element, and returns the document's bytes.
    pub fn finish(mut self) -> Vec<u8> {
        self.close_element();
        let mut bytes = self.writer.into_inner();
        bytes.push(b'\n');
        bytes
    }

    fn write_event(&mut self, event: Event) {
        self.writer
            .write_event(event)
            .expect("writing to memory cannot fail");
    }
}

/// An element's start tag, with those of its attributes whose values are not empty.
fn start_tag(name: &'static str, attributes: Attributes) -> BytesStart<'static> {
    let mut tag = BytesStart::new(name);
    for (key, value) in attributes {
        let value = value.to_string();
        if !value.is_empty() {
            tag.push_attribute((*key, value.as_str()));
        }
    }
    tag
}

/// Writes a length, a speed or a time with two decimals.
pub fn two_decimals(value: f32) -> String {
    format!("{value:.2}")
}

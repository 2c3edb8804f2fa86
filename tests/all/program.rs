//! Runs the program as a user would, with no display, and reads what it writes.

use serde_json::Value;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::{Command, Output};

/// The program's exit code for input that it refuses.
pub const EXIT_BAD_INPUT: Option<i32> = Some(2);
/// Its exit code for any other failure.
pub const EXIT_FAILURE: Option<i32> = Some(1);

/// Returns a command that runs the built program with no display in reach.
pub fn isolario(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isolario"));
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

/// Splits a command line at its spaces, and appends arguments that may hold spaces themselves.
pub fn arguments<'a>(line: &'a str, verbatim: &[&'a str]) -> Vec<&'a str> {
    line.split(' ').chain(verbatim.iter().copied()).collect()
}

pub fn stderr_text(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

/// Runs a command, asserts that it succeeds, and returns its standard output.
pub fn run_successfully(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(
        output.status.success(),
        "{command:?}: {}",
        stderr_text(&output)
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Runs a command, asserts that it exits with this code, and returns its standard error.
pub fn run_to_failure(command: &mut Command, exit_code: Option<i32>) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), exit_code, "{command:?}: {output:?}");
    stderr_text(&output)
}

/// Runs the program with `--json`, asserts that it succeeds, and parses what it prints.
pub fn json(arguments: &[&str]) -> Value {
    let output = isolario(arguments).arg("--json").output().unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}: {}{}",
        stderr_text(&output),
        String::from_utf8_lossy(&output.stdout)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// Asserts that the program refuses these arguments and prints no result. Returns its message.
pub fn refusal_message(arguments: &[&str]) -> String {
    let output = isolario(arguments).output().unwrap();
    assert!(
        output.status.code() == EXIT_BAD_INPUT && output.stdout.is_empty(),
        "{arguments:?}: {output:?}"
    );
    stderr_text(&output)
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

pub fn array(value: &Value) -> &[Value] {
    value
        .as_array()
        .unwrap_or_else(|| panic!("{value} is not an array"))
}

pub fn vector(value: &Value) -> glam::Vec3 {
    serde_json::from_value(value.clone()).unwrap()
}

#[derive(Debug)]
pub struct XmlElement {
    pub name: String,
    pub attributes: BTreeMap<String, String>,
    /// The text between its start tag and the next element's.
    pub text: String,
}

/// A test bench: a temporary folder that commands run in, all on one city.
pub struct Bench {
    pub folder: tempfile::TempDir,
    /// The flags that every command is given.
    city_flags: Vec<String>,
}

impl Bench {
    pub fn new(seed: &str, flags: &str) -> Self {
        let city_flags = ["--seed", seed].into_iter().chain(flags.split_whitespace());
        Self {
            folder: tempfile::tempdir().unwrap(),
            city_flags: city_flags.map(String::from).collect(),
        }
    }

    /// Returns a command that runs the program in the folder, on this bench's city.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.command_without_city(line);
        command.args(&self.city_flags);
        command
    }

    /// Returns a command that runs the program in the folder, for when a save brings its own city.
    pub fn command_without_city(&self, line: &str) -> Command {
        let mut command = isolario(&arguments(line, &[]));
        command.current_dir(&self.folder);
        command
    }

    /// Runs the program on this bench's city, asserts that it succeeds, and returns its JSON
    /// result.
    pub fn run(&self, line: &str) -> Value {
        serde_json::from_str(&run_successfully(self.command(line).arg("--json"))).unwrap()
    }

    /// Runs another program, which `scripts/test` has installed. Returns all that it printed.
    pub fn run_tool(&self, words: &[&str]) -> String {
        let output = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&self.folder)
            .output()
            .expect("scripts/test installs it");
        assert!(
            output.status.success(),
            "{words:?}: {}",
            stderr_text(&output)
        );
        stderr_text(&output) + &String::from_utf8_lossy(&output.stdout)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    /// Reads a file of the folder.
    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    /// Reads a file of the folder as UTF-8.
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    /// Reads a file of the folder as JSON.
    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    /// Reads a file of the folder as a picture.
    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into()
    }

    /// Reads a NumPy file of four-byte values, row by row, and asserts its type and its shape.
    pub fn npy_array<T: bytemuck::Pod>(
        &self,
        name: &str,
        dtype: &str,
        [width, height]: [u32; 2],
    ) -> Vec<T> {
        const MAGIC_AND_VERSION: &[u8] = b"\x93NUMPY\x01\x00";
        let bytes = self.bytes(name);
        let after_magic = bytes
            .strip_prefix(MAGIC_AND_VERSION)
            .expect("it is a NumPy file");
        let (header_length, rest) = after_magic.split_first_chunk().unwrap();
        let (header, values) = rest.split_at(u16::from_le_bytes(*header_length).into());
        assert_eq!(
            str::from_utf8(header).unwrap().trim(),
            format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({height}, {width})}}")
        );
        assert_eq!(values.len() as u32, 4 * width * height);
        values.chunks(4).map(bytemuck::pod_read_unaligned).collect()
    }

    /// Reads every element of an XML file, in the order of their start tags.
    pub fn xml_elements(&self, name: &str) -> Vec<XmlElement> {
        use quick_xml::events::Event;
        let source = self.text(name);
        let mut reader = quick_xml::Reader::from_str(&source);
        let mut elements = Vec::new();
        let to_string = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    let attributes = tag
                        .attributes()
                        .map(Result::unwrap)
                        .map(|attribute| (to_string(attribute.key.0), to_string(&attribute.value)));
                    elements.push(XmlElement {
                        name: to_string(tag.name().0),
                        attributes: attributes.collect(),
                        text: String::new(),
                    });
                }
                Event::Text(text) if !elements.is_empty() => {
                    elements.last_mut().unwrap().text += &to_string(&text);
                }
                Event::GeneralRef(entity) => {
                    let resolved = quick_xml::escape::resolve_xml_entity(&to_string(&entity));
                    elements.last_mut().unwrap().text += resolved.unwrap();
                }
                Event::Eof => return elements,
                _ => {}
            }
        }
    }
}

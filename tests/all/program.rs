//! Runs the program as a user would, with no display.

use serde_json::Value;
use std::collections::BTreeMap;
use std::process::{Command, Output};

pub fn isolario(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_isolario"));
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env_remove("WAYLAND_SOCKET");
    command
}

pub fn errors(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into()
}

pub fn json(arguments: &[&str]) -> Value {
    let output = isolario(arguments).arg("--json").output().unwrap();
    assert!(
        output.status.success(),
        "{arguments:?}: {}{}",
        errors(&output),
        String::from_utf8_lossy(&output.stdout)
    );
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The message with which bad input is refused.
pub fn refusal(arguments: &[&str]) -> String {
    let output = isolario(arguments).output().unwrap();
    assert!(
        output.status.code() == Some(2) && output.stdout.is_empty(),
        "{arguments:?}: {output:?}"
    );
    errors(&output)
}

pub fn number(value: &Value) -> f64 {
    value
        .as_f64()
        .unwrap_or_else(|| panic!("{value} is not a number"))
}

/// A folder that commands run in, all on one city.
pub struct Bench {
    pub folder: tempfile::TempDir,
    city: Vec<String>,
}

impl Bench {
    pub fn new(seed: &str, flags: &str) -> Self {
        let city = ["--seed", seed]
            .into_iter()
            .chain(flags.split_whitespace())
            .map(String::from)
            .collect();
        Self {
            folder: tempfile::tempdir().unwrap(),
            city,
        }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = isolario(&line.split(' ').collect::<Vec<&str>>());
        command.args(&self.city).current_dir(&self.folder);
        command
    }

    pub fn run(&self, line: &str) -> Value {
        serde_json::from_str(&succeed(self.command(line).arg("--json"))).unwrap()
    }

    /// Another program, which `scripts/test` has installed. Returns all that it printed.
    pub fn tool(&self, words: &[&str]) -> String {
        let output = Command::new(words[0])
            .args(&words[1..])
            .current_dir(&self.folder)
            .output()
            .expect("scripts/test installs it");
        assert!(output.status.success(), "{words:?}: {}", errors(&output));
        errors(&output) + &String::from_utf8_lossy(&output.stdout)
    }

    pub fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.folder.path().join(name)).unwrap()
    }

    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.bytes(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.bytes(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> image::RgbaImage {
        image::load_from_memory(&self.bytes(name)).unwrap().into()
    }

    /// The values of a NumPy array of rows.
    pub fn layer<T: bytemuck::Pod>(
        &self,
        name: &str,
        dtype: &str,
        [width, height]: [u32; 2],
    ) -> Vec<T> {
        let bytes = self.bytes(name);
        let (header, values) =
            bytes[10..].split_at(usize::from(u16::from_le_bytes([bytes[8], bytes[9]])));
        let expected =
            format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({height}, {width})}}");
        assert_eq!(
            (&bytes[..8], str::from_utf8(header).unwrap().trim()),
            (&b"\x93NUMPY\x01\x00"[..], expected.as_str())
        );
        assert_eq!(values.len() as u32, 4 * width * height);
        values.chunks(4).map(bytemuck::pod_read_unaligned).collect()
    }

    /// Every element of an XML file, with its attributes; its name is under "", and its text under "text".
    pub fn elements(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        use quick_xml::events::Event;
        let text = self.text(name);
        let mut all = Vec::<BTreeMap<String, String>>::new();
        let mut reader = quick_xml::Reader::from_str(&text);
        let plain = |bytes: &[u8]| String::from_utf8(bytes.into()).unwrap();
        loop {
            match reader.read_event().unwrap() {
                Event::Start(tag) | Event::Empty(tag) => {
                    let attributes = tag
                        .attributes()
                        .map(|own| own.unwrap())
                        .map(|own| (plain(own.key.0), plain(&own.value)));
                    all.push(
                        attributes
                            .chain([(String::new(), plain(tag.name().0))])
                            .collect(),
                    );
                }
                Event::Text(own) if !all.is_empty() => {
                    *all.last_mut().unwrap().entry("text".into()).or_default() += &plain(&own)
                }
                Event::GeneralRef(own) => {
                    *all.last_mut().unwrap().entry("text".into()).or_default() +=
                        quick_xml::escape::resolve_xml_entity(&plain(&own)).unwrap()
                }
                Event::Eof => return all,
                _ => {}
            }
        }
    }
}

pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", errors(&output));
    String::from_utf8(output.stdout).unwrap()
}

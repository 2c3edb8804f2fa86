//! Each module imports only those above it in `lib.rs`, and platform crates stay at the bottom.

use std::path::Path;

/// A module's source, less its test files.
fn source(path: &Path) -> String {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        String::new()
    } else if path.is_dir() {
        path.read_dir().unwrap().map(|entry| source(&entry.unwrap().path())).collect()
    } else {
        std::fs::read_to_string(path).unwrap()
    }
}

fn modules() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let lib = source(&root.join("lib.rs"));
    let names = lib.lines().filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';'));
    names.filter(|name| root.join(name).is_dir()).map(|name| (name.into(), source(&root.join(name)))).collect()
}

#[test]
fn imports_point_one_way() {
    let modules = modules();
    assert!(modules.len() > 10);
    for (index, (name, source)) in modules.iter().enumerate() {
        for (later, _) in &modules[index + 1..] {
            assert!(!source.contains(&format!("crate::{later}")), "{name} imports {later}");
        }
    }
}

#[test]
fn each_platform_crate_keeps_to_its_modules() {
    let homes: [(&str, &[&str]); 7] = [
        ("rapier3d::", &["player"]),
        ("three_d::", &["render", "app"]),
        ("egui::", &["ui", "app"]),
        ("winit::", &["app"]),
        ("std::time", &["app"]),
        ("std::thread", &["app"]),
        ("std::fs", &["app"]),
    ];
    for (name, source) in modules() {
        for (path, allowed) in homes {
            assert!(allowed.contains(&name.as_str()) || !source.contains(path), "{name} uses {path}");
        }
    }
}

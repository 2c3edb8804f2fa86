//! Each module imports only those above it in the manual's table, and platform crates stay in their
//! own modules. The source is parsed, so it does not matter how a path is spelt.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use syn::visit::{self, Visit};

/// A path from the root of the crate, or from the name of another crate.
type FullPath = Vec<String>;

/// Collects every path that one file names, with `self` and `super` resolved.
struct PathCollector {
    /// The module that is being read, starting with "crate".
    module: FullPath,
    paths: BTreeSet<FullPath>,
}

impl PathCollector {
    fn add(&mut self, segments: &[String]) {
        let is_relative = segments
            .first()
            .is_some_and(|first| first == "self" || first == "super");
        let mut path = if is_relative {
            self.module.clone()
        } else {
            Vec::new()
        };
        for segment in segments {
            match segment.as_str() {
                "self" => {}
                "super" => drop(path.pop()),
                _ => path.push(segment.clone()),
            }
        }
        self.paths.insert(path);
    }

    fn add_use_tree(&mut self, prefix: &[String], tree: &syn::UseTree) {
        let extended = |name: &syn::Ident| [prefix, &[name.to_string()]].concat();
        match tree {
            syn::UseTree::Path(path) => self.add_use_tree(&extended(&path.ident), &path.tree),
            syn::UseTree::Name(name) => self.add(&extended(&name.ident)),
            syn::UseTree::Rename(rename) => self.add(&extended(&rename.ident)),
            syn::UseTree::Glob(_) => self.add(prefix),
            syn::UseTree::Group(group) => group
                .items
                .iter()
                .for_each(|item| self.add_use_tree(prefix, item)),
        }
    }

    /// A macro's arguments are not parsed, so any run of names that are joined by `::` counts.
    fn add_macro_arguments(&mut self, tokens: &str) {
        let joined = tokens.replace(" :: ", "::");
        for word in joined.split(|letter: char| !letter.is_alphanumeric() && !"_:".contains(letter))
        {
            if word.contains("::") {
                self.add(&word.split("::").map(String::from).collect::<Vec<String>>());
            }
        }
    }
}

impl Visit<'_> for PathCollector {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.ident != "tests" {
            self.module.push(module.ident.to_string());
            visit::visit_item_mod(self, module);
            self.module.pop();
        }
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use_tree(&[], &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        let segments = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string());
        self.add(&segments.collect::<Vec<String>>());
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_macro_arguments(&call.tokens.to_string());
        visit::visit_macro(self, call);
    }

    /// `pub(crate)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

/// `file` is relative to `src`.
fn paths_named(file: &Path, source: &str) -> BTreeSet<FullPath> {
    let stem = file.with_extension("");
    let names = stem
        .iter()
        .map(|name| name.to_str().unwrap())
        .filter(|name| *name != "mod");
    let module = ["crate"]
        .into_iter()
        .chain(names)
        .map(String::from)
        .collect();
    let mut collector = PathCollector {
        module,
        paths: BTreeSet::new(),
    };
    collector.visit_file(&syn::parse_file(source).unwrap());
    collector.paths
}

/// Less the tests, which may use anything.
fn source_files(path: &Path) -> Vec<PathBuf> {
    if path.file_stem().is_some_and(|stem| stem == "tests") {
        Vec::new()
    } else if path.is_dir() {
        path.read_dir()
            .unwrap()
            .flat_map(|entry| source_files(&entry.unwrap().path()))
            .collect()
    } else {
        vec![path.into()]
    }
}

fn source_root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Each file of a top-level module, with a path that it names.
fn imports(layer: &str) -> Vec<(PathBuf, FullPath)> {
    let mut imports = Vec::new();
    for file in source_files(&source_root().join(layer)) {
        let relative = file.strip_prefix(source_root()).unwrap();
        let paths = paths_named(relative, &std::fs::read_to_string(&file).unwrap());
        imports.extend(paths.into_iter().map(|path| (relative.to_owned(), path)));
    }
    imports
}

/// From the lowest to the highest, as the manual lists them.
fn layers() -> Vec<&'static str> {
    let manual = include_str!("../../docs/architecture.md");
    let table = manual
        .lines()
        .skip_while(|line| !line.starts_with("| Module "))
        .take_while(|line| !line.is_empty());
    table.filter_map(|row| row.split('`').nth(1)).collect()
}

/// The crate's root is above every layer, since it exports the highest. `fixtures` exists only in
/// tests.
fn is_allowed(path: &[String], allowed_layers: &[&str]) -> bool {
    path.first().is_none_or(|first| first != "crate")
        || path
            .get(1)
            .is_some_and(|layer| layer == "fixtures" || allowed_layers.contains(&layer.as_str()))
}

#[test]
fn the_manual_lists_every_module() {
    let entries = source_root()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap());
    let folders = entries.filter(|entry| entry.path().is_dir());
    let found: BTreeSet<String> = folders
        .map(|folder| folder.file_name().into_string().unwrap())
        .collect();
    assert_eq!(found, layers().into_iter().map(String::from).collect());
}

#[test]
fn imports_point_one_way() {
    let layers = layers();
    for (index, layer) in layers.iter().enumerate() {
        for (file, path) in imports(layer) {
            assert!(
                is_allowed(&path, &layers[..=index]),
                "{file:?} imports {}",
                path.join("::")
            );
        }
    }
}

/// The folders of a top-level module, each with the others that it imports.
fn imports_between_folders(layer: &str) -> BTreeMap<String, BTreeSet<String>> {
    let is_folder = |name: &str| source_root().join(layer).join(name).is_dir();
    let mut graph: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (file, path) in imports(layer) {
        let from = file.iter().nth(1).unwrap().to_str().unwrap();
        let [root, module, to, ..] = &path[..] else {
            continue;
        };
        let is_within_layer = root == "crate" && module == layer;
        if is_within_layer && is_folder(from) && is_folder(to) && from != to {
            graph.entry(from.into()).or_default().insert(to.clone());
        }
    }
    graph
}

#[test]
fn no_folders_import_one_another_in_a_circle() {
    assert!(imports_between_folders("app").len() > 3);
    for layer in layers() {
        let mut graph = imports_between_folders(layer);
        // Folders that import none of those that remain are taken away, until only circles are
        // left.
        let is_leaf = |graph: &BTreeMap<String, BTreeSet<String>>, folder: &String| {
            graph[folder]
                .iter()
                .all(|imported| !graph.contains_key(imported))
        };
        while let Some(leaf) = graph.keys().find(|folder| is_leaf(&graph, folder)).cloned() {
            graph.remove(&leaf);
        }
        assert!(graph.is_empty(), "in {layer}: {graph:?}");
    }
}

#[test]
fn an_import_from_a_higher_layer_is_found_however_it_is_spelt() {
    let breaks_the_rule = |source: &str| {
        let paths = paths_named(Path::new("city/roads.rs"), source);
        paths
            .iter()
            .any(|path| !is_allowed(path, &["base", "city"]))
    };
    for source in [
        "use crate::sim::Clock;",
        "use crate::{base::Id, sim::{Clock}};",
        "use super::super::sim;",
        "use crate::*;",
        "use crate as root;",
        "use crate::World;",
        "mod inner { use super::super::super::sim::Clock; }",
        "fn f() -> Vec<crate::sim::Clock> { Vec::new() }",
        "fn f() { assert!(g(super::super::sim::is_late())); }",
    ] {
        assert!(breaks_the_rule(source), "{source}");
    }
    assert!(!breaks_the_rule(
        "use super::super::base::Id; pub(crate) use self::a::B; use super::Road;"
    ));
}

#[test]
fn each_platform_crate_keeps_to_its_modules() {
    let homes: [(&str, &[&str]); 7] = [
        ("rapier3d", &["player"]),
        ("three_d", &["render", "app"]),
        ("egui", &["ui", "app"]),
        ("winit", &["app"]),
        ("std::time", &["app"]),
        ("std::thread", &["app"]),
        ("std::fs", &["app"]),
    ];
    for layer in layers() {
        for (file, path) in imports(layer) {
            let path = path.join("::") + "::";
            // A development build reads the shaders from the checkout.
            if file == Path::new("render/shading/sources.rs") && path.starts_with("std::fs::") {
                continue;
            }
            for (name, allowed) in homes {
                let uses_it = path.starts_with(&format!("{name}::"));
                assert!(allowed.contains(&layer) || !uses_it, "{file:?} uses {name}");
            }
        }
    }
}

/// The names of the structs, enums, traits and aliases that a file declares at its top level.
fn type_names(source: &str) -> Vec<String> {
    let items = syn::parse_file(source).unwrap().items;
    let names = items.iter().filter_map(|item| match item {
        syn::Item::Struct(item) => Some(&item.ident),
        syn::Item::Enum(item) => Some(&item.ident),
        syn::Item::Trait(item) => Some(&item.ident),
        syn::Item::Type(item) => Some(&item.ident),
        _ => None,
    });
    names.map(|name| name.to_string()).collect()
}

#[test]
fn no_two_types_have_one_name() {
    // The platforms' halves and the save's records are twins on purpose, and `queries` has the
    // public API's views of the city's types.
    let twins = ["desktop", "web", "save", "queries"];
    let mut homes: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
    for file in source_files(&source_root()) {
        let relative = file.strip_prefix(source_root()).unwrap().with_extension("");
        if relative
            .iter()
            .any(|part| twins.iter().any(|twin| part == *twin))
        {
            continue;
        }
        for name in type_names(&std::fs::read_to_string(&file).unwrap()) {
            homes.entry(name).or_default().push(relative.clone());
        }
    }
    assert!(homes.len() > 500);
    homes.retain(|_, files| files.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

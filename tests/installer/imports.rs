//! The Rust modules import each other in one direction, and no files import each other in a cycle.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use pretty_assertions::assert_eq;
use syn::visit::{self, Visit};
use syn::{Item, ItemMod, ItemUse, UseTree};

use crate::sandbox::in_repository;

/// A top-level module may import only those in the rows below its own.
const LAYERS: &[&[&str]] = &[
    &["cli"],
    &["doctor"],
    &["migrate", "check"],
    &["installer"],
    &["opencode"],
    &["engine"],
    &["project"],
    &["bundle", "diagnostic", "fingerprint", "paths", "process", "wording"],
    &["jsonc"],
];

/// A path from the root of the crate, such as `["installer", "plan", "Plan"]`.
type Path = Vec<String>;

/// What one source file names, apart from its tests.
#[derive(Default)]
struct File {
    module: Path,
    children: BTreeSet<String>,
    /// What each name that a `use` brings in stands for.
    uses: BTreeMap<String, Path>,
    /// Every path in the file as it is written.
    paths: Vec<Path>,
}

impl File {
    fn add_use(&mut self, mut prefix: Path, tree: &UseTree) {
        match tree {
            UseTree::Path(path) => self.add_use([prefix, vec![path.ident.to_string()]].concat(), &path.tree),
            UseTree::Group(group) => group.items.iter().for_each(|tree| self.add_use(prefix.clone(), tree)),
            UseTree::Glob(_) => self.paths.push(prefix),
            UseTree::Name(syn::UseName { ident }) | UseTree::Rename(syn::UseRename { ident, .. }) => {
                prefix.extend((ident != "self").then(|| ident.to_string()));
                self.uses.insert(prefix.last().unwrap().clone(), prefix.clone());
                self.paths.push(prefix);
            }
        }
    }

    /// Returns `None` for a path into another crate, or to something that this file defines.
    fn absolute(&self, path: &[String]) -> Option<Path> {
        let levels_up = path.iter().take_while(|segment| *segment == "super").count();
        match path.first()?.as_str() {
            "crate" => Some(path[1..].to_vec()),
            first if levels_up > 0 || (path.len() > 1 && self.children.contains(first)) => {
                Some([&self.module[..self.module.len() - levels_up], &path[levels_up..]].concat())
            }
            _ => None,
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if !item.attrs.iter().any(is_for_tests) {
            self.children.insert(item.ident.to_string());
        }
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.add_use(Path::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.paths.push(path.segments.iter().map(|segment| segment.ident.to_string()).collect());
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

fn is_for_tests(attribute: &syn::Attribute) -> bool {
    attribute.path().is_ident("cfg") && attribute.parse_args::<syn::Ident>().is_ok_and(|name| name == "test")
}

/// Reads `module` and the modules below it.
fn read(module: Path, files: &mut BTreeMap<Path, File>) {
    let stem = if module.is_empty() { "lib".to_owned() } else { module.join("/") };
    let source = |suffix| fs::read_to_string(in_repository(&format!("src/{stem}{suffix}")));
    let items: Vec<Item> = syn::parse_file(&source(".rs").or_else(|_| source("/mod.rs")).unwrap()).unwrap().items;
    let mut file = File { module: module.clone(), ..File::default() };
    for item in &items {
        file.visit_item(item);
    }
    for child in &file.children {
        read([module.clone(), vec![child.clone()]].concat(), files);
    }
    files.insert(module, file);
}

/// Finds the file that defines what `path` names, through any re-exports.
fn defining_file(path: &[String], files: &BTreeMap<Path, File>) -> Path {
    let length = (0..=path.len()).rev().find(|length| files.contains_key(&path[..*length])).unwrap();
    let file = &files[&path[..length]];
    let reexport = path.get(length).and_then(|name| file.absolute(file.uses.get(name)?));
    reexport.map_or_else(|| file.module.clone(), |path| defining_file(&path, files))
}

/// Maps each file to the other files that it imports.
fn imports() -> BTreeMap<Path, BTreeSet<Path>> {
    let mut files = BTreeMap::new();
    read(Path::new(), &mut files);
    let imports_of = |file: &File| {
        let imported =
            file.paths.iter().filter_map(|path| file.absolute(path)).map(|path| defining_file(&path, &files));
        (file.module.clone(), imported.filter(|module| *module != file.module).collect())
    };
    files.values().filter(|file| !file.module.is_empty()).map(imports_of).collect()
}

#[test]
fn each_module_imports_only_from_the_layers_below_it() {
    let layer = |module: &Path| {
        let row = LAYERS.iter().position(|row| row.contains(&module[0].as_str()));
        row.unwrap_or_else(|| panic!("add `{}` to LAYERS", module[0]))
    };
    let mut upward = Vec::new();
    for (from, imported) in imports() {
        let strays = imported.iter().filter(|to| to[0] != from[0] && layer(to) <= layer(&from));
        upward.extend(strays.map(|to| format!("{} imports {}", from.join("::"), to.join("::"))));
    }
    assert_eq!(upward, [""; 0]);
}

#[test]
fn no_file_imports_itself_through_others() {
    let mut remaining = imports();
    let path = |text: &str| text.split("::").map(str::to_owned).collect::<Path>();
    assert!(remaining[&path("cli::doctor")].contains(&path("doctor")), "a plain import is seen");
    assert!(remaining[&path("doctor")].contains(&path("installer::request")), "a re-export is followed");

    // Files that import none of the remaining ones are taken away, until only cycles and their importers are left.
    while let Some(leaf) = remaining.iter().find(|(_, imported)| imported.is_empty()).map(|(file, _)| file.clone()) {
        remaining.remove(&leaf);
        for imported in remaining.values_mut() {
            imported.remove(&leaf);
        }
    }
    let mut trail = Vec::new();
    let mut next = remaining.keys().next();
    while let Some(file) = next {
        let name = file.join("::");
        assert!(!trail.contains(&name), "{} > {name}", trail.join(" > "));
        trail.push(name);
        next = remaining[file].first();
    }
}

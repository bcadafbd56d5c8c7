//! The layout of `src`: small folders, whose modules import in one direction.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use crate::project::{ROOT, files_under};

const MOST_IN_A_FOLDER: usize = 15;
/// A formula nests, so the parts of its grammar call each other.
const RECURSIVE_GRAMMAR: &str = "maths/formula/parse";

type Module = Vec<String>;

/// The code of each module, less its tests.
fn modules() -> BTreeMap<Module, String> {
    let src = Path::new(ROOT).join("src");
    let read = |file: PathBuf| {
        let path = file.strip_prefix(&src).ok()?.to_str()?.strip_suffix(".rs")?;
        let parts = path.split(['/', '\\']).filter(|part| !["mod", "lib"].contains(part));
        let module = Vec::from_iter(parts.map(str::to_owned));
        let text = fs::read_to_string(&file).ok()?;
        let code = text.split("#[cfg(test)]\nmod tests {").next()?.to_owned();
        (!module.iter().any(|part| part.starts_with("test"))).then_some((module, code))
    };
    files_under(&src).into_iter().filter_map(read).collect()
}

/// Each path that a module's `use` declarations name, from the root of the crate.
fn imports(module: &Module, code: &str) -> Vec<Module> {
    let mut paths = Vec::new();
    for (at, _) in code.match_indices("use ") {
        let lead = code[..at].rsplit('\n').next().unwrap().trim();
        if !(lead.is_empty() || lead.starts_with("pub")) {
            continue;
        }
        let tree = code[at + 4..].split(';').next().unwrap();
        let (stem, list) = tree.split_once('{').unwrap_or(("", tree));
        for leaf in list.split([',', '}']).filter_map(|leaf| leaf.split_whitespace().next()) {
            let mut path = module.clone();
            for part in format!("{stem}{leaf}").split("::") {
                match part {
                    "crate" => path.clear(),
                    "super" => drop(path.pop()),
                    part => path.push(part.to_owned()),
                }
            }
            paths.push(path);
        }
    }
    paths
}

/// For each folder, the pairs of its modules of which the first imports from the second.
fn edges(modules: &BTreeMap<Module, String>) -> BTreeMap<Module, BTreeSet<(String, String)>> {
    let mut edges = BTreeMap::<_, BTreeSet<_>>::new();
    for (module, code) in modules {
        for path in imports(module, code) {
            let depth = module.iter().zip(&path).take_while(|(one, other)| one == other).count();
            let (Some(from), Some(name)) = (module.get(depth), path.get(depth)) else { continue };
            let folder = module[..depth].to_vec();
            // A name that the folder passes on belongs to the module that it comes from.
            let passed_on = imports(&folder, &modules[&folder]);
            let origin =
                passed_on.iter().find(|it| it.starts_with(&folder) && it.last() == Some(name));
            let to = origin.map_or(name, |origin| &origin[depth]);
            edges
                .entry(folder)
                .or_default()
                .extend((from != to).then(|| (from.clone(), to.clone())));
        }
    }
    edges
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let (modules, mut layered) = (modules(), 0);
    for (folder, edges) in edges(&modules) {
        let code = &modules[&folder];
        if code.contains("only from those above it") {
            layered += 1;
            let rank =
                |name| code.split("\n\n").position(|it| it.contains(&format!("mod {name};")));
            for (from, to) in edges {
                assert!(
                    rank(to.clone()) <= rank(from.clone()),
                    "in {folder:?}, {from} imports {to}"
                );
            }
        }
    }
    assert!(layered >= 6, "only {layered} folders have layers");
}

#[test]
fn only_a_recursive_grammar_imports_in_a_circle() {
    let mut circular = Vec::new();
    for (folder, mut edges) in edges(&modules()) {
        // Take away imports of modules that import nothing, until only circles and their users are left.
        while let Some(edge) =
            edges.iter().find(|(_, to)| edges.iter().all(|(from, _)| from != to)).cloned()
        {
            edges.remove(&edge);
        }
        circular.extend((!edges.is_empty()).then(|| (folder.join("/"), edges)));
    }
    let folders = Vec::from_iter(circular.iter().map(|(folder, _)| folder));
    assert_eq!(folders, [RECURSIVE_GRAMMAR], "{circular:#?}");
}

#[test]
fn no_folder_is_a_heap() {
    let files = ["src", "tests/cli"].map(|top| files_under(&Path::new(ROOT).join(top))).concat();
    for folder in BTreeSet::from_iter(files.iter().filter_map(|file| file.parent())) {
        let entries = folder.read_dir().unwrap().count();
        assert!(entries <= MOST_IN_A_FOLDER, "{} has {entries} entries", folder.display());
    }
}

#[test]
fn each_large_crate_has_one_user() {
    let users =
        [("clap::", "cli"), ("plotters::", "publish/figure"), ("serde_yaml::", "study/experiment")];
    for (module, code) in modules() {
        for (path, user) in users {
            assert!(
                !code.contains(path) || module.join("/").starts_with(user),
                "{path} in {module:?}"
            );
        }
    }
}

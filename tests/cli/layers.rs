//! Each module of `src` imports only from those declared above it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::project::{ROOT, files_under};

/// The modules that a file declares, in groups that blank rows separate.
fn groups(file: &Path) -> Vec<Vec<String>> {
    let name = |row: &str| Some(row.split_once("mod ")?.1.strip_suffix(';')?.to_owned());
    let text = fs::read_to_string(file).unwrap();
    text.split("\n\n").map(|group| group.lines().filter_map(name).collect()).collect()
}

/// Each file of a module, with its code less comments and tests.
fn code_of(module: &Path) -> Vec<(PathBuf, String)> {
    let files = files_under(module).into_iter().chain([module.with_extension("rs")]);
    let code = |file: PathBuf| {
        let is_test = file
            .strip_prefix(module)
            .is_ok_and(|rest| rest.iter().any(|part| part.to_string_lossy().starts_with("test")));
        let is_rust = file.extension().is_some_and(|extension| extension == "rs");
        let text = fs::read_to_string(&file).ok().filter(|_| is_rust && !is_test)?;
        let rows = text.split("#[cfg(test)]\nmod tests {").next()?.lines();
        Some((file, rows.filter(|row| !row.trim().starts_with("//")).collect()))
    };
    files.filter_map(code).collect()
}

/// The names that follow `prefix` in paths: one, or each of a list in braces.
fn names_after<'a>(prefix: &str, code: &'a str) -> Vec<&'a str> {
    let names = |rest: &'a str| {
        let list = rest.strip_prefix('{').and_then(|list| list.split(';').next());
        let paths = list.map_or(vec![rest], |list| list.split(',').collect());
        paths
            .into_iter()
            .filter_map(|path| path.trim().split(|c: char| !c.is_alphanumeric() && c != '_').next())
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn a_module_imports_only_from_those_above_it() {
    let src = Path::new(ROOT).join("src");
    let (mut imports, mut faults) = (0, Vec::new());
    for layer in ["", "maths", "study", "publish"] {
        let (declarations, prefix) = match layer {
            "" => (src.join("lib.rs"), "crate::".to_owned()),
            _ => (src.join(layer).join("mod.rs"), format!("crate::{layer}::")),
        };
        let groups = groups(&declarations);
        let rank =
            |name: &str| groups.iter().position(|group| group.iter().any(|each| each == name));
        for module in groups.iter().flatten() {
            for (file, code) in code_of(&src.join(layer).join(module)) {
                let depth = file.strip_prefix(src.join(layer)).unwrap().iter().count();
                let to_layer = "super::".repeat(depth - usize::from(file.ends_with("mod.rs")));
                for name in [names_after(&prefix, &code), names_after(&to_layer, &code)].concat() {
                    imports += 1;
                    if name != module && rank(name) > rank(module) {
                        faults.push(format!("{} imports `{name}`", file.display()));
                    }
                }
            }
        }
    }
    assert!(imports > 1000, "only {imports} imports were found");
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn each_large_crate_has_one_user() {
    let src = Path::new(ROOT).join("src");
    let users =
        [("clap::", "cli"), ("plotters::", "publish/figure"), ("serde_yaml::", "study/experiment")];
    for (file, code) in code_of(&src) {
        for (path, user) in users {
            assert!(
                !code.contains(path) || file.starts_with(src.join(user)),
                "{path} in {}",
                file.display()
            );
        }
    }
}

//! The folders depend one way, and the manual is tested.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

const ORDER: [&str; 14] = [
    "error",
    "browser",
    "warnings",
    "color",
    "art",
    "formats",
    "batch",
    "resources",
    "record",
    "plan",
    "gpu",
    "draw",
    "diagnostics",
    "app",
];

fn files(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.with_extension("rs")],
    }
}

/// Each file's path and code, without comments and tests.
fn code(module: &str) -> Vec<(PathBuf, String)> {
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.split("#[cfg(test)]").next().unwrap().lines();
        let code = Vec::from_iter(lines.filter_map(|line| line.split("//").next())).join("\n");
        (path, code)
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(module);
    files(&folder).into_iter().map(read).collect()
}

fn words(code: &str) -> impl Iterator<Item = &str> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}

/// The first name of each path from the crate's root.
fn taken_from_root(code: &str) -> impl Iterator<Item = &str> {
    code.split("crate::").skip(1).flat_map(|path| match path.strip_prefix('{') {
        Some(list) => Vec::from_iter(words(list.split(';').next().unwrap())),
        None => Vec::from_iter(words(path).next()),
    })
}

#[test]
fn each_folder_uses_only_those_before_it() {
    let mut ranks: HashMap<String, usize> = HashMap::new();
    for (rank, module) in ORDER.into_iter().enumerate() {
        let own = code(module);
        ranks.insert(module.into(), rank);
        for (_, code) in &own {
            let words = Vec::from_iter(words(code));
            let defines = |three: &&[&str]| {
                three[0] == "pub" && ["struct", "enum", "trait", "type"].contains(&three[1])
            };
            for definition in words.windows(3).filter(defines) {
                ranks.entry(definition[2].into()).or_insert(rank);
            }
        }
        for (path, code) in &own {
            let unknown =
                Vec::from_iter(taken_from_root(code).filter(|name| !ranks.contains_key(*name)));
            assert!(unknown.is_empty(), "{} uses {unknown:?}, from further on", path.display());
            let names_miniquad = words(code).any(|word| word == "miniquad");
            assert!(!names_miniquad || ["gpu", "app"].contains(&module), "{}", path.display());
        }
    }
    let folders = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap();
    assert_eq!(folders.count(), ORDER.len() + ["bin", "lib.rs"].len());
}

#[test]
fn all_code_in_the_manual_is_compiled() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let library = std::fs::read_to_string(root.join("src/lib.rs")).unwrap();
    let (mut headless, mut effects) = (palbatch::Headless::new(1, 1).unwrap(), 0);
    for page in root.join("docs").read_dir().unwrap().map(Result::unwrap) {
        let (name, text) = (page.file_name(), std::fs::read_to_string(page.path()));
        let (name, text) = (name.to_str().unwrap(), text.unwrap_or_default());
        assert!(!text.contains("```rust") || library.contains(&format!("docs/{name}")), "{name}");
        for block in text.split("```glsl").skip(1) {
            headless.frame().effect(block.split("```").next().unwrap()).unwrap();
            effects += 1;
        }
    }
    assert!(effects > 0);
}

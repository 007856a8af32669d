//! `palbatch web`: a folder that runs the current project in a browser.

mod cargo;
mod serve;

use std::fs;
use std::path::{Path, PathBuf};

use clap::Args;
use palbatch::{Error, Result};

use crate::figures::print;

#[derive(Args)]
pub struct Options {
    /// Build this example
    #[arg(long, value_name = "NAME", conflicts_with = "bin")]
    example: Option<String>,
    /// Build this program, where the project has several
    #[arg(long, value_name = "NAME")]
    bin: Option<String>,
    /// Then serve it, to this computer only
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8080, requires = "serve")]
    port: u16,
}

pub fn run(options: &Options) -> Result<()> {
    let built = cargo::build(options.example.as_deref(), options.bin.as_deref())?;
    let folder = built.target_folder.join("web").join(&built.name);
    let in_folder = |error: std::io::Error| Error::from(error).in_file(&folder);
    if folder.exists() {
        fs::remove_dir_all(&folder).map_err(in_folder)?;
    }
    let mut assets = Vec::new();
    list(&built.project_folder, "assets", &mut assets)?;
    let page = built.palbatch_folder.join("assets/web");
    let loader = [
        (built.wasm, "game.wasm"),
        (built.miniquad_folder.join("js/gl.js"), "gl.js"),
        (page.join("palbatch.js"), "palbatch.js"),
        (page.join("index.html"), "index.html"),
    ];
    let copies = assets.iter().map(|name| (built.project_folder.join(name), name.as_str()));
    for (source, name) in loader.into_iter().chain(copies) {
        let bytes = palbatch::read_file(source)?;
        fs::create_dir_all(folder.join(name).with_file_name("")).map_err(in_folder)?;
        fs::write(folder.join(name), bytes).map_err(in_folder)?;
    }
    let manifest = serde_json::json!({ "name": built.name, "assets": assets });
    fs::write(folder.join("game.json"), manifest.to_string()).map_err(in_folder)?;
    print(folder.display())?;
    if options.serve { serve::serve(&folder, options.port) } else { Ok(()) }
}

/// Adds the files under `name`, as paths from `root` with forward slashes. Hidden ones stay behind.
fn list(root: &Path, name: &str, files: &mut Vec<String>) -> Result<()> {
    let path: PathBuf = root.join(name);
    if path.is_file() {
        files.push(name.to_owned());
    } else if path.is_dir() {
        let entries = path
            .read_dir()
            .and_then(|entries| entries.map(|entry| Ok(entry?.file_name())).collect());
        let mut entries: Vec<_> = entries.map_err(|error| Error::from(error).in_file(&path))?;
        entries.sort();
        for entry in entries
            .iter()
            .map(|entry| entry.to_string_lossy())
            .filter(|entry| !entry.starts_with('.'))
        {
            list(root, &format!("{name}/{entry}"), files)?;
        }
    }
    Ok(())
}

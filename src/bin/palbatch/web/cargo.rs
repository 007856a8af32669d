//! Asks cargo about the project, and has it build the wasm.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use palbatch::{Error, Result};
use serde::Deserialize;

const WASM: &str = "wasm32-unknown-unknown";

pub struct Built {
    pub name: String,
    pub wasm: PathBuf,
    pub project_folder: PathBuf,
    pub target_folder: PathBuf,
    /// The loader's two halves come from the very versions that were linked.
    pub palbatch_folder: PathBuf,
    pub miniquad_folder: PathBuf,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Resolve {
    root: Option<String>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
    default_run: Option<String>,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    #[serde(default, rename = "required-features")]
    features: Vec<String>,
}

pub fn build(example: Option<&str>, bin: Option<&str>) -> Result<Built> {
    let libraries =
        output(Command::new("rustc").args(["--print", "target-libdir", "--target", WASM]))?;
    if !Path::new(libraries.trim()).is_dir() {
        return Err(Error::Invalid(format!(
            "Rust's wasm target is missing; install it with `rustup target add {WASM}`"
        )));
    }
    let metadata = output(Command::new("cargo").args([
        "metadata",
        "--format-version=1",
        "--filter-platform",
        WASM,
    ]))?;
    let metadata: Metadata =
        serde_json::from_str(&metadata).map_err(|cause| Error::Invalid(cause.to_string()))?;
    let project = metadata
        .packages
        .iter()
        .find(|package| Some(&package.id) == metadata.resolve.root.as_ref());
    let project = project.ok_or_else(|| {
        Error::Invalid("run this in the game's own folder, not the workspace's".into())
    })?;
    let folder_of = |name: &str| {
        let package = metadata.packages.iter().find(|package| package.name == name);
        let missing = || Error::Invalid(format!("{} does not depend on {name}", project.name));
        Ok::<_, Error>(package.ok_or_else(missing)?.manifest_path.with_file_name(""))
    };
    let (palbatch_folder, miniquad_folder) = (folder_of("palbatch")?, folder_of("miniquad")?);
    let kind = if example.is_some() { "example" } else { "bin" };
    let target = choose(project, kind, example.or(bin).or(project.default_run.as_deref()))?;

    let mut cargo = Command::new("cargo");
    cargo.args(["build", "--release", "--target", WASM, &format!("--{kind}={}", target.name)]);
    cargo.arg(format!("--features={}", target.features.join(",")));
    // Players wait for every byte.
    for setting in ["opt-level='s'", "lto=true", "codegen-units=1", "strip=true"] {
        cargo.arg(format!("--config=profile.release.{setting}"));
    }
    output(&mut cargo)?;
    let built_in = metadata
        .target_directory
        .join(WASM)
        .join("release")
        .join(example.map_or("", |_| "examples"));
    Ok(Built {
        name: target.name.clone(),
        wasm: built_in.join(format!("{}.wasm", target.name)),
        project_folder: project.manifest_path.with_file_name(""),
        target_folder: metadata.target_directory.clone(),
        palbatch_folder,
        miniquad_folder,
    })
}

fn choose<'a>(project: &'a Package, kind: &str, name: Option<&str>) -> Result<&'a Target> {
    let of_kind = || project.targets.iter().filter(|target| target.kind == [kind]);
    match of_kind().filter(|target| name.is_none_or(|name| target.name == name)).collect::<Vec<_>>()
        [..]
    {
        [target] if target.name != "palbatch" => Ok(target),
        _ if project.name == "palbatch" && name.is_none() => {
            Err(Error::Invalid("choose a program with --example".into()))
        }
        _ => {
            let names: Vec<_> = of_kind().map(|target| &target.name).collect();
            Err(Error::Invalid(format!("choose one of {names:?} with --{kind}")))
        }
    }
}

/// What it prints. Its messages go straight to the user.
fn output(command: &mut Command) -> Result<String> {
    let program = PathBuf::from(command.get_program());
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| Error::from(error).in_file(&program))?;
    if !output.status.success() {
        return Err(Error::Invalid(format!("{} failed", program.display())));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

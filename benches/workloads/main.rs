//! `cargo bench --bench workloads [NAME...]`: what frames of several kinds cost the CPU.

mod batches;
mod cliffs;
mod costumes;
mod figures;
mod maps;
mod passes;
mod stage;
mod timing;

use palbatch::{Error, Result};
use stage::Stage;

type Workload = fn() -> Result<()>;

const WORKLOADS: [(&str, Workload); 9] = [
    ("scale", batches::scale),
    ("rest", batches::rest),
    ("churn", batches::churn),
    ("swing", batches::swing),
    ("costumes", costumes::run),
    ("map", maps::large),
    ("tiles", maps::tiles),
    ("figures", figures::crowd),
    ("passes", passes::whole_screen),
];

fn main() -> Result<()> {
    // Cargo adds `--bench`.
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    let mut known = Vec::from(WORKLOADS.map(|(name, _)| name));
    known.push("cliffs");
    known.extend(cliffs::ALL.map(|cliff| cliff.name));
    if let Some(name) = named.iter().find(|name| !known.contains(&name.as_str())) {
        let choices = known.join(", ");
        return Err(Error::Invalid(format!("there is no workload {name}; choose from {choices}")));
    }
    let is_chosen = |name: &str| named.is_empty() || named.iter().any(|own| own == name);

    println!("{}", Stage::new()?.headless.graphics().device().renderer);
    for (name, workload) in WORKLOADS {
        if is_chosen(name) {
            workload()?;
        }
    }
    for cliff in cliffs::ALL {
        if is_chosen("cliffs") || is_chosen(cliff.name) {
            cliff.run()?;
        }
    }
    Ok(())
}

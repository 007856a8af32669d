//! What any experiment found, as a table, JSON or a page of charts.

use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;
use palbatch::Result;
use serde_json::{Map, Value, json};

use super::timing::Timing;
use crate::figures::{mebibytes, print};

#[derive(Args)]
pub struct Output {
    /// Print the results as JSON
    #[arg(long)]
    json: bool,
    /// Also write a page of charts
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub struct Row {
    pub method: String,
    /// What the experiment varies.
    pub count: u32,
    pub timing: Timing,
    pub more: Map<String, Value>,
}

impl Row {
    pub fn new(method: impl ToString, count: u32, timing: Timing) -> Self {
        Self { method: method.to_string(), count, timing, more: Map::new() }
    }

    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.more.insert(key.into(), value.into());
        self
    }
}

pub struct Results {
    pub title: String,
    pub method: &'static str,
    /// The name of the rows' counts.
    pub counted: &'static str,
    pub renderer: String,
    pub rows: Vec<Row>,
    pub notes: Vec<String>,
    /// It shows only on a terminal.
    pub progress: ProgressBar,
}

impl Results {
    pub fn new(title: String, method: &'static str, counted: &'static str) -> Self {
        let (rows, notes, progress) = (Vec::new(), Vec::new(), ProgressBar::new(0));
        Self { title, method, counted, renderer: String::new(), rows, notes, progress }
    }

    pub fn publish(&self, output: &Output) -> Result<()> {
        self.progress.finish_and_clear();
        if output.json {
            print(self.json())?
        } else {
            print(self.table())?
        }
        output.report.as_ref().map_or(Ok(()), |path| super::report::write(self, path))
    }

    /// Each row's speed is beside the first method's at the same count.
    pub fn table(&self) -> String {
        let first = self.rows.first().map_or("", |row| &row.method);
        let mut lines = vec![
            format!("{} on {}", self.title, self.renderer),
            format!(
                "method       {:>9}  frame ms    cpu ms     draws  MiB sent  vs {first}",
                self.counted
            ),
        ];
        for Row { method, count, timing: Timing { frame_ms, cpu_ms, work }, .. } in &self.rows {
            let base = self
                .rows
                .iter()
                .find(|row| row.count == *count)
                .map_or(0.0, |row| row.timing.frame_ms);
            let (draws, sent, speed) =
                (work.draws, mebibytes(work.uploaded_bytes), base / frame_ms);
            lines.push(format!(
                "{method:13}{count:9}{frame_ms:10.3}{cpu_ms:10.3}{draws:10}{sent:10.2}{speed:8.2}×"
            ));
        }
        [lines, self.notes.clone()].concat().join("\n")
    }

    fn json(&self) -> Value {
        let row = |Row { method, count, timing, more }: &Row| {
            let mut row = json!({
                "method": method,
                self.counted: count,
                "frame_ms": timing.frame_ms,
                "cpu_ms": timing.cpu_ms,
                "draws": timing.work.draws,
                "uploaded_bytes": timing.work.uploaded_bytes,
                "culled_sprites": timing.work.culled_sprites,
            });
            more.iter().for_each(|(key, value)| row[key] = value.clone());
            row
        };
        json!({ "renderer": self.renderer, "results": Vec::from_iter(self.rows.iter().map(row)), "notes": self.notes })
    }
}

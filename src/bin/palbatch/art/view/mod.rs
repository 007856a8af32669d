//! `palbatch view`.

mod exhibit;
mod gif;
mod timing;

use std::path::{Path, PathBuf};

use clap::{Args, value_parser};
use palbatch::{
    App, Clip, Color, Error, Frame, Hot, Key, Palette, Pivot, Result, SwapTable, Text, Window,
};

use self::exhibit::{Exhibit, Subject};
use super::Source;
use crate::output::refuse_overwriting;

/// More would not fit on a line.
const CLIPS_LISTED: usize = 12;

#[derive(Args)]
pub struct View {
    #[command(flatten)]
    source: Source,
    /// Palettes and swap tables
    #[arg(value_name = "PALETTE")]
    palettes: Vec<PathBuf>,
    /// The clip to show [default: the first]
    #[arg(long, value_name = "NAME")]
    clip: Option<String>,
    /// Save the animation as a GIF, and open no window
    #[arg(short, long, value_name = "OUT.gif")]
    output: Option<PathBuf>,
    /// Enlarge the GIF's figures so many times [default: to about 128 pixels]
    #[arg(long, value_name = "N", requires = "output", value_parser = value_parser!(u32).range(1..=64))]
    scale: Option<u32>,
}

impl View {
    pub fn run(self) -> Result<()> {
        // Bad input is reported before, and even without, a window.
        let subject = self.load()?;
        let clip = self.find_clip(&subject.clips)?;
        let Some(output) = &self.output else { return self.open_window(clip) };
        refuse_overwriting(output, subject.art.files().iter().chain(&self.palettes))?;
        gif::save(&subject, &subject.clips[clip], self.scale, output)
    }

    fn open_window(self, first_clip: usize) -> Result<()> {
        let title = format!("{} - palbatch", self.source.file.display());
        palbatch::run(Window::new(title).size(960, 540), move |gfx| {
            let mut exhibit = Hot::load(gfx, move |gfx| Exhibit::new(gfx, &self.load()?))?;
            let mut clip = first_clip as isize;
            Ok(move |frame: &mut Frame, app: &mut App| {
                exhibit.reload(frame);
                let failure = exhibit.failure().map(ToString::to_string).unwrap_or_default();
                let step = isize::from(app.input.keys.pressed(Key::Right))
                    - isize::from(app.input.keys.pressed(Key::Left));
                clip = (clip + step).rem_euclid(exhibit.clips.len() as isize);
                exhibit.draw(frame, &exhibit.clips[clip as usize], app.time);
                let bottom = frame.size().y - 6.0;
                frame.draw(
                    Text::new(&failure)
                        .size(14.0)
                        .color(Color::hex(0xffb0a0))
                        .pivot(Pivot::BOTTOM_LEFT)
                        .at(8.0, bottom),
                );
                if app.input.keys.pressed(Key::Escape) {
                    app.quit();
                }
            })
        })
    }

    fn load(&self) -> Result<Subject> {
        let art = self.source.load()?;
        let mut palettes = Vec::new();
        for path in &self.palettes {
            let own = art.image().palette().map_err(|error| error.in_file(&self.source.file))?;
            palettes.extend(costumes(path, own)?);
        }
        let all =
            Clip::new("all frames", art.frames().iter().map(|frame| frame.duration).enumerate());
        let clips = art.clips().iter().map(|clip| clip.clone().repeats(0)).chain([all]).collect();
        Ok(Subject { art, clips, palettes })
    }

    fn find_clip(&self, clips: &[Clip]) -> Result<usize> {
        let Some(name) = &self.clip else { return Ok(0) };
        clips.iter().position(|clip| clip.name() == name).ok_or_else(|| {
            let known = Vec::from_iter(clips.iter().map(Clip::name).take(CLIPS_LISTED));
            Error::Invalid(format!("there is no clip named {name:?}; the names begin {known:?}"))
                .in_file(&self.source.file)
        })
    }
}

/// A picture whose top row has the art's colours is a swap table. Anything else is a palette.
fn costumes(path: &Path, own: &Palette) -> Result<Vec<(String, Palette)>> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Ok(match SwapTable::load(path).ok().filter(|table| table.lists_any(own)) {
        Some(table) => (1..)
            .zip(table.variants())
            .map(|(n, swap)| (format!("{name} {n}"), own.apply(&swap)))
            .collect(),
        None => vec![(name.into(), own.replace(&Palette::load(path)?))],
    })
}

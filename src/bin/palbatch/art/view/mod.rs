//! `palbatch view`.

use std::path::{Path, PathBuf};

use clap::Args;
use palbatch::{App, Art, Clip, Color, Coloring, Frame, Graphics, Key, LivePalette, Palette};
use palbatch::{Hot, Pivot, Result, Sheet, SwapTable, Text, Vec2, Window};

use super::Source;

const LABEL_HEIGHT: f32 = 28.0;
const BACKGROUND: Color = Color::hex(0x4a5068);

#[derive(Args)]
pub struct View {
    #[command(flatten)]
    source: Source,
    /// Palettes and swap tables
    #[arg(value_name = "PALETTE")]
    palettes: Vec<PathBuf>,
}

struct Exhibit {
    sheet: Sheet,
    clips: Vec<Clip>,
    /// Each with its label. None is the art's own colours.
    costumes: Vec<(String, Option<LivePalette>)>,
}

impl View {
    pub fn run(self) -> Result<()> {
        // Bad input is reported before, and even without, a window.
        self.palettes(&self.source.load()?)?;
        let title = format!("{} - palbatch", self.source.file.display());
        palbatch::run(Window::new(title).size(960, 540), move |gfx| {
            let mut exhibit = Hot::load(gfx, move |gfx| self.load(gfx))?;
            let mut clip = 0;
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

    fn load(&self, gfx: &mut Graphics) -> Result<Exhibit> {
        let art = self.source.load()?;
        let mut costumes = vec![("as saved".to_owned(), None)];
        for (label, palette) in self.palettes(&art)? {
            costumes.push((label, Some(gfx.palette(&palette)?)));
        }
        let all =
            Clip::new("all frames", art.frames().iter().map(|frame| frame.duration).enumerate());
        let clips = art.clips().iter().map(|clip| clip.clone().repeats(0)).chain([all]).collect();
        Ok(Exhibit { sheet: gfx.sheet(&art)?, clips, costumes })
    }

    fn palettes(&self, art: &Art) -> Result<Vec<(String, Palette)>> {
        let mut all = Vec::new();
        for path in &self.palettes {
            let own = art.image().palette().map_err(|error| error.in_file(&self.source.file))?;
            all.extend(costumes(path, own)?);
        }
        Ok(all)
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

impl Exhibit {
    fn draw(&self, frame: &mut Frame, clip: &Clip, time: f64) {
        frame.clear(BACKGROUND);
        let heading = format!("[←→] {}", clip.name());
        frame.draw(Text::new(&heading).at(8.0, 6.0));
        let room = frame.size() - Vec2::new(0.0, 2.0 * LABEL_HEIGHT);
        let figure = self
            .sheet
            .frames()
            .iter()
            .fold(Vec2::ONE, |size, frame| size.max(frame.size.as_vec2()));
        // As many columns as show the figures largest.
        let count = self.costumes.len();
        let cell =
            |columns: usize| room / Vec2::new(columns as f32, count.div_ceil(columns) as f32);
        let fit = |columns| ((cell(columns) - Vec2::new(8.0, LABEL_HEIGHT)) / figure).min_element();
        let columns = (1..=count).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let scale = if fit(columns) >= 1.0 { fit(columns).floor() } else { fit(columns).max(0.0) };
        let sprite = self.sheet.sprite(clip.frame_at(time)).scale(scale).pivot(Pivot::CENTER);
        for (i, (label, palette)) in self.costumes.iter().enumerate() {
            let place = Vec2::new((i % columns) as f32, (i / columns) as f32) + 0.5;
            let center = (place * cell(columns) + Vec2::new(0.0, LABEL_HEIGHT / 2.0)).floor();
            let coloring = palette.as_ref().map_or(Coloring::TINT, Coloring::from);
            frame.draw(sprite.position(center).palette(coloring));
            frame.draw(
                Text::new(label)
                    .size(14.0)
                    .pivot(Pivot::TOP)
                    .at(center.x, center.y + figure.y * scale / 2.0 + 4.0),
            );
        }
    }
}

//! The art in each of its costumes, side by side.

use palbatch::{Art, Clip, Color, Coloring, Frame, Graphics, LivePalette, Palette, Pivot};
use palbatch::{Result, Sheet, Text, Vec2};

const LABEL_HEIGHT: f32 = 28.0;
pub const BACKGROUND: Color = Color::hex(0x4a5068);
/// The label of the art in its own colours.
const OWN_COLORS: &str = "as saved";

/// What the files hold. It is loaded without GL.
pub struct Subject {
    pub art: Art,
    /// There is at least one.
    pub clips: Vec<Clip>,
    /// Each with its label.
    pub palettes: Vec<(String, Palette)>,
}

impl Subject {
    /// The label of each figure, in the order that they are shown.
    pub fn labels(&self) -> impl Iterator<Item = &str> {
        [OWN_COLORS].into_iter().chain(self.palettes.iter().map(|(label, _)| label.as_str()))
    }

    /// The size that holds any of the frames, in the art's pixels.
    pub fn figure_size(&self) -> Vec2 {
        self.art.frames().iter().fold(Vec2::ONE, |size, frame| size.max(frame.size.as_vec2()))
    }
}

/// A grid with a figure in the middle of each cell.
pub struct Layout {
    pub columns: usize,
    pub cell: Vec2,
    /// Where the first row starts.
    pub top: f32,
    pub scale: f32,
}

/// A subject that is ready to draw.
pub struct Exhibit {
    sheet: Sheet,
    figure_size: Vec2,
    pub clips: Vec<Clip>,
    /// Each with its label. None is the art's own colours.
    costumes: Vec<(String, Option<LivePalette>)>,
}

impl Exhibit {
    pub fn new(gfx: &mut Graphics, subject: &Subject) -> Result<Self> {
        let mut costumes = vec![(OWN_COLORS.to_owned(), None)];
        for (label, palette) in &subject.palettes {
            costumes.push((label.clone(), Some(gfx.palette(palette)?)));
        }
        Ok(Self {
            sheet: gfx.sheet(&subject.art)?,
            figure_size: subject.figure_size(),
            clips: subject.clips.clone(),
            costumes,
        })
    }

    /// Fills a window, with the clip's name on top.
    pub fn draw(&self, frame: &mut Frame, clip: &Clip, time: f64) {
        frame.clear(BACKGROUND);
        let heading = format!("[←→] {}", clip.name());
        frame.draw(Text::new(&heading).at(8.0, 6.0));
        let room = frame.size() - Vec2::new(0.0, 2.0 * LABEL_HEIGHT);
        let figure = self.figure_size;
        // As many columns as show the figures largest.
        let count = self.costumes.len();
        let cell =
            |columns: usize| room / Vec2::new(columns as f32, count.div_ceil(columns) as f32);
        let fit = |columns| ((cell(columns) - Vec2::new(8.0, LABEL_HEIGHT)) / figure).min_element();
        let columns = (1..=count).max_by(|&a, &b| fit(a).total_cmp(&fit(b))).unwrap_or(1);
        let scale = if fit(columns) >= 1.0 { fit(columns).floor() } else { fit(columns).max(0.0) };
        let layout = Layout { columns, cell: cell(columns), top: LABEL_HEIGHT / 2.0, scale };
        self.draw_figures(frame, clip.frame_at(time), &layout, Text::new("").size(14.0));
    }

    /// One frame of the art in each costume, over its label in the style of `label_style`.
    pub fn draw_figures(
        &self,
        frame: &mut Frame,
        number: usize,
        layout: &Layout,
        label_style: Text,
    ) {
        let Layout { columns, cell, top, scale } = *layout;
        let sprite = self.sheet.sprite(number).scale(scale).pivot(Pivot::CENTER);
        let to_label = self.figure_size.y * scale / 2.0 + 4.0;
        for (i, (label, palette)) in self.costumes.iter().enumerate() {
            let place = Vec2::new((i % columns) as f32, (i / columns) as f32) + 0.5;
            let center = (place * cell + Vec2::new(0.0, top)).floor();
            let coloring = palette.as_ref().map_or(Coloring::TINT, Coloring::from);
            frame.draw(sprite.position(center).palette(coloring));
            let mut text = label_style.pivot(Pivot::TOP).at(center.x, center.y + to_label);
            text.text = label;
            frame.draw(text);
        }
    }
}

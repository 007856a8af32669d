use crate::{Color, DrawCall, Frame, Sheet};

/// A captured frame, to step through draw by draw.
#[derive(Debug)]
pub(super) struct Frozen {
    pub calls: Vec<DrawCall>,
    pub current: usize,
    shown: Option<Sheet>,
}

impl Frozen {
    pub fn new(calls: &[DrawCall]) -> Self {
        Self {
            calls: calls.iter().filter(|call| call.picture.is_some()).cloned().collect(),
            current: 0,
            shown: None,
        }
    }

    pub fn step(&mut self, by: isize) {
        self.current =
            self.current.saturating_add_signed(by).min(self.calls.len().saturating_sub(1));
        self.shown = self.shown.take().filter(|_| by == 0);
    }

    /// Covers the frame with the picture as it was after the current draw.
    pub fn draw(&mut self, frame: &mut Frame) {
        let Some(picture) = self.calls.get(self.current).and_then(|call| call.picture.as_ref())
        else {
            return;
        };
        self.shown = self.shown.take().or_else(|| frame.sheet_apart(&picture.clone().into()).ok());
        let (middle, scale) =
            (frame.size() / 2.0, (frame.size() / picture.size().as_vec2()).min_element());
        frame.clear(Color::BLACK);
        self.shown
            .iter()
            .for_each(|sheet| frame.draw(sheet.sprite(0).at(middle.x, middle.y).scale(scale)));
    }
}

//! Drawing cannot fail, so whatever it has to leave out is reported here, once.

/// The messages that one renderer has printed.
#[derive(Default)]
pub(crate) struct Warnings(Vec<&'static str>);

impl Warnings {
    pub const STALE_SPRITE: &str = "a sprite was left out, because its sheet, target or palette \
        belongs to another renderer, or was dropped and has since been freed to make room; keep \
        the Sheet, Target or LivePalette for as long as you draw with it";
    pub const TAKES_NO_PALETTE: &str = "a palette was ignored, because its sprite's art has more \
        than 256 colours, or is a target, a plain shape or a sheet_apart; reduce the art's \
        colours and load it with Graphics::sheet, or use a tint or a mask";
    pub const NO_ROW_FOR_PALETTE: &str = "a palette was ignored, because the renderer holds as \
        many as it can, counting each once for every sheet of other colours that it is drawn on; \
        use fewer palettes at a time";
    pub const NO_ROOM_FOR_GLYPH: &str = "a glyph was left out, because the renderer holds as many \
        frames or atlas pages as it can; drop some sheets or targets";
    pub const FOREIGN_MATERIAL: &str = "an effect or palette pass was left out, because it belongs \
        to another renderer; make it with the one that draws it";
    pub const FOREIGN_TARGET: &str = "what was drawn into a target was left out, because the \
        target belongs to another renderer; make it with the one that draws into it";
    pub const FOREIGN_LIGHTING: &str = "a scene was left unlit, because its lighting belongs to \
        another renderer; make it with the one that draws with it";
    pub const NO_LIGHTS: &str = "a scene was left unlit, because its lighting has no lights; call \
        draw_lights before with_lighting";
    pub const NO_ROOM_FOR_LIGHT: &str = "a scene was not lit as it should be, because no target of \
        the frame's size could be made; drop some sheets or targets, or use Window::pixels";
    pub const SHADER_REFUSED: &str = "a draw was left out, because the driver refused its shader; \
        if it has an effect, use only what Effect's documentation lists";
    pub const NO_ROOM_FOR_FIGURE: &str = "a figure was drawn part by part, so its parts may show \
        through each other, because the texture that figures are put together on is full; fade \
        fewer or smaller figures at once";
    pub const UNEQUAL_DATA: &str = "a batch was paired with data of another length, so sprites may \
        get their neighbours' data; keep the data in the batch, with Batch::with_data";

    /// Prints `message`, unless it has been printed before.
    pub fn report(&mut self, message: &'static str) {
        if !self.0.contains(&message) {
            self.0.push(message);
            #[cfg(not(target_arch = "wasm32"))]
            eprintln!("palbatch: {message}");
            #[cfg(target_arch = "wasm32")]
            crate::browser::warn(message);
        }
    }

    pub fn all(&self) -> &[&'static str] {
        &self.0
    }
}

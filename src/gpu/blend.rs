use miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams};

/// How a sprite's colour joins what is behind it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Blend {
    /// It covers.
    #[default]
    Normal,
    /// It adds light: fire, sparks.
    Add,
    /// It darkens: shadows, night.
    Multiply,
    /// It lightens without burning out: fog, glow.
    Screen,
}

impl Blend {
    /// For premultiplied colour.
    pub(super) fn params(self) -> PipelineParams {
        use BlendFactor::{One, OneMinusValue, Value, Zero};
        let over = OneMinusValue(BlendValue::SourceAlpha);
        let (color, alpha) = match self {
            Self::Normal => ((One, over), (One, over)),
            Self::Add => ((One, One), (One, over)),
            Self::Multiply => ((Value(BlendValue::DestinationColor), over), (Zero, One)),
            Self::Screen => ((One, OneMinusValue(BlendValue::SourceColor)), (One, over)),
        };
        let state = |(source, behind)| Some(BlendState::new(Equation::Add, source, behind));
        PipelineParams {
            color_blend: state(color),
            alpha_blend: state(alpha),
            ..Default::default()
        }
    }
}

//! The shaders' source. A draw gets the variant with just what its sprites use.

use crate::Layout;
use crate::plan::{Attribute, Depth, Detail, Draw, Features, Format, MAX_VIEWS, Pages};
use crate::record::SNAP;

/// Drivers really compute `mediump` in 16 bits, which cannot address a large page, and which
/// llvmpipe does at half the speed.
const PREAMBLE: &str = "#version 100\nprecision highp float;\nprecision highp sampler2D;\n";
const VARYINGS: &str = include_str!("../../shaders/varyings.glsl");
const VERTEX_PARTS: [&str; 3] = [
    include_str!("../../shaders/record.glsl"),
    include_str!("../../shaders/place.glsl"),
    include_str!("../../shaders/sprite.vert"),
];
const FRAGMENT: &str = include_str!("../../shaders/sprite.frag");

/// The features that only planning cares about. Each of the others is a switch of the same name.
const NOT_SWITCHES: Features = Features::TRANSLUCENT
    .union(Features::FOCUSED)
    .union(Features::TAKES_NO_PALETTE)
    .union(Features::NO_ROW_FOR_PALETTE);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub format: Format,
    features: Features,
    /// How many atlas pages it can sample, and how many views it has: 1, 2, 4 or 8.
    pub pages: usize,
    pub views: usize,
    /// The number of the effect that it runs.
    pub effect: Option<usize>,
}

impl Variant {
    pub fn of(draw: &Draw) -> Self {
        let mut features = draw.features - NOT_SWITCHES;
        // These cost next to nothing, so they are not worth compiling a variant without.
        features |= Features::when(features.contains(Features::TINTED), Features::FADED);
        features.set(Features::SCALED, draw.format.detail >= Detail::Scaled);
        Self {
            format: draw.format,
            features,
            pages: draw.pages.as_slice().len().next_power_of_two(),
            views: draw.views.len().next_power_of_two(),
            effect: draw.state.scope.shading.effect,
        }
    }

    /// The one with the fewest switches on.
    pub fn least(layout: Layout, effect: Option<usize>) -> Self {
        let detail = if effect.is_some() { Detail::Full } else { Detail::Bare };
        let format = Format { layout, detail, ..Format::default() };
        Self { format, features: Features::PLAIN | Features::SPRITE, pages: 1, views: 1, effect }
    }

    /// The one with the most names in its fragment shader.
    pub fn greatest(effect: usize) -> Self {
        let format = Format {
            layout: Layout::Merged,
            detail: Detail::Full,
            tagged: true,
            depth: Depth::Off,
        };
        let features = Features::all() - NOT_SWITCHES - Features::TRIMMED;
        Self { format, features, pages: Pages::MAX, views: MAX_VIEWS, effect: Some(effect) }
    }

    pub fn attributes(&self) -> Vec<Attribute> {
        self.format.attributes(self.features.contains(Features::QUAD))
    }

    pub fn vertex_source(&self) -> String {
        let mut source = self.header() + &format!("#define SNAP {SNAP}\n");
        for Attribute { name, components, .. } in self.attributes() {
            source += &format!("attribute vec{components} {};\n", name.to_string_lossy());
        }
        source + &VERTEX_PARTS.concat()
    }

    /// An effect's own source goes after this, where the switches' names are free again.
    pub fn fragment_source(&self) -> String {
        let undefined: String =
            self.switches().map(|(name, _)| format!("#undef {name}\n")).collect();
        self.header() + FRAGMENT + &undefined
    }

    fn header(&self) -> String {
        let defined: String =
            self.switches().map(|(name, value)| format!("#define {name} {value}\n")).collect();
        [PREAMBLE, &defined, VARYINGS].concat()
    }

    fn switches(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let features = Features::all()
            .iter_names()
            .map(|(name, bit)| (name, self.features.contains(bit).into()));
        features.chain([
            ("MERGED", (self.format.layout == Layout::Merged).into()),
            ("TAGGED", self.format.tagged.into()),
            ("DEPTH", (self.format.depth != Depth::Off).into()),
            ("TWO_WAY", (self.format.depth == Depth::TwoWay).into()),
            ("EFFECT", self.effect.is_some().into()),
            ("PAGES", self.pages),
            ("VIEWS", self.views),
        ])
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::strategy::ValueTree;
    use proptest::test_runner::TestRunner;

    use super::*;
    use crate::gpu::pipelines::{BUILT_IN, LIGHTING};

    /// There are too many variants to try them all, but a mistake needs only a few switches to show.
    const VARIANTS_TO_TRY: usize = 1500;

    fn any_variant() -> impl Strategy<Value = Variant> {
        let format = (any::<[bool; 3]>(), 0..3usize, 0..3usize);
        (any::<u32>(), format, 0..4u32, 0..4u32).prop_map(|(bits, format, pages, views)| {
            let ([merged, tagged, effect], detail, depth) = format;
            let detail = if effect {
                Detail::Full
            } else {
                [Detail::Bare, Detail::Scaled, Detail::Full][detail]
            };
            let depth =
                if effect { Depth::Off } else { [Depth::Off, Depth::Opaque, Depth::TwoWay][depth] };
            let mut features = Features::from_bits_truncate(bits) - NOT_SWITCHES;
            features -= Features::when(detail < Detail::Full, Features::TURNED | Features::FLASHED)
                | Features::when(!features.contains(Features::MASK), Features::MASKED_QUAD);
            features.set(Features::SCALED, detail >= Detail::Scaled);
            let layout = if merged { Layout::Merged } else { Layout::Compact };
            let format = Format { layout, detail, tagged, depth };
            Variant {
                format,
                features,
                pages: 1 << pages,
                views: 1 << views,
                effect: effect.then_some(0),
            }
        })
    }

    /// Mesa accepts mistakes that phones, browsers and macOS refuse.
    #[test]
    #[ignore = "needs glslangValidator; scripts/check-shaders runs it"]
    fn every_variant_is_valid_glsl_es() {
        let (folder, mut runner) = (tempfile::tempdir().unwrap(), TestRunner::deterministic());
        let mut validator = std::process::Command::new("glslangValidator");
        let effects = Vec::from_iter(BUILT_IN.iter().chain([&LIGHTING]).map(|own| own.concat()));
        for i in 0..VARIANTS_TO_TRY {
            let variant = any_variant().new_tree(&mut runner).unwrap().current();
            let effect = variant.effect.map_or("", |_| &effects[i % effects.len()]);
            for (stage, source) in
                [("vert", variant.vertex_source()), ("frag", variant.fragment_source() + effect)]
            {
                let name = format!("{i}.{stage}");
                std::fs::write(folder.path().join(&name), source).unwrap();
                validator.arg(name);
            }
        }
        let output = validator.current_dir(folder.path()).output().expect("glslangValidator");
        let report = String::from_utf8_lossy(&output.stdout);
        let errors: Vec<_> = report.lines().filter(|line| line.contains("ERROR")).take(9).collect();
        assert!(output.status.success(), "{errors:#?}");
    }
}

//! The shaders' source. A draw gets the variant with just what its sprites use.

use crate::batch::{Format, Layout, Traits};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Variant {
    pub format: Format,
    traits: Traits,
    /// How many atlas pages it can sample: 1, 2, 4 or 8.
    pub pages: usize,
    /// The number of the effect that it runs.
    pub effect: Option<usize>,
}

const SWITCHES: [(&str, Traits); 5] = [
    ("PLAIN", Traits::PLAIN),
    ("MASK", Traits::MASK),
    ("INDEXED", Traits::INDEXED),
    ("TINTED", Traits::TINTED),
    ("FLASHED", Traits::FLASHED),
];

pub(super) const PALETTE_PASS: &str = include_str!("../../shaders/palette_pass.glsl");
const SHARED: &str = include_str!("../../shaders/shared.glsl");

impl Variant {
    pub fn new(format: Format, traits: Traits, pages: usize, effect: Option<usize>) -> Self {
        let switched: Traits = SWITCHES.iter().map(|switch| switch.1).collect();
        Self { format, traits: traits & switched, pages: pages.next_power_of_two(), effect }
    }

    pub fn vertex_source(&self) -> String {
        let layout = match self.format.layout {
            Layout::Compact => include_str!("../../shaders/compact.glsl"),
            Layout::Merged => include_str!("../../shaders/merged.glsl"),
        };
        let corner = include_str!("../../shaders/corner.glsl");
        self.header() + SHARED + corner + layout + include_str!("../../shaders/sprite.vert")
    }

    /// An effect's own source goes after this.
    pub fn fragment_source(&self) -> String {
        self.header() + SHARED + include_str!("../../shaders/sprite.frag")
    }

    fn header(&self) -> String {
        let switches = SWITCHES.map(|(name, bit)| (name, self.traits.contains(bit).into()));
        let numbers = [
            ("MERGED", (self.format.layout == Layout::Merged).into()),
            ("EFFECT", self.effect.is_some().into()),
            ("DETAIL", self.format.detail as usize),
            ("DEPTH", self.format.reversed.into()),
            ("PAGES", self.pages),
        ];
        let defines = switches.iter().chain(&numbers);
        let defines: String =
            defines.map(|(name, value)| format!("#define {name} {value}\n")).collect();
        format!("#version 100\n{defines}")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::batch::Detail;

    fn all_variants() -> HashSet<Variant> {
        let mut variants = HashSet::new();
        for traits in (0..=Traits::all().bits()).map(Traits::from_bits_truncate) {
            for layout in [Layout::Compact, Layout::Merged] {
                for detail in [Detail::Bare, Detail::Scaled, Detail::Full] {
                    for (reversed, pages) in (0..8).map(|i| (i % 2 == 0, 1 << (i / 2))) {
                        let format = Format { layout, detail, reversed };
                        if traits.intersects(Traits::PLAIN | Traits::MASK | Traits::INDEXED)
                            && (detail == Detail::Full || !traits.contains(Traits::FLASHED))
                            && (layout, detail) != (Layout::Merged, Detail::Scaled)
                        {
                            variants.insert(Variant::new(format, traits, pages, None));
                            let effect = (detail == Detail::Full && !reversed).then_some(0);
                            variants.insert(Variant::new(format, traits, pages, effect));
                        }
                    }
                }
            }
        }
        variants
    }

    /// Mesa accepts mistakes that phones, browsers and macOS refuse.
    #[test]
    #[ignore = "needs glslangValidator; scripts/check-shaders runs it"]
    fn every_variant_is_valid_glsl_es() {
        let folder = tempfile::tempdir().unwrap();
        let mut validator = std::process::Command::new("glslangValidator");
        for (i, variant) in all_variants().iter().enumerate() {
            let stages = [
                ("vert", variant.vertex_source()),
                ("frag", variant.fragment_source() + variant.effect.map_or("", |_| PALETTE_PASS)),
            ];
            for (stage, source) in stages {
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

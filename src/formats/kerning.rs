//! Kerning from a font's GPOS table, where most fonts keep it. fontdue reads only the older `kern`.

use std::sync::Mutex;

use rustc_hash::FxHashMap;
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, GlyphId, Tag};

#[derive(Debug)]
pub(crate) struct Kerning {
    font: Vec<u8>,
    lookups: Vec<u16>,
    /// The pairs asked for so far, in ems. A font's classes can stand for millions of them.
    known: Mutex<FxHashMap<[u16; 2], f32>>,
}

impl Kerning {
    /// None if the font has no such kerning.
    pub fn of(font: &[u8]) -> Option<Self> {
        let features = Face::parse(font, 0).ok()?.tables().gpos?.features;
        let kerns = features.into_iter().filter(|feature| feature.tag == Tag::from_bytes(b"kern"));
        let mut lookups: Vec<_> = kerns.flat_map(|feature| feature.lookup_indices).collect();
        lookups.sort_unstable();
        lookups.dedup();
        (!lookups.is_empty()).then(|| Self {
            font: font.to_vec(),
            lookups,
            known: Mutex::default(),
        })
    }

    /// In ems.
    pub fn between(&self, pair: [u16; 2]) -> Option<f32> {
        Some(
            *self
                .known
                .lock()
                .ok()?
                .entry(pair)
                .or_insert_with(|| self.look_up(pair).unwrap_or(0.0)),
        )
    }

    fn look_up(&self, pair: [u16; 2]) -> Option<f32> {
        let face = Face::parse(&self.font, 0).ok()?;
        let (all, [left, right]) = (face.tables().gpos?.lookups, pair.map(GlyphId));
        let adjustment = |table| {
            let PositioningSubtable::Pair(table) = table else { return None };
            let index = table.coverage().get(left)?;
            let (first, _) = match table {
                PairAdjustment::Format1 { sets, .. } => sets.get(index)?.get(right)?,
                PairAdjustment::Format2 { classes, matrix, .. } => {
                    matrix.get((classes.0.get(left), classes.1.get(right)))?
                }
            };
            Some(f32::from(first.x_advance))
        };
        // Within a lookup the first table that knows the pair decides, and lookups add up.
        let each = self
            .lookups
            .iter()
            .filter_map(|&i| all.get(i)?.subtables.into_iter().find_map(adjustment));
        Some(each.sum::<f32>() / f32::from(face.units_per_em()))
    }
}

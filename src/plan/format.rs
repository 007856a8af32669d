//! The layout of vertex data. The shaders' declarations are made from it.
//!
//! Each item is one *record*: once in the compact layout, where it is drawn as an instance, and
//! four times in the merged layout, once for each corner. A quad always takes four records, each
//! with the position and colour of one corner.

use std::ffi::CStr;

use super::Layout;

/// How much of a record is stored, in words. Each is cut after the last field in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Detail {
    #[default]
    Bare = 4,
    Scaled = 6,
    Full = 8,
}

/// How a draw uses the depth buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Depth {
    #[default]
    Off,
    /// No pixel needs blending, and the list is stored from front to back.
    Opaque,
    /// The list is stored twice: from front to back for its opaque texels, and then from back to
    /// front for the rest. These are its *opaque half* and its *blended half*.
    TwoWay,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Format {
    pub layout: Layout,
    pub detail: Detail,
    /// Whether each record ends in a [`Tag`].
    pub tagged: bool,
    pub depth: Depth,
}

/// A record's words, before it is cut to its [`Detail`].
pub(super) type Record = [u32; Detail::Full as usize];

/// A [`Tag`] can number this many entries.
pub(super) const MAX_RANKS: usize = 1 << 24;

/// What a record says about its place in the draw. `shaders/record.glsl` takes it apart.
#[derive(Clone, Copy)]
pub(super) struct Tag(u32);

impl Tag {
    #[inline(always)]
    pub fn new(position: usize, view: usize, blended: bool) -> Self {
        Self((position % MAX_RANKS) as u32 | (view as u32) << 24 | u32::from(blended) << 27)
    }

    #[inline(always)]
    pub fn with_quad(self, is_quad: bool) -> Self {
        Self(self.0 | u32::from(is_quad) << 28)
    }
}

/// A record as it is stored. Each [`Detail`] is an even number of words, and a tag is one more.
#[inline(always)]
pub(super) fn cut<const WORDS: usize>(record: Record, tag: Tag) -> [u32; WORDS] {
    let (mut words, detail) = ([tag.0; WORDS], WORDS / 2 * 2);
    words[..detail].copy_from_slice(&record[..detail]);
    words
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scalar {
    Byte,
    Short,
    Float,
}

/// Where an attribute is read from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// At this word from the start of the item's record.
    Record(usize),
    /// This GLSL has neither `gl_VertexID` nor `gl_InstanceID`, so a buffer counts in their place.
    VertexNumber,
    InstanceNumber,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Attribute {
    pub name: &'static CStr,
    pub scalar: Scalar,
    pub components: usize,
    pub source: Source,
}

impl Attribute {
    const fn floats(name: &'static CStr, word: usize) -> Self {
        Self { name, scalar: Scalar::Float, components: 2, source: Source::Record(word) }
    }

    const fn shorts(name: &'static CStr, word: usize) -> Self {
        Self { name, scalar: Scalar::Short, components: 2, source: Source::Record(word) }
    }

    const fn bytes(name: &'static CStr, source: Source) -> Self {
        Self { name, scalar: Scalar::Byte, components: 4, source }
    }
}

/// In the order of a [`Record`].
const FIELDS: [Attribute; 6] = [
    // A sprite's centre, or a quad's corner.
    Attribute::floats(c"a_position", 0),
    // A tint or three 3:3:2 colours, and then opacity.
    Attribute::bytes(c"a_color", Source::Record(2)),
    // 17 bits of frame, and then 15 of palette row.
    Attribute::bytes(c"a_ids", Source::Record(3)),
    Attribute::floats(c"a_scale", 4),
    // The rotation in 65,536ths of a turn, and an effect's parameter.
    Attribute::shorts(c"a_turn", 6),
    Attribute::bytes(c"a_flash", Source::Record(7)),
];

/// An instance that is a quad reads its other corners from the three records after its own.
const LATER_CORNERS: [[&CStr; 2]; 3] =
    [[c"a_position1", c"a_color1"], [c"a_position2", c"a_color2"], [c"a_position3", c"a_color3"]];

impl Format {
    /// How far past its last record a draw may read.
    pub(super) const SLACK_WORDS: usize = LATER_CORNERS.len() * (Detail::Full as usize + 1);

    pub fn record_words(self) -> usize {
        self.detail as usize + usize::from(self.tagged)
    }

    /// The size of the *slot* that one entry of a list takes.
    pub fn slot_words(self) -> usize {
        self.record_words() * if self.layout == Layout::Merged { 4 } else { 1 }
    }

    /// Whether data in this format can be drawn in place of `wanted`.
    pub(super) fn serves(self, wanted: Self) -> bool {
        // A list whose one translucent sprite comes and goes need not be packed again each time.
        let depth_serves = self.depth == wanted.depth
            || (self.depth, wanted.depth) == (Depth::TwoWay, Depth::Opaque);
        depth_serves
            && self.layout == wanted.layout
            && self.detail >= wanted.detail
            && self.tagged >= wanted.tagged
    }

    /// All that a shader may read from data in this format.
    pub fn attributes(self, has_quads: bool) -> Vec<Attribute> {
        let stored = |field: &Attribute| matches!(field.source, Source::Record(word) if word < self.detail as usize);
        let mut all: Vec<_> = FIELDS.into_iter().filter(stored).collect();
        all.push(Attribute::bytes(c"a_vertex", Source::VertexNumber));
        if self.tagged {
            all.push(Attribute::bytes(c"a_tag", Source::Record(self.detail as usize)));
        }
        if self.layout == Layout::Compact {
            all.push(Attribute::bytes(c"a_instance", Source::InstanceNumber));
        }
        if self.layout == Layout::Compact && has_quads {
            for ([position, color], later) in LATER_CORNERS.into_iter().zip(1..) {
                let start = later * self.record_words();
                all.push(Attribute::floats(position, start));
                all.push(Attribute::bytes(color, Source::Record(start + 2)));
            }
        }
        all
    }
}

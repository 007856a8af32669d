//! Makes one [`List`] of a group's segments.

use std::ops::Range;

use super::joining::Group;
use super::list::{Entry, List};
use crate::record::{Kind, Recording};
use crate::{Quad, Sprite};

/// Neighbouring items of one kind that share a view and a version of the palettes.
#[derive(Clone)]
pub(super) struct Part {
    pub is_quads: bool,
    pub items: Range<usize>,
    pub view: usize,
    pub palette_version: u32,
}

/// Sets `parts` to a group's segments, with those that follow on from each other joined.
pub(super) fn parts_of(group: &Group, recording: &Recording, parts: &mut Vec<Part>) {
    parts.clear();
    for segment in &group.segments {
        let state = recording.state_of(segment);
        let part = Part {
            is_quads: segment.kind == Kind::Quads,
            items: segment.items(),
            view: group.views.iter().position(|view| *view == state.scope.view).unwrap_or(0),
            palette_version: state.moment.palette_version,
        };
        let key = |part: &Part| (part.is_quads, part.view, part.palette_version);
        match parts.last_mut() {
            Some(last) if key(last) == key(&part) && last.items.end == part.items.start => {
                last.items.end = part.items.end;
            }
            _ => parts.push(part),
        }
    }
}

/// How many quads the parts hold.
pub(super) fn quad_count(parts: &[Part]) -> usize {
    parts.iter().filter(|part| part.is_quads).map(|part| part.items.len()).sum()
}

/// The parts' items as one list. `entries` is used if they are not simply one run of items.
pub(super) fn list_of<'a>(
    parts: &[Part],
    (sprites, quads): (&'a [Sprite], &'a [Quad]),
    entries: &'a mut Vec<Entry>,
) -> List<'a> {
    match parts {
        [Part { is_quads: false, items, view: 0, .. }] => List::whole(&sprites[items.clone()], &[]),
        [Part { is_quads: true, items, view: 0, .. }] => List::whole(&[], &quads[items.clone()]),
        _ => {
            entries.clear();
            for part in parts {
                entries.extend(
                    part.items.clone().map(|index| Entry::new(index, part.is_quads, part.view)),
                );
            }
            List { sprites, quads, entries: Some(entries) }
        }
    }
}

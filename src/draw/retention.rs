//! Decides when a sheet or palette can be freed.
//!
//! A sprite is a plain value, so it cannot own what it names. Instead, a resource whose last
//! handle is dropped becomes an orphan, and goes once no batch and no recent draw uses it.

use fixedbitset::FixedBitSet;

use crate::batch::{Catalog, Items, Lease, Leases, PaletteKey};

#[derive(Clone, Copy, Debug)]
pub(super) enum Resource {
    Sheet(usize),
    Palette(PaletteKey),
}

/// The resources that one list of sprites was last seen to use.
#[derive(Default)]
pub(super) struct Uses {
    sheets: FixedBitSet,
    palettes: FixedBitSet,
    /// When they were listed.
    epoch: u64,
    edited_since: bool,
}

impl Uses {
    /// Lists them again if that could matter, which in most frames it cannot. Returns whether
    /// that found something gone, in which case the list's vertex data is out of date.
    pub fn refresh(
        &mut self,
        items: &impl Items,
        edited: bool,
        catalog: &Catalog,
        retention: &Retention,
    ) -> bool {
        self.edited_since |= edited;
        if !self.edited_since || self.epoch == retention.epoch {
            return false;
        }
        self.forget();
        (self.epoch, self.edited_since) = (retention.epoch, false);
        let (mut last, mut missing) = (None, false);
        for (frame, coloring) in items.iter().map(|item| item.frame_and_coloring()) {
            if last.replace(frame) != Some(frame) {
                match catalog.frame(frame) {
                    Some(frame) => self.sheets.grow_and_insert(frame.sheet as usize),
                    None => missing = true,
                }
            }
            match coloring.palette() {
                Some(key) if catalog.palette(key).is_some() => {
                    self.palettes.grow_and_insert(key.row())
                }
                Some(_) => missing = true,
                None => {}
            }
        }
        missing
    }

    pub fn forget(&mut self) {
        self.sheets.clear();
        self.palettes.clear();
        self.epoch = 0;
    }

    fn contains(&self, resource: Resource) -> bool {
        match resource {
            Resource::Sheet(sheet) => self.sheets.contains(sheet),
            Resource::Palette(key) => self.palettes.contains(key.row()),
        }
    }
}

pub(super) struct Retention {
    leases: Leases<Resource>,
    orphans: Vec<Resource>,
    /// Moves on when anything is made or dropped.
    epoch: u64,
    swept_epoch: u64,
}

impl Retention {
    pub fn new(renderer: u32) -> Self {
        Self { leases: Leases::new(renderer), orphans: Vec::new(), epoch: 1, swept_epoch: 1 }
    }

    pub fn lease(&mut self, resource: Resource) -> Lease<Resource> {
        self.touch();
        self.leases.issue(resource)
    }

    /// Notes that a list of sprites has gone, and with it perhaps an orphan's last use.
    pub fn touch(&mut self) {
        self.epoch += 1;
    }

    /// Call this before a frame's draws, so that they can vouch for the new orphans.
    pub fn adopt_orphans(&mut self) {
        let before = self.orphans.len();
        self.orphans.extend(self.leases.take_returned());
        self.epoch += u64::from(self.orphans.len() > before);
    }

    /// Keeps for good whatever has been dropped so far.
    pub fn keep_dropped(&mut self) {
        self.leases.take_returned().for_each(drop);
    }

    /// Frees the orphans that none of `users` uses.
    pub fn sweep<'a>(
        &mut self,
        users: impl Iterator<Item = &'a Uses> + Clone,
        free: impl FnMut(Resource),
    ) {
        if std::mem::replace(&mut self.swept_epoch, self.epoch) != self.epoch {
            let unused =
                |&mut orphan: &mut Resource| !users.clone().any(|uses| uses.contains(orphan));
            self.orphans.extract_if(.., unused).for_each(free);
        }
    }
}

//! Decides where on which texture page each image goes.

use etagere::{AllocId, AtlasAllocator};
use glam::UVec2;
use slab::Slab;

use crate::{Error, Result};

/// Most games fit on the first page. Later ones are larger, as one draw samples only a few.
const FIRST_PAGE_SIDE: u32 = 2048;
const LATER_PAGE_SIDE: u32 = 4096;
/// The frame table stores a page and an x in one float.
const MAX_PAGES: u64 = 1024;

/// A rectangle that [`Atlas`] handed out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    pub page: u16,
    pub corner: UVec2,
    /// None where the image has the page to itself.
    shared: Option<AllocId>,
}

impl Space {
    pub fn is_shared(&self) -> bool {
        self.shared.is_some()
    }
}

struct Page {
    size: UVec2,
    shelves: Option<AtlasAllocator>,
}

pub(crate) struct Atlas {
    pages: Slab<Page>,
    max_side: u32,
}

impl Atlas {
    pub fn new(max_side: u32) -> Self {
        Self { pages: Slab::new(), max_side }
    }

    /// Whether an image would share a page. One that would fill much of it gets its own.
    pub fn shares(&self, size: UVec2) -> bool {
        let side = u64::from(LATER_PAGE_SIDE.min(self.max_side));
        let size = size.as_u64vec2();
        size.max_element() <= side && size.element_product() <= side * side / 4
    }

    /// The longest side that fits on a shared page.
    pub fn shared_side(&self) -> u32 {
        LATER_PAGE_SIDE.min(self.max_side)
    }

    pub fn is_full(&self) -> bool {
        self.pages.len() as u64 == MAX_PAGES
    }

    /// Starts a shared page with an image that [`shares`](Self::shares).
    pub fn allocate_on_new_page(&mut self, size: UVec2) -> Result<Space> {
        let side = if self.pages.is_empty() { FIRST_PAGE_SIDE } else { LATER_PAGE_SIDE };
        let side = side.min(self.max_side);
        let shelves = AtlasAllocator::new(etagere::size2(side as i32, side as i32));
        self.add_page(UVec2::splat(side), Some(shelves))?;
        Ok(self.allocate_on_shared_page(size).expect("it fits on an empty page"))
    }

    /// Gives an image a page of its own.
    pub fn allocate_page(&mut self, size: UVec2) -> Result<Space> {
        let longest = size.max_element().into();
        Error::check_limit("the texture's side on this GPU", longest, self.max_side.into())?;
        let page = self.add_page(size.max(UVec2::ONE), None)?;
        Ok(Space { page, corner: UVec2::ZERO, shared: None })
    }

    /// Returns whether that emptied the page, which is then gone.
    pub fn free(&mut self, space: Space) -> bool {
        let page = usize::from(space.page);
        if let (Some(shelves), Some(id)) = (&mut self.pages[page].shelves, space.shared) {
            shelves.deallocate(id);
            if !shelves.is_empty() {
                return false;
            }
        }
        self.pages.remove(page);
        true
    }

    pub fn page_size(&self, page: u16) -> UVec2 {
        self.pages[page.into()].size
    }

    /// None if no shared page has room.
    pub fn allocate_on_shared_page(&mut self, size: UVec2) -> Option<Space> {
        let size = size.max(UVec2::ONE);
        let size = etagere::size2(size.x.try_into().ok()?, size.y.try_into().ok()?);
        self.pages.iter_mut().find_map(|(index, page)| {
            let found = page.shelves.as_mut()?.allocate(size)?;
            let corner = UVec2::new(found.rectangle.min.x as u32, found.rectangle.min.y as u32);
            Some(Space { page: index as u16, corner, shared: Some(found.id) })
        })
    }

    fn add_page(&mut self, size: UVec2, shelves: Option<AtlasAllocator>) -> Result<u16> {
        Error::check_limit("the number of atlas pages", self.pages.len() as u64 + 1, MAX_PAGES)?;
        Ok(self.pages.insert(Page { size, shelves }) as u16)
    }
}

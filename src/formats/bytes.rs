//! Reads binary files, with the offset in any error.

use crate::{Error, Result};

#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    rest: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes, offset: 0 }
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        Error::invalid(cause).at(format_args!("byte {}", self.offset))
    }

    /// Splits off the next `len` bytes.
    pub fn take(&mut self, len: usize) -> Result<Self> {
        let split = self.rest.split_at_checked(len);
        let (taken, rest) = split.ok_or_else(|| self.error("the file is cut short or damaged"))?;
        let taken = Self { rest: taken, offset: self.offset };
        *self = Self { rest, offset: self.offset + len };
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let taken = self.take(N)?.rest;
        Ok(std::array::from_fn(|i| taken[i]))
    }

    pub fn u8(&mut self) -> Result<u8> {
        self.array().map(u8::from_le_bytes)
    }

    /// Little-endian.
    pub fn u16(&mut self) -> Result<u16> {
        self.array().map(u16::from_le_bytes)
    }

    /// Little-endian.
    pub fn u32(&mut self) -> Result<u32> {
        self.array().map(u32::from_le_bytes)
    }
}

/// Decompresses no more than is wanted, however much the data would give.
pub(super) fn read_up_to(decoder: impl std::io::Read, len: usize) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut decoder.take(len as u64), &mut bytes)?;
    Ok(bytes)
}

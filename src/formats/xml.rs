//! XML, as people save it: with a declaration, a DTD or blank lines before them.

use roxmltree::{Document, Node, ParsingOptions};

use crate::error::Budget;
use crate::{Error, Result};

/// The parser recurses, and would run out of stack.
const MAX_NESTING: u64 = 256;
/// Each takes about 80 bytes.
const MAX_PARTS: u64 = 4_000_000;
/// The parser compares each with all before it.
const MAX_ATTRIBUTES: u64 = 64;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // No editor writes them, and a few can stand for gigabytes.
    if text.contains("<!ENTITY") {
        return Err(Error::invalid("XML that declares entities is not supported"));
    }
    check_limits(text)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text.trim_start(), options);
    document.map_err(|cause| Error::Invalid(format!("the XML is damaged: {cause}")))
}

pub(super) fn at_line(error: Error, node: Node) -> Error {
    error.at(format_args!("line {}", node.document().text_pos_at(node.range().start).row))
}

/// Skims the text, and leaves its mistakes for the parser to name.
fn check_limits(mut text: &str) -> Result<()> {
    let (mut open, mut parts) =
        (0u64, Budget::new("the number of XML tags and attributes", MAX_PARTS));
    while let Some((_, tag)) = text.split_once('<') {
        parts.spend(1)?;
        let past = |start, end| tag[start..].split_once(end).map_or("", |(_, rest)| rest);
        text = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => past(3, "-->"),
            [b'!', b'[', ..] => past(2, "]]>"),
            // As in the parser, quotes mean nothing in a DTD's declarations.
            [b'!', b'E' | b'A' | b'N', ..] => past(1, ">"),
            [b'?', ..] => past(1, "?>"),
            [b'/', ..] => {
                open = open.saturating_sub(1);
                tag
            }
            _ => {
                let (end, attributes) = measure_tag(tag);
                open += u64::from(!tag[..end].ends_with('/') && !tag.starts_with('!'));
                Error::check_limit("the nesting of XML elements", open, MAX_NESTING)?;
                Error::check_limit(
                    "an XML tag's number of attributes",
                    attributes,
                    MAX_ATTRIBUTES,
                )?;
                parts.spend(attributes)?;
                &tag[end..]
            }
        };
    }
    Ok(())
}

/// Where an opening tag ends, and how many quoted values it has.
fn measure_tag(tag: &str) -> (usize, u64) {
    let (mut quote, mut values) = (None, 0);
    let end = tag.bytes().position(|byte| {
        match quote {
            None if matches!(byte, b'"' | b'\'') => (quote, values) = (Some(byte), values + 1),
            Some(opening) if opening == byte => quote = None,
            _ => {}
        }
        quote.is_none() && matches!(byte, b'>' | b'<')
    });
    (end.unwrap_or(tag.len()), values)
}

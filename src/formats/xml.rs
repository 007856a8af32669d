//! XML, as people save it: with a declaration, a DTD or blank lines before them.

use roxmltree::{Document, Node, ParsingOptions};

use crate::{Error, Result};

/// The parser recurses, and would run out of stack.
const MAX_NESTING: u64 = 256;

pub(super) fn parse(text: &str) -> Result<Document<'_>> {
    // No editor writes them, and a few can stand for gigabytes.
    if text.contains("<!ENTITY") {
        return Err(Error::invalid("XML that declares entities is not supported"));
    }
    Error::check_limit("the nesting of XML elements", nesting(text), MAX_NESTING)?;
    let options = ParsingOptions { allow_dtd: true, ..Default::default() };
    let document = Document::parse_with_options(text.trim_start(), options);
    document.map_err(|cause| Error::Invalid(format!("the XML is damaged: {cause}")))
}

pub(super) fn at_line(error: Error, node: Node) -> Error {
    error.at(format_args!("line {}", node.document().text_pos_at(node.range().start).row))
}

/// How many elements are ever open at once.
fn nesting(mut text: &str) -> u64 {
    let (mut open, mut most) = (0u64, 0);
    while let Some((_, tag)) = text.split_once('<') {
        let past = |end| tag.split_once(end).map_or("", |(_, rest)| rest);
        text = match tag.as_bytes() {
            [b'!', b'-', b'-', ..] => tag[3..].split_once("-->").map_or("", |(_, rest)| rest),
            [b'!', b'[', ..] => past("]]>"),
            [b'?', ..] => past("?>"),
            [b'/', ..] => {
                open = open.saturating_sub(1);
                tag
            }
            bytes => {
                let mut quote = None;
                let ends = |&byte: &u8| {
                    match quote {
                        None if matches!(byte, b'"' | b'\'') => quote = Some(byte),
                        Some(opening) if opening == byte => quote = None,
                        _ => {}
                    }
                    quote.is_none() && matches!(byte, b'>' | b'<')
                };
                let (inside, rest) = tag.split_at(bytes.iter().position(ends).unwrap_or(tag.len()));
                open += u64::from(!inside.ends_with('/') && !inside.starts_with('!'));
                most = most.max(open);
                rest
            }
        };
    }
    most
}

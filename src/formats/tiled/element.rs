//! Reads attributes, with the line in any error.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use glam::Vec2;
use roxmltree::Node;

use crate::formats::files;
use crate::formats::xml::at_line;
use crate::{Color, Error, Properties, Result};

pub(super) trait Element<'a, 'x: 'a>: Copy {
    fn node(self) -> Node<'a, 'x>;

    fn error(self, cause: impl std::fmt::Display) -> Error {
        at_line(Error::invalid(cause), self.node())
    }

    fn child(self, tag: &str) -> Option<Node<'a, 'x>> {
        self.node().children().find(|child| child.has_tag_name(tag))
    }

    fn all(self, tag: &'static str) -> impl Iterator<Item = Node<'a, 'x>> {
        self.node().children().filter(move |child| child.has_tag_name(tag))
    }

    fn get<T: FromStr>(self, name: &str) -> Result<Option<T>> {
        let wrong = |text| self.error(format_args!("{name} cannot be \"{text:.40}\""));
        self.node()
            .attribute(name)
            .map(|text| text.trim().parse().map_err(|_| wrong(text)))
            .transpose()
    }

    fn need<T: FromStr>(self, name: &str) -> Result<T> {
        self.get(name)?.ok_or_else(|| self.error(format_args!("{name} is missing")))
    }

    fn or<T: FromStr>(self, name: &str, default: T) -> Result<T> {
        Ok(self.get(name)?.unwrap_or(default))
    }

    fn pair(self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        let pair = Vec2::new(self.or(x, default)?, self.or(y, default)?);
        if pair.is_finite() {
            Ok(pair)
        } else {
            Err(self.error(format_args!("{x} and {y} must be finite")))
        }
    }

    /// Tiled puts alpha first.
    fn color(self, name: &str) -> Result<Option<Color>> {
        let digits = self.node().attribute(name).unwrap_or_default().trim().trim_start_matches('#');
        let color = (!digits.is_empty()).then(|| self.need::<Color>(name)).transpose()?;
        Ok(color.map(|c| if digits.len() == 8 { Color::rgba(c.g, c.b, c.a, c.r) } else { c }))
    }

    /// A file named relative to the file `within`.
    fn path(self, name: &str, within: &Path) -> Result<PathBuf> {
        Ok(files::beside(within, &self.need::<String>(name)?))
    }

    fn class(self) -> Option<&'a str> {
        self.node()
            .attribute("class")
            .or(self.node().attribute("type"))
            .filter(|class| !class.is_empty())
    }

    fn properties(self) -> Result<Properties> {
        let mut properties = Properties::default();
        for property in self.child("properties").iter().flat_map(Node::descendants) {
            if !property.has_tag_name("property") || property.child("properties").is_some() {
                continue;
            }
            let classes =
                property.ancestors().filter(|node| node.has_tag_name("property")).take(64);
            let mut names: Vec<_> = classes.filter_map(|node| node.attribute("name")).collect();
            let length = names.iter().map(|name| name.len() as u64).sum();
            Error::check_limit("the length of a property's name", length, 256)?;
            names.reverse();
            let value = match property.attribute("type") {
                Some("color") => property.color("value")?.map(|color| color.to_string()),
                _ => property.attribute("value").or(property.text()).map(String::from),
            };
            properties.0.insert(names.join("."), value.unwrap_or_default());
        }
        Ok(properties)
    }
}

impl<'a, 'x> Element<'a, 'x> for Node<'a, 'x> {
    fn node(self) -> Self {
        self
    }
}

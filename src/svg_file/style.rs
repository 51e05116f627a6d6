//! Works out which value of each property holds for an element, and finds the elements that others refer to.

use std::collections::HashMap;

use roxmltree::Document;

use super::budget::SvgBudget;
use super::css::{Property, StyleSheet, declarations};
use super::fault::{SAVE_AGAIN, SvgFault, SvgResult, XmlNode};

const SVG_NAMESPACE: &str = "http://www.w3.org/2000/svg";
const XLINK_NAMESPACE: &str = "http://www.w3.org/1999/xlink";

/// The properties that pass from an element to its children.
#[rustfmt::skip]
const INHERITED: [&str; 20] = [
    "clip-rule", "color", "fill", "fill-opacity", "fill-rule", "marker", "marker-end", "marker-mid", "marker-start",
    "paint-order", "stroke", "stroke-dasharray", "stroke-dashoffset", "stroke-linecap", "stroke-linejoin",
    "stroke-miterlimit", "stroke-opacity", "stroke-width", "visibility", "color-interpolation",
];
/// The others that matter. Any that is in neither list changes nothing in a still drawing with no text.
#[rustfmt::skip]
const NOT_INHERITED: [&str; 17] = [
    "animation", "animation-name", "backdrop-filter", "clip-path", "d", "display", "filter", "mask", "mask-image",
    "mix-blend-mode", "opacity", "overflow", "stop-color", "stop-opacity", "transform", "transform-origin",
    "vector-effect",
];

/// The properties that hold for one element. A value is read only where it is used.
#[derive(Clone, Default)]
pub struct ElementStyle<'a>(Vec<Property<'a>>);

/// A file's style sheet and its ids, and what using them has cost.
pub struct SvgDocument<'a> {
    sheet: StyleSheet<'a>,
    ids: HashMap<&'a str, XmlNode<'a>>,
    pub budget: SvgBudget,
}

/// The name of an element of SVG's own. Editors keep their notes in other namespaces.
pub fn svg_name<'a>(node: XmlNode<'a>) -> Option<&'a str> {
    let name = node.tag_name();
    (node.is_element() && name.namespace().is_none_or(|namespace| namespace == SVG_NAMESPACE)).then(|| name.name())
}

impl<'a> ElementStyle<'a> {
    pub fn get(&self, name: &str) -> Option<Property<'a>> {
        self.0.iter().find(|property| property.name == name).copied()
    }

    /// The property, unless it is `none`.
    pub fn unless_none(&self, name: &str) -> Option<Property<'a>> {
        self.get(name).filter(|property| property.value != "none")
    }

    pub fn is(&self, name: &str, value: &str) -> bool {
        self.get(name).is_some_and(|property| property.value.eq_ignore_ascii_case(value))
    }

    pub fn is_hidden(&self) -> bool {
        self.is("visibility", "hidden") || self.is("visibility", "collapse")
    }
}

impl<'a> SvgDocument<'a> {
    pub fn new(document: &'a Document<'a>) -> SvgResult<Self> {
        let sheet = StyleSheet::of(document.descendants().filter(|node| svg_name(*node) == Some("style")))?;
        // Of two elements with one id, the first counts.
        let ids = document.descendants().rev().filter_map(|node| Some((node.attribute("id")?, node))).collect();
        Ok(Self { sheet, ids, budget: SvgBudget::default() })
    }

    pub fn style_of(&mut self, element: XmlNode<'a>, parent: &ElementStyle<'a>) -> SvgResult<ElementStyle<'a>> {
        let attributes = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let mut given: Vec<_> = attributes
            .map(|own| Property { name: own.name(), value: own.value().trim(), is_important: false, home: element })
            .collect();
        given.extend(self.sheet.properties_of(element, &mut self.budget)?);
        given.extend(declarations(element.attribute("style").unwrap_or_default(), element));
        given.retain(|property| INHERITED.contains(&property.name) || NOT_INHERITED.contains(&property.name));
        given.sort_by_key(|property| property.is_important);

        let mut properties = parent.0.clone();
        properties.retain(|property| INHERITED.contains(&property.name));
        for property in given.into_iter().filter(|property| !property.value.is_empty()) {
            properties.retain(|earlier| earlier.name != property.name);
            properties.extend(match property.value {
                "inherit" => parent.get(property.name),
                "unset" => parent.get(property.name).filter(|_| INHERITED.contains(&property.name)),
                "initial" => None,
                _ => Some(property),
            });
        }
        self.budget.add_steps(properties.iter().map(|property| property.value.len()).sum(), element)?;
        Ok(ElementStyle(properties))
    }

    /// The style of an element that inherits from where it stands, rather than from where it is used.
    pub fn style_in_place(&mut self, element: XmlNode<'a>) -> SvgResult<ElementStyle<'a>> {
        let lineage: Vec<_> = element.ancestors().filter(XmlNode::is_element).collect();
        lineage.into_iter().rev().try_fold(ElementStyle::default(), |parent, element| {
            self.budget.look_at(element)?;
            self.style_of(element, &parent)
        })
    }

    /// The element that `#id` names.
    pub fn find(&self, link: &str, asker: XmlNode) -> SvgResult<XmlNode<'a>> {
        let Some(id) = link.strip_prefix('#') else {
            let cure = "paste what it refers to into this file";
            return Err(SvgFault::in_text(
                asker,
                link,
                "this refers to another file, and an SVG may read no other",
                cure,
            ));
        };
        let missing = || SvgFault::in_text(asker, link, "no element of this SVG has that id", SAVE_AGAIN);
        self.ids.get(id).copied().ok_or_else(missing)
    }

    /// The element that another's `href` names, if it has one.
    pub fn linked_by(&self, element: XmlNode) -> SvgResult<Option<XmlNode<'a>>> {
        let link = element.attribute("href").or_else(|| element.attribute((XLINK_NAMESPACE, "href")));
        link.map(|link| self.find(link.trim(), element)).transpose()
    }
}

/// The link in `url(#id)`, and what follows that.
pub fn split_url(value: &str) -> Option<(&str, &str)> {
    let (link, rest) = value.strip_prefix("url(")?.split_once(')')?;
    Some((link.trim().trim_matches(['"', '\'']), rest.trim()))
}

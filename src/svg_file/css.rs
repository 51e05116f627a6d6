//! The CSS that editors write: declarations, and style sheets whose selectors name types, classes and ids.

use super::budget::SvgBudget;
use super::fault::{SvgFault, SvgResult, XmlNode};

const INLINE_STYLES: &str = "export it with presentation attributes or inline styles, rather than a style sheet";

/// One property and its value, from an attribute or from CSS.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub name: &'a str,
    pub value: &'a str,
    pub is_important: bool,
    /// The element that it is written in.
    pub home: XmlNode<'a>,
}

/// The rules of all of a file's `style` elements, from the weakest to the strongest.
pub struct StyleSheet<'a> {
    rules: Vec<CssRule<'a>>,
    blocks: Vec<Vec<Property<'a>>>,
}

/// One selector, and the number of the block of properties that it gives.
struct CssRule<'a> {
    /// From the outermost element to the one that it selects.
    selector: Vec<SelectorStep<'a>>,
    block: usize,
}

/// What one element must be, as in `path.outline`.
struct SelectorStep<'a> {
    /// Each is a type, `*`, `.class` or `#id`.
    tests: Vec<&'a str>,
    /// Whether the step before must be its parent, rather than any ancestor.
    is_child: bool,
}

impl<'a> Property<'a> {
    pub fn attribute(element: XmlNode<'a>, name: &'a str) -> Option<Self> {
        Some(Self { name, value: element.attribute(name)?.trim(), is_important: false, home: element })
    }

    pub fn fault(&self, message: impl Into<String>, cure: &'static str) -> SvgFault {
        SvgFault::in_text(self.home, self.value, message, cure)
    }
}

/// The text without the spaces and the comments at its start.
fn skip_blanks(mut text: &str) -> &str {
    while let Some(comment) = text.trim_start().strip_prefix("/*") {
        text = comment.split_once("*/").map_or("", |(_, rest)| rest);
    }
    text.trim_start()
}

/// What stands before the first `end` that is not in a comment, and what follows that.
fn split_at_code(text: &str, end: char) -> (&str, &str) {
    let mut rest = text;
    while let Some(place) = rest.find([end, '/']) {
        rest = &rest[place..];
        if let Some(after) = rest.strip_prefix(end) {
            return (&text[..text.len() - rest.len()], after);
        }
        rest = if rest.starts_with("/*") { skip_blanks(rest) } else { &rest[1..] };
    }
    (text, "")
}

/// The text between any comments at its ends.
fn trimmed(text: &str) -> &str {
    skip_blanks(text).split("/*").next().unwrap_or_default().trim_end()
}

/// The properties in `fill: red; stroke: none`.
pub fn declarations<'a>(mut text: &'a str, home: XmlNode<'a>) -> Vec<Property<'a>> {
    let mut properties = Vec::new();
    while !text.is_empty() {
        let (declaration, rest) = split_at_code(text, ';');
        let (name, value) = split_at_code(declaration, ':');
        let (value, flag) = split_at_code(value, '!');
        let property = Property { name: trimmed(name), value: trimmed(value), is_important: !flag.is_empty(), home };
        properties.extend(Some(property).filter(|property| !property.value.is_empty()));
        text = rest;
    }
    properties
}

impl<'a> StyleSheet<'a> {
    pub fn of(styles: impl Iterator<Item = XmlNode<'a>>) -> SvgResult<Self> {
        let mut sheet = Self { rules: Vec::new(), blocks: Vec::new() };
        for style in styles {
            style
                .children()
                .filter(XmlNode::is_text)
                .try_for_each(|text| sheet.add(text.text().unwrap_or(""), style))?;
        }
        sheet.rules.sort_by_cached_key(CssRule::specificity);
        Ok(sheet)
    }

    fn add(&mut self, text: &'a str, style: XmlNode<'a>) -> SvgResult<()> {
        let mut text = skip_blanks(text);
        while !text.is_empty() {
            if text.starts_with("@charset") {
                text = skip_blanks(split_at_code(text, ';').1);
                continue;
            }
            let (selectors, rest) = split_at_code(text, '{');
            let (block, rest) = split_at_code(rest, '}');
            text = skip_blanks(rest);
            // A font matters only to text, which is refused where it stands.
            if selectors.starts_with("@font-face") {
                continue;
            }
            for selector in selectors.split(',') {
                self.rules.push(CssRule { selector: steps_of(trimmed(selector), style)?, block: self.blocks.len() });
            }
            self.blocks.push(declarations(block, style));
        }
        Ok(())
    }

    /// What it gives an element, from the weakest to the strongest.
    pub fn properties_of(&self, element: XmlNode, budget: &mut SvgBudget) -> SvgResult<Vec<Property<'a>>> {
        let mut properties = Vec::new();
        for rule in &self.rules {
            if selects(&rule.selector, element, budget)? {
                budget.add_steps(self.blocks[rule.block].len(), element)?;
                properties.extend(&self.blocks[rule.block]);
            }
        }
        Ok(properties)
    }
}

impl CssRule<'_> {
    /// How many ids, classes and types it names.
    fn specificity(&self) -> [usize; 3] {
        let tests = || self.selector.iter().flat_map(|step| &step.tests);
        let count = |is_kind: fn(char) -> bool| tests().filter(|test| test.starts_with(is_kind)).count();
        [count(|first| first == '#'), count(|first| first == '.'), count(char::is_alphabetic)]
    }
}

fn steps_of<'a>(selector: &'a str, style: XmlNode) -> SvgResult<Vec<SelectorStep<'a>>> {
    const MOST_STEPS: usize = 16;
    if selector.starts_with('@') {
        let rule = selector.split([' ', '(', '"', '\'']).next().unwrap_or(selector);
        let cure = "delete the rule; an SVG is drawn as one still picture, and reads no other file";
        return Err(SvgFault::in_text(style, rule, format!("cannot follow the CSS rule `{rule}` in this SVG"), cure));
    }
    let mut steps = Vec::new();
    for (number, descendants) in selector.split('>').enumerate() {
        for (place, step) in descendants.split_whitespace().enumerate() {
            let starts = step.match_indices(['.', '#']).map(|(start, _)| start).filter(|start| *start > 0);
            let cuts: Vec<_> = [0].into_iter().chain(starts).chain([step.len()]).collect();
            let tests = cuts.array_windows().map(|[start, end]| &step[*start..*end]).collect();
            steps.push(SelectorStep { tests, is_child: number > 0 && place == 0 });
        }
    }
    if selector.contains([':', '[', '+', '~', '\\', '|']) || steps.len() > MOST_STEPS {
        let message = "cannot follow this CSS selector; only types, classes and ids are read";
        return Err(SvgFault::in_text(style, selector, message, INLINE_STYLES));
    }
    Ok(steps)
}

fn selects(selector: &[SelectorStep], element: XmlNode, budget: &mut SvgBudget) -> SvgResult<bool> {
    let Some((last, outer)) = selector.split_last() else { return Ok(false) };
    let classes = element.attribute("class").unwrap_or_default();
    budget.add_steps(last.tests.len() * (1 + classes.len() / 8 + element.attributes().len() / 8), element)?;
    let passes = |test: &&str| match test.split_at_checked(1) {
        Some(("*", _)) => true,
        Some((".", class)) => classes.split_ascii_whitespace().any(|own| own == class),
        Some(("#", id)) => element.attribute("id") == Some(id),
        _ => element.tag_name().name() == *test,
    };
    if !last.tests.iter().all(passes) {
        return Ok(false);
    }
    if outer.is_empty() {
        return Ok(true);
    }
    let ancestors = std::iter::successors(element.parent_element(), XmlNode::parent_element);
    for ancestor in ancestors.take(if last.is_child { 1 } else { usize::MAX }) {
        if selects(outer, ancestor, budget)? {
            return Ok(true);
        }
    }
    Ok(false)
}

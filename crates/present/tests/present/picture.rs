//! Reading a chart's SVG back.

use portcost_present::charts::Chart;
use std::collections::BTreeMap;

pub struct Element {
    pub tag: String,
    pub text: String,
    pub attributes: BTreeMap<String, String>,
    pub is_faded: bool,
}

impl Element {
    pub fn number(&self, attribute: &str) -> f64 {
        self.attributes[attribute].parse().unwrap()
    }

    pub fn points(&self) -> Vec<(f64, f64)> {
        let pairs = self.attributes["points"].split(' ').map(|pair| pair.split_once(',').unwrap());
        pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).collect()
    }

    /// The points by which it is placed.
    pub fn corners(&self) -> Vec<(f64, f64)> {
        match self.tag.as_str() {
            "polyline" => self.points(),
            "circle" => vec![(self.number("cx"), self.number("cy"))],
            "text" => vec![(self.number("x"), self.number("y"))],
            "rect" => {
                let (x, y) = (self.number("x"), self.number("y"));
                vec![(x, y), (x + self.number("width"), y + self.number("height"))]
            }
            _ => Vec::new(),
        }
    }
}

/// The `svg` element, and then all others in order.
pub struct Picture(pub Vec<Element>);

impl Picture {
    pub fn of(chart: &Chart) -> Self {
        let document = roxmltree::Document::parse(&chart.svg).unwrap();
        let elements =
            document.descendants().filter(roxmltree::Node::is_element).map(|node| Element {
                tag: node.tag_name().name().to_owned(),
                text: node.text().unwrap_or_default().to_owned(),
                attributes: node
                    .attributes()
                    .map(|it| (it.name().into(), it.value().into()))
                    .collect(),
                is_faded: node.ancestors().any(|outer| outer.has_attribute("fill-opacity")),
            });
        Self(elements.collect())
    }

    pub fn all<'a>(&'a self, tag: &'a str) -> impl Iterator<Item = &'a Element> {
        self.0.iter().filter(move |element| element.tag == tag)
    }

    pub fn text(&self, content: &str) -> Option<&Element> {
        self.0.iter().find(|element| element.text == content)
    }

    /// The rectangles beside a row's name, in a wide chart.
    pub fn bars_of(&self, name: &str) -> Vec<&Element> {
        let y = self.text(name).unwrap().number("y");
        let is_level =
            |bar: &&Element| (bar.number("y") + bar.number("height") / 2.0 - y).abs() < 12.0;
        self.all("rect").filter(is_level).collect()
    }
}

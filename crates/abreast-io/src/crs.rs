//! Coordinate reference systems, as far as is needed to tell them apart.

use std::fmt;

use serde_json::Value;

use crate::epsg;
use crate::error::shown;

/// The coordinate system that a file declares. Nothing is ever converted from one to another.
///
/// ```
/// use abreast_io::Crs;
///
/// let prj = r#"PROJCS["WGS_1984_UTM_Zone_33N",GEOGCS["GCS_WGS_1984"],UNIT["Meter",1.0]]"#;
/// let utm = Crs::from_wkt(prj).unwrap();
/// assert_eq!((utm.epsg(), utm.is_geographic(), utm.wkt()), (Some(32633), false, Some(prj)));
/// assert_eq!(utm.to_string(), "WGS_1984_UTM_Zone_33N (EPSG:32633)");
/// assert!(utm.differs_from(&Crs::from_epsg(32634)) && !utm.differs_from(&Crs::from_epsg(32633)));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Crs {
    name: String,
    epsg: Option<u32>,
    is_geographic: bool,
    wkt: Option<String>,
    /// The figures that define it, each under a name that all dialects share.
    figures: Vec<(&'static str, f64)>,
}

/// Parameters of projections, by a word that their names have in every dialect. The first match counts.
const PARAMETERS: [&str; 6] = ["easting", "northing", "parallel", "longitude", "latitude", "scale"];

/// A parameter of a projection as a figure. Lengths come out in metres, and angles in degrees, given the size of
/// their `unit` in metres or radians.
fn figure(name: &str, value: f64, unit: Option<f64>) -> Option<(&'static str, f64)> {
    let name = name.to_lowercase().replace("meridian", "longitude");
    let word = PARAMETERS.into_iter().find(|word| name.contains(word))?;
    Some((
        word,
        match (word, unit) {
            ("easting" | "northing" | "scale", Some(unit)) => value * unit,
            (_, Some(unit)) => (value * unit).to_degrees(),
            (_, None) => value,
        },
    ))
}

impl Crs {
    /// The system that has this code in the EPSG registry.
    pub fn from_epsg(code: u32) -> Self {
        Self::named("", Some(code), epsg::is_geographic(code))
    }

    /// The horizontal system that well-known text describes, in version 1, 2 or Esri's dialect. `None` if it
    /// describes none.
    pub fn from_wkt(wkt: &str) -> Option<Self> {
        let wkt = wkt.trim_matches(|c: char| c.is_whitespace() || c == '\0');
        let root = Node::parse(&mut &*wkt, 0)?;
        let system = root.find(&[
            "PROJCS",
            "PROJCRS",
            "PROJECTEDCRS",
            "GEOGCS",
            "GEOGCRS",
            "GEOGRAPHICCRS",
            "GEODCRS",
            "GEODETICCRS",
            "GEOCCS",
        ])?;
        let is_geographic = system.keyword.starts_with("GEOG")
            || system.keyword.starts_with("GEOD")
                && system.find(&["CS"]).is_some_and(|axes| axes.text(0) == "ellipsoidal");
        let id = system.children(&["AUTHORITY", "ID"]).find(|id| id.text(0).eq_ignore_ascii_case("epsg"));
        let code = id.and_then(|id| id.text(1).parse().ok()).or_else(|| epsg::from_name(system.text(0)));

        let mut figures = Vec::new();
        figures.extend(
            system.find(&["SPHEROID", "ELLIPSOID"]).and_then(|shape| Some(("radius", shape.number(1)?))),
        );
        if !is_geographic {
            let size = |node: &Node<'_>| {
                node.children(&["UNIT", "LENGTHUNIT", "ANGLEUNIT", "SCALEUNIT"]).next()?.number(1)
            };
            let unit = size(system).or_else(|| system.children(&["AXIS"]).find_map(size));
            figures.extend(unit.map(|unit| ("unit", unit)));
            // In version 1, lengths are in the unit of the axes.
            for parameter in
                system.children(&["CONVERSION"]).next().unwrap_or(system).children(&["PARAMETER"])
            {
                let name = parameter.text(0);
                let is_length = matches!(figure(name, 0.0, None), Some(("easting" | "northing", _)));
                let unit = size(parameter).or(unit.filter(|_| is_length));
                figures.extend(parameter.number(1).and_then(|value| figure(name, value, unit)));
            }
        }
        Some(Self {
            wkt: Some(wkt.to_owned()),
            ..Self::named(system.text(0), code, is_geographic).with(figures)
        })
    }

    /// Whether the coordinates are longitude and latitude.
    pub fn is_geographic(&self) -> bool {
        self.is_geographic
    }

    /// The EPSG code, if the file gives it or the name is a well-known one.
    pub fn epsg(&self) -> Option<u32> {
        self.epsg
    }

    /// The well-known text, if the file gives it.
    pub fn wkt(&self) -> Option<&str> {
        self.wkt.as_deref()
    }

    /// Whether the two are surely not the same: in their kind, their codes or, failing those, their
    /// ellipsoids, units or parameters.
    pub fn differs_from(&self, other: &Self) -> bool {
        let is_close = |a: f64, b: f64| (a - b).abs() <= 1e-6 * a.abs().max(b.abs());
        // Dialects differ in how many figures they have of one name, so one that agrees is enough.
        let is_contradicted = |&(name, _): &(&str, f64)| {
            let [ours, theirs] =
                [self, other].map(|crs| crs.figures.iter().filter(move |figure| figure.0 == name));
            theirs.clone().next().is_some()
                && !ours.into_iter().any(|a| theirs.clone().any(|b| is_close(a.1, b.1)))
        };
        self.is_geographic != other.is_geographic
            || match (self.epsg, other.epsg) {
                (Some(ours), Some(theirs)) => epsg::usual(ours) != epsg::usual(theirs),
                _ => self.figures.iter().any(is_contradicted),
            }
    }

    pub(crate) fn named(name: &str, epsg: Option<u32>, is_geographic: bool) -> Self {
        Self {
            name: shown(name),
            epsg,
            is_geographic,
            wkt: None,
            figures: epsg.map_or(Vec::new(), epsg::figures),
        }
    }

    /// The file's own figures replace those known by the code.
    fn with(self, figures: Vec<(&'static str, f64)>) -> Self {
        if figures.is_empty() { self } else { Self { figures, ..self } }
    }

    /// Reads PROJJSON, the `crs` of GeoJSON's first edition, or a string that names or describes a system.
    pub(crate) fn from_json(json: &Value) -> Option<Self> {
        let (properties, id) = (&json["properties"], json.get("id").unwrap_or(&json["ids"][0]));
        let code = |code: &Value| code.to_string().trim_matches('"').to_owned();
        if let Some(name) = json.as_str().or(properties["name"].as_str()) {
            return Self::from_wkt(name).or_else(|| Self::from_identifier(name));
        } else if let Some(inner) = json.get("source_crs").or(json["components"].get(0)) {
            return Self::from_json(inner);
        } else if let Ok(code) = code(&properties["code"]).parse() {
            return Some(Self::from_epsg(code));
        }
        let name = json["name"].as_str().unwrap_or_default();
        let known = Self::from_identifier(&format!("{}:{}", id["authority"], code(&id["code"])));
        let epsg = known.and_then(|known| known.epsg).or_else(|| epsg::from_name(name));
        match json["coordinate_system"]["subtype"].as_str() {
            _ if json["type"] == "EngineeringCRS" => None,
            Some(axes) => Some(Self::named(name, epsg, axes == "ellipsoidal").with(json_figures(json))),
            None => epsg.map(Self::from_epsg),
        }
    }

    /// Reads a name such as `EPSG:25832`, `urn:ogc:def:crs:EPSG::25832` or `OGC:CRS84`.
    pub(crate) fn from_identifier(name: &str) -> Option<Self> {
        let name = name.trim().to_ascii_uppercase();
        // Of a compound system, the horizontal part comes first.
        let name = name.split([',', '+', '&']).find(|part| part.contains(|c: char| c.is_ascii_digit()))?;
        match name.rsplit([':', '/', '#']).next()? {
            "CRS84" | "CRS84H" => Some(Self::from_epsg(4326)),
            "CRS83" => Some(Self::from_epsg(4269)),
            "CRS27" => Some(Self::from_epsg(4267)),
            code => code
                .parse()
                .ok()
                .filter(|_| name.contains("EPSG") || name.contains("ESRI"))
                .map(Self::from_epsg),
        }
    }
}

/// The figures of a projection in PROJJSON.
fn json_figures(json: &Value) -> Vec<(&'static str, f64)> {
    let size = |unit: &Value| match unit.as_str() {
        Some("degree") => Some(1f64.to_radians()),
        Some(_) => Some(1.0),
        None => unit["conversion_factor"].as_f64(),
    };
    let Some(parameters) = json["conversion"]["parameters"].as_array() else { return Vec::new() };
    let figures = parameters.iter().take(Node::MOST_CHILDREN).filter_map(|parameter| {
        figure(parameter["name"].as_str()?, parameter["value"].as_f64()?, size(&parameter["unit"]))
    });
    figures.chain(size(&json["coordinate_system"]["axis"][0]["unit"]).map(|unit| ("unit", unit))).collect()
}

impl fmt::Display for Crs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&*self.name, self.epsg) {
            ("", Some(code)) => write!(f, "EPSG:{code}"),
            ("", None) => f.write_str("a system with no name"),
            (name, Some(code)) => write!(f, "{name} (EPSG:{code})"),
            (name, None) => f.write_str(name),
        }
    }
}

/// `KEYWORD[value, ..., CHILD[...], ...]`
struct Node<'a> {
    keyword: String,
    values: Vec<&'a str>,
    children: Vec<Self>,
}

impl<'a> Node<'a> {
    const DEEPEST: usize = 16;
    const MOST_CHILDREN: usize = 100;

    /// Takes a node from the start of `text`.
    fn parse(text: &mut &'a str, depth: usize) -> Option<Self> {
        let (keyword, rest) = text.split_once(['[', '(']).filter(|_| depth < Self::DEEPEST)?;
        let mut node =
            Self { keyword: keyword.trim().to_ascii_uppercase(), values: Vec::new(), children: Vec::new() };
        *text = rest;
        while node.children.len() < Self::MOST_CHILDREN {
            let end = text.find(['"', ',', '[', '(', ']', ')'])?;
            let (word, sign, after) = (text[..end].trim(), text.as_bytes()[end], &text[end + 1..]);
            if let b'[' | b'(' = sign {
                node.children.push(Self::parse(text, depth + 1)?);
                continue;
            }
            let (value, after) = if sign == b'"' { after.split_once('"')? } else { (word, after) };
            node.values.extend((sign == b'"' || !value.is_empty()).then_some(value));
            *text = after;
            if let b']' | b')' = sign {
                return Some(node);
            }
        }
        None
    }

    /// The first node, from this one down, that has one of `keywords`.
    fn find(&self, keywords: &[&str]) -> Option<&Self> {
        let below = || self.children.iter().find_map(|child| child.find(keywords));
        keywords.contains(&&*self.keyword).then_some(self).or_else(below)
    }

    fn children(&self, keywords: &[&str]) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(|child| keywords.contains(&&*child.keyword))
    }

    fn text(&self, value: usize) -> &'a str {
        self.values.get(value).copied().unwrap_or_default()
    }

    fn number(&self, value: usize) -> Option<f64> {
        self.text(value).parse().ok().filter(|number: &f64| number.is_finite())
    }
}

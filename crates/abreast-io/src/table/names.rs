//! What a header's names mean.

use crate::error::{Error, ErrorKind, Result, listed};
use crate::{Options, Space};

const PLAIN: [&[&str]; 3] = [&["x"], &["y"], &["z"]];
const GEOGRAPHIC: [&[&str]; 2] = [&["lon", "lng", "long", "longitude"], &["lat", "latitude"]];

/// Words that may go with a coordinate's name, as in `x_mm` and `Point X`. Any other, as in `x_error`,
/// makes it another column.
const QUALIFIERS: &[&str] = &[
    "m",
    "mm",
    "cm",
    "km",
    "um",
    "µm",
    "nm",
    "ft",
    "in",
    "px",
    "metres",
    "meters",
    "feet",
    "deg",
    "degrees",
    "dd",
    "decimal",
    "wgs84",
    "coord",
    "coordinate",
    "pos",
    "position",
    "point",
];

/// A name's words in lower case, without anything in brackets.
pub(super) fn words(name: &str) -> Vec<String> {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Whether a cell holds a unit, as in a row of units below the header.
pub(super) fn is_unit(cell: &str) -> bool {
    let unit = cell.trim_matches(['(', ')', '[', ']', ' ']).to_lowercase();
    matches!(&*unit, "°" | "-") || unit.starts_with("degrees_") || QUALIFIERS.contains(&unit.as_str())
}

/// The columns that could be each axis.
pub(super) struct Axes {
    plain: [Vec<usize>; 3],
    geographic: [Vec<usize>; 2],
}

impl Axes {
    /// `None` unless `names` has both x and y, or both longitude and latitude.
    pub fn find(names: &[String]) -> Option<Self> {
        let stems: Vec<_> = names.iter().map(|name| stem(name)).collect();
        let columns = |spellings: &[&str]| {
            (0..names.len())
                .filter(|&i| stems[i].as_deref().is_some_and(|s| spellings.contains(&s)))
                .collect()
        };
        let axes = Self { plain: PLAIN.map(columns), geographic: GEOGRAPHIC.map(columns) };
        (is_complete(&axes.plain) || is_complete(&axes.geographic)).then_some(axes)
    }

    /// Every column named as an axis.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.plain.iter().chain(&self.geographic).flatten().copied()
    }

    /// The space, and the column of each of its axes.
    pub fn choose(&self, names: &[String], options: &Options) -> Result<(Space, Vec<usize>)> {
        let (space, axes) = match (is_complete(&self.plain), is_complete(&self.geographic)) {
            (true, true) if !options.planar => {
                let cause =
                    "there are both x, y and longitude, latitude; rename one pair, or read it as planar";
                return Err(Error::new(cause).of_kind(ErrorKind::NotGeographic));
            }
            (true, _) if self.plain[2].is_empty() => (Space::Xy, &self.plain[..2]),
            (true, _) => (Space::Xyz, &self.plain[..]),
            (false, _) => (options.geographic_space(), &self.geographic[..]),
        };
        if let Some(rivals) = axes.iter().find(|columns| columns.len() > 1) {
            let rivals: Vec<_> = rivals.iter().map(|&column| &names[column]).collect();
            return Err(Error::new(format!(
                "the columns {} name the same axis; rename all but one",
                listed(&rivals)
            )));
        }
        Ok((space, axes.concat()))
    }
}

fn is_complete(axes: &[Vec<usize>]) -> bool {
    axes[..2].iter().all(|columns| !columns.is_empty())
}

/// The one word of `name` that is no qualifier.
fn stem(name: &str) -> Option<String> {
    let mut words = words(name);
    words.retain(|word| !QUALIFIERS.contains(&word.as_str()));
    words.pop().filter(|_| words.is_empty())
}

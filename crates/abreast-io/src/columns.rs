//! Which columns of a table hold the position.

use crate::angle;
use crate::error::{Error, ErrorKind, Result, listed, quoted, shown};
use crate::names::{self, Axes, is_pair};
use crate::number::{self, Mark};
use crate::options::{Options, Role};
use crate::points::Space;
use crate::warning::{Warning, WarningKind};

pub(crate) const NAME_THEM: &str = "expected a header with columns x and y (and z), or lon and lat";

pub(crate) struct Columns {
    pub names: Vec<String>,
    pub space: Space,
    /// The column of each axis.
    pub axes: Vec<usize>,
    /// If x and y are angles, what else bears on each.
    angles: Option<[Angle; 2]>,
    pub warnings: Vec<Warning>,
}

struct Angle {
    /// The columns of the minutes, the seconds and the hemisphere.
    parts: [Option<usize>; 3],
    /// Whether the column's name says that all its values are west or south.
    is_negative: bool,
}

impl Columns {
    /// Takes the caller's word first, and then the names'.
    pub fn choose(names: Vec<String>, options: &Options) -> Result<Self> {
        if options.gives(&[Role::Geometry]) {
            return Err(Error::of_columns(
                "give a column that holds WKT, or columns of coordinates, but not both",
            ));
        }
        let Axes { plain, geographic, .. } = candidates(&names, options)?;
        let is_angles = match (is_pair(&plain), is_pair(&geographic)) {
            (false, false) => {
                return Err(Error::of_columns(format!("{NAME_THEM}, but found {}", listed(&names))));
            }
            (true, true) if !options.planar => {
                let cause =
                    "there are both x, y and longitude, latitude; choose one pair, or read it as planar";
                return Err(Error::new(cause).of_kind(ErrorKind::NotGeographic));
            }
            (is_plain, _) => !is_plain,
        };
        let mut axes = if is_angles { geographic.to_vec() } else { plain[..2].to_vec() };
        let mut space = if is_angles { options.geographic_space() } else { Space::Xy };
        if options.gives(&[Role::Z]) && space.is_geographic() {
            let cause = "longitude and latitude are measured on the ellipsoid, and take no z";
            return Err(Error::new(cause).of_kind(ErrorKind::NotGeographic));
        }
        if options.gives(&[Role::Z]) || !is_angles && !plain[2].is_empty() {
            axes.push(plain[2].clone());
            space = Space::Xyz;
        }
        if let Some(rivals) = axes.iter().find(|columns| columns.len() > 1) {
            let rivals: Vec<_> = rivals.iter().map(|&column| &names[column]).collect();
            return Err(Error::of_columns(format!(
                "the columns {} name the same axis; choose one",
                listed(&rivals)
            )));
        }
        let axes = axes.concat();
        if let Some(at) = (1..axes.len()).find(|&at| axes[..at].contains(&axes[at])) {
            return Err(Error::of_columns(format!(
                "column {} is given for two axes",
                quoted(&names[axes[at]])
            )));
        }

        let is_flat_by_guess = space == Space::Xy && !is_angles && !options.gives_position();
        let height = names.iter().find(|name| is_flat_by_guess && names::looks_like_height(name));
        let warnings = Vec::from_iter(height.map(|name| {
            let cause = format!("1 column, {}, looks like a height but is ignored", quoted(name));
            Warning::new(WarningKind::IgnoredHeight, cause).about(shown(name))
        }));
        // In `lon_s,lat_s` the letter is for something else.
        let sides = [0, 1].map(|axis| names::hemisphere(&names[axes[axis]]));
        let angle = |axis: usize| Angle {
            parts: names::angle_parts(&names, axes[axis], axis),
            is_negative: sides[axis] == Some(['w', 's'][axis]) && sides[0] != sides[1],
        };
        let angles = is_angles.then(|| [0, 1].map(angle));
        Ok(Self { names, space, axes, angles, warnings })
    }

    /// The columns beside the axes that bear on the position.
    pub fn parts(&self) -> impl Iterator<Item = usize> {
        self.angles.iter().flatten().flat_map(|angle| angle.parts).flatten()
    }

    /// Whether a plain number in the column of an axis is the coordinate as it is.
    pub fn is_plain(&self) -> bool {
        self.parts().next().is_none() && !self.angles.iter().flatten().any(|angle| angle.is_negative)
    }

    /// Reads the position in a row, given the text of any `cell`.
    pub fn position<'a>(&self, cell: impl Fn(usize) -> &'a [u8], mark: Mark) -> Result<[f64; 3]> {
        let (mut position, mut missing) = ([0.0; 3], None);
        for (axis, &column) in self.axes.iter().enumerate() {
            let value = match self.angles.as_ref().and_then(|angles| angles.get(axis)) {
                Some(Angle { parts, is_negative }) => angle::parse(cell(column), mark, axis)
                    .and_then(|degrees| add_parts(degrees, parts.map(|part| part.map(&cell)), mark, axis))
                    .map(|degrees| if *is_negative { -degrees.abs() } else { degrees }),
                None => number::parse(cell(column), mark),
            };
            match value.map_err(|e| e.within(format_args!("column {}", shown(&self.names[column])))) {
                Ok(value) => position[axis] = value,
                // A gap in one column is no excuse for nonsense in the next.
                Err(error) if error.is_missing() => missing = missing.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        missing.map_or(Ok(position), Err)
    }
}

/// The columns that could be each axis.
pub(crate) fn candidates(names: &[String], options: &Options) -> Result<Axes> {
    let mut axes = Axes::find(names);
    match (options.gives(&[Role::X, Role::Y]), options.gives(&[Role::Lon, Role::Lat])) {
        (true, true) => {
            return Err(Error::of_columns("give columns for x and y, or for lon and lat, but not for both"));
        }
        (true, false) => (axes.plain[2], axes.geographic) = Default::default(),
        (false, true) => axes.plain = Default::default(),
        (false, false) => {}
    }
    for (axis, role) in axes.plain.iter_mut().chain(&mut axes.geographic).zip([
        Role::X,
        Role::Y,
        Role::Z,
        Role::Lon,
        Role::Lat,
    ]) {
        if options.gives(&[role]) {
            *axis = options.given_columns(role, names)?;
        }
    }
    Ok(axes)
}

/// Which of the `candidates`, the columns that hold a geometry, places the rows.
pub(crate) fn geometry(names: &[String], candidates: &[usize], options: &Options) -> Result<usize> {
    let is_usual =
        |&column: &usize| names::is_in(&names::key(&names[column]), "geometry geom thegeom wkt shape");
    let usual = candidates.iter().copied().filter(is_usual).collect();
    let choices = [options.given_columns(Role::Geometry, names)?, usual, candidates.to_vec()];
    match &choices.into_iter().find(|columns| !columns.is_empty()).unwrap_or_default()[..] {
        &[column] => Ok(column),
        rivals => {
            let rivals: Vec<_> = rivals.iter().map(|&column| &names[column]).collect();
            Err(Error::of_columns(format!(
                "the columns {} each hold a geometry; choose one",
                listed(&rivals)
            )))
        }
    }
}

/// Adds minutes and seconds to whole degrees, and signs them by a hemisphere, each from a cell of its own.
fn add_parts(
    mut degrees: f64,
    [minutes, seconds, hemisphere]: [Option<&[u8]>; 3],
    mark: Mark,
    axis: usize,
) -> Result<f64> {
    for (part, per_degree) in [(minutes, 60.0), (seconds, 3600.0)] {
        if let Some(part) = part.filter(|part| !part.is_empty()) {
            let value = number::parse(part, mark)?;
            if !(0.0..=60.0).contains(&value) {
                return Err(Error::new(format!(
                    "its minutes or seconds, {}, are outside 0 to 60",
                    quoted(part)
                )));
            }
            degrees += (value / per_degree).copysign(degrees);
        }
    }
    // Some programs sign the degrees and name the hemisphere too, so a minus always stands.
    let letter = hemisphere.filter(|cell| !number::is_missing(cell)).and_then(|cell| cell.first());
    Ok(letter.and_then(|&letter| angle::in_hemisphere(degrees, letter.into(), axis)).unwrap_or(degrees))
}

//! What a header's names mean.

use std::collections::HashMap;

const PLAIN: [&[&str]; 3] = [&["x"], &["y"], &["z"]];
const GEOGRAPHIC: [&[&str]; 2] =
    [&["lon", "lng", "long", "longitude", "längengrad"], &["lat", "latitude", "breitengrad"]];

/// Words that may go with a coordinate's name, as in `x_mm` and `Point X`. Any other, as in `x_error`,
/// makes it another column.
const QUALIFIERS: &str = "m mm cm km um µm nm ft in px metres meters feet deg degrees dd decimal wgs84 coord \
                          coordinate pos position point";

/// More of them, which count only in a header that has no plainer names.
const PLACES: &str = "utm grid map geo gps world global local loc location centroid center centre vertex pt \
                      points coords coordinates proj projected geom geometry translation pose stateplane sp \
                      shape field collar";

/// Other names of x, y and z, and whether they may go with any word, as in `well_easting`.
const SURVEY: [([&str; 3], bool); 11] = [
    (["x", "y", "z"], false),
    (["easting", "northing", "elevation"], true),
    (["eastings", "northings", "elevation"], true),
    (["east", "north", "up"], false),
    (["e", "n", "u"], false),
    (["rechtswert", "hochwert", "höhe"], true),
    (["ost", "nord", "höhe"], false),
    (["px", "py", "pz"], false),
    (["coordsx1", "coordsx2", "coordsx3"], false),
    (["points0", "points1", "points2"], false),
    (["coordinates0", "coordinates1", "coordinates2"], false),
];

const HEIGHTS: &str = "z elevation elev ele height altitude alt höhe hoehe rl ht hgt cota altura hoogte";

/// How the name of a column ends that says on which side of the equator or of Greenwich another is.
const HEMISPHERES: &str = "ref dir direction hem hemi hemisphere ns ew";

const SIDES: &str = "n s e w";

/// Parts of a name that make it something about a coordinate, and not the coordinate.
const ASIDES: &str = "err std sigma acc prec uncert resid delta diff offset vel speed";

/// Whether `word` is in a `list` of words.
pub(crate) fn is_in(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// A name's words in lower case, without anything in brackets.
pub(crate) fn words(name: &str) -> Vec<String> {
    let name = name.split(['(', '[']).next().unwrap_or_default();
    name.split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// A name's words run together, so that `GPS Latitude`, `gps_latitude` and `GPSLatitude` are the same.
pub(crate) fn key(name: &str) -> String {
    words(name).concat()
}

/// Whether a cell holds a unit, as in a row of units below the header.
pub(crate) fn is_unit(cell: &str) -> bool {
    let unit = cell.trim_matches(['(', ')', '[', ']', ' ']).to_lowercase();
    matches!(&*unit, "°" | "-") || unit.starts_with("degrees_") || is_in(&unit, QUALIFIERS)
}

/// Whether a column may well be z.
pub(crate) fn looks_like_height(name: &str) -> bool {
    let key = key(name);
    let has_word = words(name).iter().any(|word| is_in(word.trim_end_matches(char::is_numeric), HEIGHTS));
    let has_part = ["elev", "height", "altitud", "depth", "zcoord", "zval"]
        .iter()
        .any(|part| key.replace("relev", "").contains(part));
    (has_word || has_part || stem(name).is_some_and(|stem| is_in(&stem, "h level"))) && !is_aside(&key)
}

/// The columns of the minutes, the seconds and the hemisphere that go with the degrees in `column`.
pub(crate) fn angle_parts(names: &[String], column: usize, axis: usize) -> [Option<usize>; 3] {
    let (keys, own) = (Vec::from_iter(names.iter().map(|name| key(name))), key(&names[column]));
    let whole = ["degrees", "deg", "d"].iter().find_map(|unit| own.strip_suffix(unit));
    let find = |base: &str, endings| {
        keys.iter().position(|key| key.strip_prefix(base).is_some_and(|end| is_in(end, endings)))
    };
    let minutes = whole.and_then(|base| find(base, "m min minutes"));
    let hemisphere = find(whole.unwrap_or(&own), HEMISPHERES).or_else(|| find("", ["ew", "ns"][axis]));
    [minutes, minutes.and(whole).and_then(|base| find(base, "s sec seconds")), hemisphere]
}

/// The letter of the hemisphere that a name gives all its values, as `Longitude (°W)` and `lon_W` do.
pub(crate) fn hemisphere(name: &str) -> Option<char> {
    let name = name.to_lowercase();
    let unit = name.find(['(', '[', '°']).or_else(|| name.find("deg")).unwrap_or(name.len());
    let is_side = |word: &&str| is_in(word, SIDES) || is_in(word, "north south east west");
    let split =
        |text| str::split(text, |c: char| !c.is_alphanumeric()).map(|word| word.trim_start_matches("deg"));
    let letters = split(&name[..unit]).skip(1).filter(|word| is_in(word, SIDES));
    // A note such as `(west negative)` or `(-W)` is about signed values.
    let is_about_signs = ["neg", "-w", "-s", "w-", "s-"].iter().any(|part| name[unit..].contains(part));
    match letters.chain(split(&name[unit..]).filter(is_side)).collect::<Vec<_>>()[..] {
        [side] if !is_about_signs => side.chars().next(),
        _ => None,
    }
}

/// The columns that could be each axis.
#[derive(Default)]
pub(crate) struct Axes {
    pub plain: [Vec<usize>; 3],
    pub geographic: [Vec<usize>; 2],
    /// Whether the names are the plainest, which a title is unlikely to have.
    pub is_exact: bool,
}

impl Axes {
    /// The plainest names count if they are complete, and otherwise the other usual ones.
    pub fn find(names: &[String]) -> Self {
        let names = &without_angle_parts(names);
        let stems: Vec<_> = names.iter().map(|name| stem(name).unwrap_or_default()).collect();
        let columns =
            |spellings: &[&str]| (0..names.len()).filter(|&i| spellings.contains(&&*stems[i])).collect();
        let exact = Self { plain: PLAIN.map(columns), geographic: GEOGRAPHIC.map(columns), is_exact: true };
        if exact.is_complete() {
            return exact;
        }
        let mut usual = Self::usual(names);
        if usual.plain[2].is_empty() {
            let heights: Vec<_> =
                (0..names.len()).filter(|&i| is_in(&stems[i], HEIGHTS) || stems[i] == "h").collect();
            usual.plain[2] = if heights.len() == 1 { heights } else { exact.plain[2].clone() };
        }
        if !usual.is_complete() {
            // Such as `Y_LAT` and `LONGITUDE E/W`.
            let is_named = |name: &str, spellings: &[&str]| {
                let mut words = words(name);
                words.retain(|word| !is_in(word, QUALIFIERS) && !is_in(word, SIDES) && !is_in(word, "x y"));
                matches!(&words[..], [word] if spellings.contains(&&**word))
            };
            usual.geographic = GEOGRAPHIC
                .map(|spellings| (0..names.len()).filter(|&i| is_named(&names[i], spellings)).collect());
        }
        if usual.is_complete() { usual } else { exact }
    }

    /// Whether there are both x and y, or both longitude and latitude.
    pub fn is_complete(&self) -> bool {
        is_pair(&self.plain) || is_pair(&self.geographic)
    }

    /// Every column named as an axis.
    pub fn columns(&self) -> impl Iterator<Item = usize> {
        self.plain.iter().chain(&self.geographic).flatten().copied()
    }

    /// Pairs of names that differ only in the axis, such as `stop_lon` and `stop_lat`.
    fn usual(names: &[String]) -> Self {
        const LONGEST: usize = 48;
        let keys = names.iter().map(|name| key(name)).enumerate();
        let keys: Vec<_> = keys
            .filter(|(_, key)| key.len() <= LONGEST && key.contains(char::is_alphabetic) && !is_aside(key))
            .collect();
        let columns: HashMap<_, _> = keys.iter().map(|(column, key)| (&**key, *column)).collect();
        let mut axes = Self::default();
        for (column, key) in &keys {
            let around = |spelling: &'static str| {
                key.match_indices(spelling).map(move |(at, _)| (&key[..at], &key[at + spelling.len()..]))
            };
            let partner = |(before, after): (&str, &str), spelling| {
                columns.get(&*[before, spelling, after].concat()).copied()
            };
            let as_latitude = GEOGRAPHIC[1].iter().flat_map(|spelling| around(spelling));
            let mut as_latitude =
                as_latitude.filter(|(_, after)| !is_in(after.trim_start_matches("itude"), HEMISPHERES));
            if let Some(longitude) =
                as_latitude.find_map(|affixes| GEOGRAPHIC[0].iter().find_map(|lon| partner(affixes, *lon)))
            {
                axes.geographic[0].push(longitude);
                axes.geographic[1].push(*column);
            }
            let pair = SURVEY.iter().find_map(|&([x, y, z], goes_with_any)| {
                let mut affixes = around(y)
                    .filter(|(before, after)| goes_with_any || qualifies(before, 3) && qualifies(after, 3));
                affixes.find_map(|affixes| Some((partner(affixes, x)?, partner(affixes, z))))
            });
            if let Some((x, z)) = pair {
                axes.plain[0].push(x);
                axes.plain[1].push(*column);
                axes.plain[2].extend(z);
            }
        }
        axes
    }
}

/// The names, with none for the minutes and seconds that go with whole degrees, as in `lat_d,lat_m,lat_s`.
fn without_angle_parts(names: &[String]) -> Vec<String> {
    let mut names = names.to_vec();
    for (axis, spellings) in GEOGRAPHIC.iter().enumerate() {
        let is_degrees = |name: &String| {
            let key = key(name);
            spellings
                .iter()
                .any(|spelling| key.strip_prefix(spelling).is_some_and(|unit| is_in(unit, "d deg degrees")))
        };
        if let Some(column) = names.iter().position(is_degrees) {
            angle_parts(&names, column, axis).into_iter().flatten().for_each(|part| names[part].clear());
        }
    }
    names
}

pub(crate) fn is_pair(axes: &[Vec<usize>]) -> bool {
    axes[..2].iter().all(|columns| !columns.is_empty())
}

fn is_aside(key: &str) -> bool {
    ASIDES.split(' ').any(|part| key.replace("level", "").replace("terr", "").contains(part))
}

/// Whether `text` is up to `most` qualifiers run together, and perhaps the number of a zone.
fn qualifies(text: &str, most: usize) -> bool {
    let mut rests = QUALIFIERS.split(' ').chain(PLACES.split(' ')).filter_map(|word| text.strip_prefix(word));
    text.is_empty()
        || most > 0 && rests.any(|rest| qualifies(rest.trim_start_matches(char::is_numeric), most - 1))
}

/// The one word of `name` that is no qualifier.
fn stem(name: &str) -> Option<String> {
    let mut words = words(name);
    words.retain(|word| !is_in(word, QUALIFIERS));
    words.pop().filter(|_| words.is_empty())
}

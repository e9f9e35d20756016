//! The little that is needed of the EPSG registry of coordinate systems.

/// Where each run of geographic codes starts, and then where it has ended. From the EPSG dataset, v11.022, by the
/// International Association of Oil & Gas Producers.
const GEOGRAPHIC: &[u32] = &[
    3819, 3825, 3888, 3890, 3906, 3907, 4001, 4026, 4027, 4037, 4040, 4048, 4052, 4056, 4074, 4082, 4120,
    4217, 4218, 4389, 4463, 4467, 4469, 4471, 4472, 4473, 4475, 4484, 4490, 4491, 4555, 4559, 4600, 4647,
    4657, 4766, 4801, 4812, 4813, 4822, 4823, 4825, 4883, 4978, 4979, 5014, 5132, 5133, 5228, 5234, 5245,
    5247, 5251, 5253, 5263, 5265, 5323, 5325, 5340, 5343, 5353, 5355, 5359, 5361, 5364, 5366, 5370, 5382,
    5392, 5394, 5451, 5452, 5464, 5465, 5467, 5468, 5488, 5490, 5498, 5501, 5524, 5528, 5545, 5547, 5560,
    5562, 5592, 5594, 5628, 5629, 5681, 5682, 5830, 5831, 5885, 5887, 5942, 5943, 6134, 6136, 6144, 6145,
    6207, 6208, 6310, 6312, 6318, 6326, 6349, 6350, 6364, 6366, 6649, 6650, 6667, 6669, 6696, 6701, 6705,
    6707, 6782, 6784, 6881, 6884, 6892, 6893, 6894, 6895, 6917, 6918, 6979, 6984, 6986, 6991, 7034, 7043,
    7072, 7074, 7084, 7089, 7133, 7140, 7372, 7374, 7400, 7401, 7404, 7405, 7406, 7407, 7408, 7411, 7414,
    7415, 7423, 7424, 7657, 7687, 7797, 7799, 7816, 7817, 7843, 7845, 7880, 7882, 7885, 7887, 7900, 7932,
    8042, 8044, 8085, 8087, 8231, 8256, 8349, 8352, 8360, 8361, 8399, 8432, 8449, 8450, 8542, 8546, 8684,
    8686, 8694, 8700, 8817, 8819, 8860, 8903, 8906, 8908, 8916, 8950, 8972, 9020, 9053, 9141, 9147, 9149,
    9152, 9154, 9183, 9185, 9248, 9249, 9251, 9252, 9253, 9254, 9267, 9268, 9286, 9295, 9299, 9300, 9308,
    9310, 9332, 9334, 9364, 9365, 9372, 9373, 9379, 9385, 9403, 9404, 9422, 9454, 9462, 9471, 9474, 9476,
    9500, 9548, 9656, 9658, 9695, 9697, 9701, 9708, 9723, 9740, 9754, 9759, 9763, 9764, 9776, 9786, 9866,
    9867, 9871, 9872, 9883, 9894, 9907, 9908, 9924, 9925, 9939, 9940, 9948, 9951, 9964, 9965, 9969, 9970,
    9974, 9975, 9989, 10159, 10175, 10179, 10185, 10186, 10191, 10192, 10196, 10197, 10204, 10205, 10209,
    10210, 10214, 10215, 10219, 10220, 10224, 10225, 10229, 10230, 10237, 10238, 10245, 10246, 10249, 10250,
    10252, 10253, 10256, 10257, 10260, 10261, 10265, 10266, 10268, 10269, 10272, 10273, 10277, 10278, 10283,
    10285, 10293, 10306, 10307, 10313, 10318, 10329, 10345, 10415, 10468, 10469, 10474, 10476, 10486, 10489,
    10507, 10508, 10545, 10572, 10605, 10607, 10623, 10624, 10628, 10629, 10651, 10660, 10670, 10674, 10679,
    10687, 20001, 20002, 20033, 20042, 20043, 20047,
];

/// Datums by their names in Esri's and the registry's spelling, with the code of their longitude and latitude,
/// that of a northern UTM zone less its number, and the highest zone for which that holds.
const DATUMS: [([&str; 2], u32, u32, u32); 4] = [
    (["wgs1984", "wgs84"], 4326, 32600, 60),
    (["nad1983", "nad83"], 4269, 26900, 23),
    (["nad1927", "nad27"], 4267, 26700, 22),
    (["etrs1989", "etrs89"], 4258, 25800, 38),
];

pub(crate) fn is_geographic(code: u32) -> bool {
    GEOGRAPHIC.partition_point(|&bound| bound <= code) % 2 == 1
}

/// The usual code of a system that has several, or that only adds a height to another.
pub(crate) fn usual(code: u32) -> u32 {
    match code {
        4979 | 9518 | 9707 => 4326,
        4937 | 7423 => 4258,
        5498 => 4269,
        5554..=5556 => code - 5554 + 25831,
        5698 => 2154,
        5845 => 3006,
        5971..=5976 => code - 5971 + 25831,
        6190 => 31370,
        6349 => 6318,
        7405 => 27700,
        7415 => 28992,
        7416 | 7417 => code - 7416 + 25832,
        3785 | 102_100 | 102_113 | 900_913 => 3857,
        _ => code,
    }
}

/// The unit, false easting and central meridian of the commonest projections, for when a code alone must be
/// told from a description that has none.
pub(crate) fn figures(code: u32) -> Vec<(&'static str, f64)> {
    let is_utm = |&(_, _, zones, highest): &(_, u32, u32, u32)| (zones + 1..=zones + highest).contains(&code);
    let (easting, longitude) = match usual(code) {
        3857 => (0.0, 0.0),
        27700 => (400_000.0, -2.0),
        _ if DATUMS.iter().any(is_utm) || (32701..=32760).contains(&code) => {
            (500_000.0, f64::from(code % 100) * 6.0 - 183.0)
        }
        _ => return Vec::new(),
    };
    vec![("unit", 1.0), ("easting", easting), ("longitude", longitude)]
}

/// The code of one of the commonest systems, by its name. Esri's `.prj` files give no code.
pub(crate) fn from_name(name: &str) -> Option<u32> {
    let name =
        name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "").replace("northamerican", "nad");
    let name = name.strip_prefix("gcs").unwrap_or(&name);
    if name == "britishnationalgrid" {
        return Some(27700);
    }
    let (rest, &(_, geographic, zones, highest)) = DATUMS
        .iter()
        .find_map(|datum| Some((datum.0.iter().find_map(|own| name.strip_prefix(own))?, datum)))?;
    let zone = |side| {
        rest.strip_prefix("utmzone")?
            .strip_suffix(side)?
            .parse()
            .ok()
            .filter(|zone| (1..=highest).contains(zone))
    };
    match rest {
        "" => Some(geographic),
        "webmercatorauxiliarysphere" | "pseudomercator" => Some(3857),
        _ => zone('n')
            .or_else(|| Some(zone('s')? + 100).filter(|_| geographic == 4326))
            .map(|zone| zones + zone),
    }
}

use std::fs;
use std::path::PathBuf;

use abreast_io::{Dataset, Error, Points, Space, WarningKind};

use crate::{assert_refused, attributes, dataset, drawn, keeping, kinds, points_with};

const POLYLINE: u32 = 3;
const POLYGON: u32 = 5;

fn point(kind: u32, values: &[f64]) -> Vec<u8> {
    kind.to_le_bytes().into_iter().chain(values.iter().flat_map(|value| value.to_le_bytes())).collect()
}

fn parts(kind: u32, parts: &[&[[i32; 2]]]) -> Vec<u8> {
    let starts = (0..parts.len()).map(|part| parts[..part].concat().len());
    let counts = [parts.len(), parts.concat().len()].into_iter().chain(starts);
    let mut record = point(kind, &[0.0; 4]);
    record.extend(counts.flat_map(|count| (count as u32).to_le_bytes()));
    record.extend(parts.concat().as_flattened().iter().flat_map(|&value| f64::from(value).to_le_bytes()));
    record
}

fn with_header(body: &[u8]) -> Vec<u8> {
    let words = (50 + body.len() as u32 / 2).to_be_bytes();
    [&9994u32.to_be_bytes()[..], &[0; 20], &words, &[0; 72], body].concat()
}

fn shp(records: &[Vec<u8>]) -> Vec<u8> {
    let framed = records
        .iter()
        .flat_map(|record| [&[0; 4], &(record.len() as u32 / 2).to_be_bytes(), &record[..]].concat());
    with_header(&Vec::from_iter(framed))
}

/// Each field is a letter for its type, which is its name too, and a width.
fn dbf(language: u8, fields: &[(u8, u8)], records: &[&[u8]]) -> Vec<u8> {
    let mut file = vec![0; 32 * (1 + fields.len())];
    (file[4], file[8], file[10], file[29]) =
        (records.len() as u8, file.len() as u8 + 1, records[0].len() as u8, language);
    for (entry, &(kind, width)) in file.chunks_mut(32).skip(1).zip(fields) {
        (entry[0], entry[11], entry[16]) = (kind, kind, width);
    }
    [&file[..], b"\r", &records.concat(), b"\x1a"].concat()
}

/// Saves files of one name in a folder of their own, and opens the first.
fn open(test: &str, files: &[(&str, &[u8])], keep: &[&str]) -> Result<Dataset, Error> {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(test).join("map");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    files.iter().for_each(|(extension, file)| fs::write(path.with_extension(extension), file).unwrap());
    let data = Dataset::open(path.with_extension(files[0].0), &keeping(keep));
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    data
}

#[test]
fn file_from_gdal_has_its_holes_attributes_and_system() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files/gdal.shp");
    let data = Dataset::open(path, &keeping(&["name", "v"])).unwrap();
    assert_eq!(
        drawn(&data)[..3],
        ["0: 0 0,0 9,9 9,9 0,0 0", "0 hole: 1 1,2 1,2 2,1 1", "2: 20 0,29 9,29 0,20 0"]
    );
    assert_eq!(attributes(&data), ["Zürich|1.5", "b|", "Łódź, \"x\"|100"]);
    assert_eq!((data.target.space(), data.crs.unwrap().epsg()), (Space::LonLat, Some(4326)));
    assert_eq!(kinds(&data.warnings), [WarningKind::NoPosition]);
    assert_eq!(Points::open(path, &keeping(&[]).with_planar(true)).unwrap().space(), Space::Xy);
}

#[test]
fn holes_find_their_rings_in_any_order_and_either_winding() {
    // A hole that touches its ring, an island in that hole, the ring, and one elsewhere that winds as a hole.
    let mut rings = [
        vec![[0, 0], [8, 2], [8, 8], [2, 8], [0, 0]],
        vec![[4, 4], [4, 5], [5, 5], [4, 4]],
        vec![[0, 0], [0, 9], [9, 9], [9, 0], [0, 0]],
        vec![[20, 4], [21, 4], [21, 5], [20, 4]],
    ];
    for _ in 0..2 {
        let data =
            dataset("a.shp", shp(&[parts(POLYGON, &rings.each_ref().map(|ring| &ring[..]))]), &keeping(&[]));
        let starts: Vec<_> =
            drawn(&data).iter().map(|ring| ring.split(',').next().unwrap().to_owned()).collect();
        assert_eq!(starts, ["0: 4 4", "0: 0 0", "0 hole: 0 0", "0: 20 4"]);
        rings.iter_mut().for_each(|ring| ring.reverse());
    }
}

#[test]
fn heights_count_and_measures_do_not() {
    let read = |records: &[Vec<u8>]| points_with("-", shp(records), &keeping(&[]));
    assert_eq!(
        read(&[point(11, &[1.0, 2.0, 3.0]), point(11, &[4.0, 5.0, 6.0, 7.0])]).as_3d().unwrap()[1],
        [4.0, 5.0, 6.0]
    );
    let measured = read(&[point(21, &[f64::MIN; 3]), point(0, &[]), point(21, &[1.0, 2.0, 3.0])]);
    assert_eq!((measured.coordinates(), measured.row(0)), (&[1.0, 2.0][..], 2));
}

#[test]
fn index_and_marks_of_deletion_are_followed() {
    let shapes = shp(&[1, 2, 3].map(|y| parts(POLYLINE, &[&[[0, y], [1, y]]])));
    let index = with_header(&[138u32, 40, 94, 40].map(u32::to_be_bytes).concat());
    let table = dbf(0, &[(b'C', 1)], &[b" a", b"*b"]);
    let data = open("edited", &[("SHP", &shapes), ("SHX", &index), ("DBF", &table)], &["c"]).unwrap();
    assert_eq!((drawn(&data), attributes(&data)), (vec!["0: 0 3,1 3".into()], vec!["a".into(), "b".into()]));

    let error = |files: &[(&str, &[u8])], keep: &[&str]| open("edited", files, keep).unwrap_err().to_string();
    assert!(error(&[("shp", &shapes), ("dbf", &table)], &[]).contains("shape 2: the .dbf file ends"));
    assert!(error(&[("shp", &shp(&[])), ("dbf", &table)], &[]).contains("the .dbf file has 2 records"));
    assert!(error(&[("shp", &shapes)], &["c"]).contains("no .dbf file"));
    let again = with_header(&[50u32, 40].map(u32::to_be_bytes).concat().repeat(9));
    assert!(error(&[("shp", &shapes), ("shx", &again)], &[]).contains("into another shape"));
}

#[test]
fn attributes_are_shown_as_other_programs_do() {
    let shapes = shp(&[point(1, &[0.0; 2]), point(1, &[0.0; 2])]);
    let fields = [(b'N', 17), (b'F', 7), (b'D', 8), (b'L', 1)];
    let table =
        dbf(0, &fields, &[b"  9007199254740993100.00020200102T", b" ***************** -0.25000000000?"]);
    let data = open("types", &[("shp", &shapes), ("dbf", &table)], &["n", "f", "d", "l"]).unwrap();
    assert_eq!(attributes(&data), ["9007199254740993|100|2020-01-02|true", "|-0.25||"]);
}

#[test]
fn text_is_in_the_declared_code_page() {
    let read = |code_page: &str, language: u8, text: &[u8]| {
        let table = dbf(language, &[(b'C', text.len() as u8)], &[&[b" ", text].concat()]);
        let files =
            [("shp", &shp(&[point(1, &[0.0; 2])])[..]), ("dbf", &table), ("cpg", code_page.as_bytes())];
        open("pages", &files, &["c"]).map(|data| attributes(&data).concat())
    };
    for (code_page, language, text, expected) in [
        ("", 0x57, &b"\xe9t\xe9"[..], "été"),
        ("", 0xc9, b"\xe4\xe0", "да"),
        ("ANSI 1251\r\n", 0x57, b"\xe4\xe0", "да"),
        ("88592", 0, b"\xa3", "Ł"),
        ("CP936", 0, b"\xd6\xd0", "中"),
        ("OEM 850", 0, b"\x9b\x81\xe9", "øüÚ"),
        ("437", 0, b"\xa4\xe1", "ñß"),
        ("UTF-8", 0xc9, b"\xc3\xa9\xc3", "é"),
    ] {
        assert_eq!(read(code_page, language, text).unwrap(), expected);
    }
    assert!(read("857", 0, b"\x98").unwrap_err().to_string().contains("code page `857`"));
}

#[test]
fn no_count_is_trusted() {
    let file = shp(&[parts(POLYLINE, &[&[[0, 0], [1, 1]], &[[2, 2], [3, 3]]])]);
    let with = |at: usize| [&file[..at], &[0x3f; 4], &file[at + 4..]].concat();
    assert_refused("a.shp", with(24), None, "cut short");
    assert_refused("a.shp", with(104), None, "past the end");
    for at in [108, 144, 148, 152, 156] {
        assert_refused("a.shp", with(at), None, "shape 0: its type or its counts are broken");
    }
}

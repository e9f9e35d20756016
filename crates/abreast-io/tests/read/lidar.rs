//! LAS and LAZ, against the `las` and `laz` crates' own readers and writers.

use std::io::{Cursor, Read, Seek};

use abreast_io::{Crs, Dataset, LasHeader, LasWriter, Options, PointReader, Points, Space, WarningKind};
use las::point::{Classification, Format};
use las::{Builder, Color, Point, Transform, Vector, Vlr, Writer};

use crate::{assert_refused, kept, points, points_with};

const UTM: &str = r#"PROJCS["WGS 84 / UTM zone 33N",GEOGCS["WGS 84"],AUTHORITY["EPSG","32633"]]"#;

fn vlr(user: &str, record_id: u16, data: &[u8]) -> Vlr {
    Vlr { user_id: user.to_owned(), record_id, description: String::new(), data: data.to_vec() }
}

/// A file of `count` points, with two extra bytes that nothing describes.
fn file(format: u8, count: u32, change: impl Fn(&mut Builder)) -> Vec<u8> {
    let format = Format { extra_bytes: 2, ..Format::new(format).unwrap() };
    let mut builder = Builder::from((1, if format.is_extended || format.has_waveform { 4 } else { 2 }));
    let axis = |offset| Transform { scale: 0.25, offset };
    (builder.point_format, builder.transforms) =
        (format, Vector { x: axis(10.0), y: axis(40.0), z: axis(0.0) });
    change(&mut builder);
    let mut writer = Writer::new(Cursor::new(Vec::new()), builder.into_header().unwrap()).unwrap();
    for at in 0..count {
        let point = Point {
            x: f64::from(at) / 4.0,
            y: 45.5,
            z: -f64::from(at % 7),
            intensity: 300,
            return_number: 2,
            number_of_returns: 3,
            classification: Classification::Building,
            point_source_id: 77,
            gps_time: format.has_gps_time.then_some(f64::from(at) + 0.5),
            color: format.has_color.then_some(Color::new(1, 2, 3)),
            nir: format.has_nir.then_some(4),
            waveform: format.has_waveform.then(Default::default),
            extra_bytes: vec![at as u8, 9],
            ..Point::default()
        };
        writer.write_point(point).unwrap();
    }
    writer.into_inner().unwrap().into_inner()
}

fn write(header: &LasHeader, is_compressed: bool, fill: impl FnOnce(&mut LasWriter)) -> Vec<u8> {
    let (mut file, mut bytes) = (tempfile::tempfile().unwrap(), Vec::new());
    let mut writer = LasWriter::new(file.try_clone().unwrap(), header, &["distance"], is_compressed).unwrap();
    fill(&mut writer);
    writer.finish().unwrap();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}

fn copy(file: &[u8], is_compressed: bool) -> Vec<u8> {
    let reader = PointReader::from_reader(file, "in", &Options::new().with_las_records(true)).unwrap();
    write(&reader.las_header().unwrap().clone(), is_compressed, |writer| {
        for block in reader.map(Result::unwrap) {
            (0..block.len()).for_each(|point| writer.push_record(block.las_record(point), &[0.125]).unwrap());
        }
    })
}

fn records(file: &[u8]) -> Vec<Vec<u8>> {
    let points = points_with("in", file, &Options::new().with_las_records(true));
    (0..points.len()).map(|point| points.las_record(point).to_vec()).collect()
}

#[test]
fn every_point_format_is_read_and_copied_whole() {
    for number in 0..=10 {
        let (original, format) = (file(number, 3, |_| {}), Format::new(number).unwrap());
        let mut columns =
            vec![("x", "0.5"), ("intensity", "300"), ("return_number", "2"), ("number_of_returns", "3")];
        columns.extend([("classification", "6"), ("point_source_id", "77"), ("distance", "0.125")]);
        columns.extend(format.has_gps_time.then_some(("gps_time", "2.5")));
        columns.extend(format.has_color.then_some(("blue", "3")));
        columns.extend(format.has_nir.then_some(("nir", "4")));
        let (names, values): (Vec<_>, Vec<_>) = columns.into_iter().unzip();

        let longer =
            Vec::from_iter(records(&original).iter().map(|old| [old, &0.125f64.to_le_bytes()[..]].concat()));
        for is_compressed in [false, true] {
            let copy = copy(&original, is_compressed);
            assert_eq!(
                points("-", &copy).as_3d().unwrap(),
                [[0.0, 45.5, 0.0], [0.25, 45.5, -1.0], [0.5, 45.5, -2.0]]
            );
            assert_eq!(
                kept(&points_with("-", &copy, &Options::new().with_kept_columns(names.clone())))[2],
                values.join("|")
            );
            assert_eq!(records(&copy), longer, "format {number}");
        }
    }
}

#[test]
fn a_copy_has_true_counts_and_bounds_and_the_same_metadata() {
    let original = file(6, 4, |builder| {
        builder.vlrs.extend([vlr("copc", 1, &[0; 160]), vlr("survey", 7, b"before")]);
        builder.evlrs.push(vlr("LASF_Projection", 2112, UTM.as_bytes()));
    });
    let header = las::Header::new(Cursor::new(copy(&original, false))).unwrap();
    assert_eq!((header.number_of_points(), header.number_of_points_by_return(2)), (4, Some(4)));
    assert_eq!((header.bounds().min.z, header.bounds().max.x), (-3.0, 0.75));
    assert!(header.all_vlrs().map(|vlr| vlr.record_id).eq([7, 4, 2112]));
    let crs = Dataset::from_reader(&copy(&original, true)[..], "-", &Options::new()).unwrap().crs;
    assert_eq!(crs, Crs::from_wkt(UTM));
}

#[test]
fn several_chunks_decode_in_order_with_any_decoder() {
    const COUNT: usize = 50_003;
    let original = file(0, COUNT as u32, |_| {});
    let copy = copy(&original, true);
    assert_eq!(points("-", &copy), points("-", &original));

    let (mut file, mut decoded) = (Cursor::new(&copy[..]), vec![[0; 30]; COUNT]);
    let header = las::raw::Header::read_from(&mut file).unwrap();
    let vlrs = [(); 2].map(|()| las::raw::Vlr::read_from(&mut file, false).unwrap());
    assert_eq!(file.position(), u64::from(header.offset_to_point_data));
    let mut decoder =
        laz::LasZipDecompressor::new(file, laz::LazVlr::from_buffer(&vlrs[1].data).unwrap()).unwrap();
    decoder.decompress_many(decoded.as_flattened_mut()).unwrap();
    assert!(decoded.iter().zip(records(&original)).all(|(new, old)| new.starts_with(&old)));
}

#[test]
fn new_files_keep_coordinates_of_any_size_and_tell_degrees() {
    for (low, high) in [(0.0, 0.0), (-0.1, 0.07), (4_100_000.25, 4_100_900.5), (-1e60, 1e60)] {
        let header = LasHeader::new([low; 3], [high; 3], None);
        let file = write(&header, true, |writer| writer.push_point([low, high, low], &[0.0]).unwrap());
        let [x, y, _] = points("-", file).as_3d().unwrap()[0];
        assert!((x - low).abs().max((y - high).abs()) <= 2e-9 * (high - low), "{x}, {y}");
    }
    let header = LasHeader::new([0.0; 3], [50.0; 3], Some(&Crs::from_epsg(4326)));
    assert_eq!(points("-", write(&header, false, |_| {})).space(), Space::LonLat);
    assert!(
        points("-", write(&header, true, |writer| assert!(writer.push_point([1e9; 3], &[0.0]).is_err())))
            .is_empty()
    );
}

#[test]
fn keys_with_no_code_still_tell_degrees_from_a_projection() {
    for (model, space) in [(1, Space::Xyz), (2, Space::LonLat)] {
        let keys = [1, 1, 0, 2, 1024, 0, 1, model, 2048, 0, 1, 32767].map(u16::to_le_bytes);
        let file =
            file(0, 1, |builder| builder.vlrs.push(vlr("LASF_Projection", 34735, keys.as_flattened())));
        assert_eq!(points("-", file).space(), space);
    }
}

#[test]
fn a_wrong_count_is_settled_by_the_size_or_refused() {
    const COUNT_AT: usize = 107;
    let with_count = |mut file: Vec<u8>, count: u32| {
        file[COUNT_AT..][..4].copy_from_slice(&count.to_le_bytes());
        file
    };
    let (plain, packed) = (file(1, 3, |_| {}), copy(&file(1, 3, |_| {}), true));
    let unfinished = Dataset::from_reader(&with_count(plain.clone(), 0)[..], "-", &Options::new()).unwrap();
    assert_eq!((unfinished.features.len(), unfinished.warnings[0].kind()), (3, WarningKind::Repaired));
    assert_refused("a.las", with_count(plain, u32::MAX), None, "has room for 3");
    for count in [0, u32::MAX] {
        assert_refused("a.laz", with_count(packed.clone(), count), None, "but the LAZ chunks do not");
    }
    assert_refused("a.laz", &packed[..packed.len() - 30], None, "cut short");
}

#[test]
fn no_changed_byte_causes_a_panic_or_a_large_allocation() {
    let original = file(6, 3, |builder| builder.evlrs.push(vlr("survey", 7, b"after")));
    for sound in [copy(&original, true), copy(&file(0, 3, |_| {}), true)] {
        for at in (0..sound.len()).filter(|&at| at < 260 || sound[at - 4..at] != [0; 4]) {
            let mut broken = sound.clone();
            broken[at] ^= 0xff;
            let points = Points::from_reader(&broken[..], "a.laz", &Options::new());
            assert!(points.is_err() || points.is_ok_and(|points| points.len() < 300), "byte {at}");
        }
    }
}

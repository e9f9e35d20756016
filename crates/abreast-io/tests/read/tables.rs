use abreast_io::{ErrorKind, Options, Points, Space};

use crate::{assert_refused, kept, points, points_with, utf16};

const CLEAN: &str = "x,y,z\n1.5,-2,3\n4,5.25,6\n";

#[track_caller]
fn assert_clean<T: AsRef<[u8]>>(files: impl IntoIterator<Item = T>) {
    for file in files {
        let text = String::from_utf8_lossy(file.as_ref());
        assert_eq!(points("a.csv", &file).as_3d(), Some(&[[1.5, -2.0, 3.0], [4.0, 5.25, 6.0]][..]), "{text}");
    }
}

#[test]
fn any_line_end_is_read() {
    assert_clean(["\n", "\r\n", "\r", "\r\r\n"].map(|end| CLEAN.replace('\n', end)));
    assert_clean([CLEAN.trim_end()]);
    assert_refused("a.csv", "x,y\r\n1,2\r3,4\n5,?\r\n", 4, "`?` is not a number");
}

#[test]
fn byte_order_marks_and_utf16_are_read() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_clean([&marked]);
    for text in [&marked, CLEAN] {
        assert_clean([utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]);
    }
}

#[test]
fn latin1_text_is_decoded() {
    let read =
        points_with("a.csv", b"x,y,H\xf6he\n1,2,caf\xe9\n", &Options::new().with_kept_columns(["höhe"]));
    assert_eq!(kept(&read), ["café"]);
}

#[test]
fn any_separator_is_read_with_or_without_a_header() {
    for separator in [",", ";", "\t", "|", " ", "   ", ", ", " ; ", " \t"] {
        let file = CLEAN.replace(',', separator);
        assert_clean([&*file, file.split_once('\n').unwrap().1]);
    }
    assert_clean([format!("sep=:\n{}", CLEAN.replace(',', ":"))]);
}

#[test]
fn decimal_commas_are_read() {
    assert_clean([
        "x;y;z\n1,500;-2,000;3\n4;5,250;6\n",
        "1,5\t-2\t3\n4\t5,250\t6\n",
        "1,5 -2,0 3,0\n4,0 5,25 6,0\n",
        "x,y,z\n\"1,5\",-2,3\n4,\"5,25\",6\n",
    ]);
}

#[test]
fn grouped_thousands_are_read_only_if_they_have_one_meaning() {
    assert_eq!(
        points("a.csv", "x,y\n\"1,234.5\",\"\u{2212}1,234,567\"\n").coordinates(),
        [1234.5, -1234567.0]
    );
    assert_eq!(points("a.csv", "x;y\n1.234,5;1 234\n").coordinates(), [1234.5, 1234.0]);
    assert_refused("a.csv", "x,y\n\"1,234\",5\n", 2, "could be 1234 or 1.234");
    assert_refused("a.tsv", "x\ty\n1,234\t5\n", 2, "could be 1234 or 1.234");
    assert_refused("a.csv", "x;y\n2,5;1\n1.234;5\n", 3, "could be 1234 or 1.234");
    assert_refused("a.csv", "x;y\n700;1\n1.000;5\n", 3, "could be 1000 or 1");
    assert_eq!(points("a.csv", "x;y\n1.250;0\n2.000;0\n").coordinates(), [1.25, 0.0, 2.0, 0.0]);
    assert_refused("a.csv", "x,y\n1,234,5\n", 2, "expected 2 cells, but the row has 3");
}

#[test]
fn header_may_have_any_case_order_units_and_extra_columns() {
    assert_clean([
        "Z,distance,X,x_error,Y\n3,9,1.5,9,-2\n6,,4,9,5.25\n",
        " X (m) ,\"y [m]\", z_m ,\n1.5,-2,3,\n4,5.25,6\n",
        "x (m) y (m) z (m)\n1.5 -2 3\n4 5.25 6\n",
        "x,y,z\nm,m,m\n1.5,-2,3\n4,5.25,6\n",
        ",x,y,z\n0,1.5,-2,3\n1,4,5.25,6\n",
    ]);
}

#[test]
fn title_above_the_header_is_skipped() {
    for title in
        ["Survey 12 of 2024\n\n", "Values of x y z\n", "Site,north,\nOrigin,10,20\n,,\n", "5\" grid\n"]
    {
        assert_clean([format!("{title}{CLEAN}")]);
    }
    assert_clean(["Survey 12 of 2024\n1.5 -2 3\n4 5.25 6\n", "2\n1.5 -2 3\n4 5.25 6\n"]);
}

#[test]
fn comments_and_empty_rows_are_skipped() {
    assert_clean([
        "# it's \"raw\nx,y,z\n\n1.5,-2,3\n,,\n  \n#7,8,9\n// end\n4,5.25,6\n\n",
        "1.5 -2 3 # first\n4 5.25 6\n",
    ]);
}

#[test]
fn header_may_be_a_comment() {
    assert_clean([
        "# z y x\n3 -2 1.5\n6 5.25 4\n",
        "//Z,Y,X\n3,-2,1.5\n6,5.25,4\n",
        "# z y x\n3,-2,1.5\n6,5.25,4\n",
    ]);
}

#[test]
fn label_with_a_number_sign_is_no_comment() {
    assert_clean(["#,x,y,z\n#1,1.5,-2,3\n# 9,9,9,9\n#2,4,5.25,6\n"]);
}

#[test]
fn without_a_header_the_first_numbers_are_the_coordinates() {
    assert_clean(["1.5 -2 3 255 0 0\n4 5.25 6 0 255 0\n", "well,1.5,-2,3\ngate,4,5.25,6\n"]);
    assert_eq!(points("a.csv", "1,2\n").as_2d().unwrap(), [[1.0, 2.0]]);
    assert_refused("a.csv", "1,0.5,0.5,0.5\n2,0.5,0.5,0.5\n3,0.5,0.5,0.5\n", 1, "x or a row number");
}

#[test]
fn broken_first_row_is_not_taken_for_a_title() {
    for (row, cause) in
        [("?,2,3", "`?`"), (",2,3", "missing"), ("1,2", "expected 3 cells"), ("NaN,2,3", "finite")]
    {
        assert_refused("a.csv", format!("{row}\n4,5,6\n7,8,9\n"), 1, cause);
    }
}

#[test]
fn broken_row_is_refused_with_its_line() {
    for (row, cause) in [
        ("1,NaN,a", "column y: `NaN` is not a finite number"),
        ("-inf,1,a", "not a finite number"),
        ("1e999,1,a", "not a finite number"),
        ("1,,a", "column y: the value is missing"),
        ("1 m,2,a", "`1 m` is not a number"),
        ("1,2", "expected 3 cells, but the row has 2"),
        ("1,2,\"a", "quote"),
        ("1,2,\"a\n1,2,\"b\"", "quote"),
    ] {
        assert_refused("a.csv", format!("x,y,name\n0,0,a\n\n{row}\n0,0,a\n"), 4, cause);
    }
}

#[test]
fn row_of_totals_is_not_taken_for_a_point() {
    assert_refused("a.csv", "name,x,y\na,1,2\nb,3,4\nTotal,4,6\n\n", 4, "totals");
    assert_eq!(points("a.csv", "name,x,y\nTotal,1,2\nb,3,4\n").len(), 2);
}

#[test]
fn unclear_header_is_refused() {
    assert_refused("a.csv", "x,y,X\n1,2,3\n", 1, "`x`, `X` name the same axis");
    assert_refused("a.csv", "\na,b\n1,2\n", 2, "found `a`, `b`");
    assert_refused("a.csv", "x,z\n1,2\n", 1, "columns x and y");
    assert_refused("a.csv", "x,y,lon,lat\n1,2,3,4\n", 1, "both");
    assert_refused("a.csv", "", None, "empty");
}

#[test]
fn header_alone_gives_no_points() {
    let read = points("a.csv", "x,y,z\n");
    assert_eq!((read.len(), read.space()), (0, Space::Xyz));
}

#[test]
fn longitude_comes_first_and_elevation_is_dropped() {
    for header in ["lat,lon,z", "Latitude,Longitude,ele", "LAT (°),lng,alt", "decimal_latitude,long,h"] {
        let read = points("a.csv", format!("{header}\n45,170,800\n"));
        assert_eq!((read.space(), read.coordinates()), (Space::LonLat, &[170.0, 45.0][..]));
    }
}

#[test]
fn latitude_out_of_range_is_refused_unless_planar() {
    let file = "lon,lat\n0,90\n0,91\n";
    assert_refused("a.csv", file, 3, "latitude 91");
    let read = points_with("a.csv", file, &Options::new().with_planar(true));
    assert_eq!((read.space(), read.coordinates()), (Space::Xy, &[0.0, 90.0, 0.0, 91.0][..]));
}

#[test]
fn kept_text_comes_unquoted_in_the_order_asked() {
    let file = "name,x,y,note\n\"a, \"\"b\"\"\",1,2, \"two\r\nlines\"\n\"Old\" mill,3.50,4,\n";
    let read = points_with("a.csv", file, &Options::new().with_kept_columns(["Note", "name", "x"]));
    assert_eq!(kept(&read), ["two\nlines|a, \"b\"|1", "|\"Old\" mill|3.50"]);
}

#[test]
fn unknown_column_to_keep_lists_those_there_are() {
    let error = Points::from_reader(CLEAN.as_bytes(), "a.csv", &Options::new().with_kept_columns(["id"]))
        .unwrap_err();
    assert_eq!(error.kind(), ErrorKind::UnknownColumn);
    assert_eq!(error.to_string(), "a.csv: there is no column `id` to keep; the file has `x`, `y`, `z`");
}

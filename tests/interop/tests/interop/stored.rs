//! What 0.1.0 stored still opens, and every value comes back as it was.

use std::fmt::Debug;

use abreast::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{from_str, to_string};

use crate::samples::each_sample;

trait Stored: Serialize + DeserializeOwned + Debug {}

impl<T: Serialize + DeserializeOwned + Debug> Stored for T {}

/// Compares as text, in which NaN equals itself and the sign of zero shows.
#[track_caller]
fn assert_same<T: Debug>(found: T, expected: &T) {
    assert_eq!(format!("{found:?}"), format!("{expected:?}"));
}

/// 0.1.0 wrote this file from the same samples: on each line a name, a precision, JSON, and postcard in hex.
fn opens<T: Stored>(name: &str, precision: &str, value: T) {
    let start = format!("{name} {precision} ");
    let forms = include_str!("0.1.0.txt").lines().find_map(|line| line.strip_prefix(&start));
    let (json, hex) = forms.and_then(|forms| forms.split_once(' ')).expect(name);
    let byte = |at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap();
    let bytes: Vec<_> = (0..hex.len()).step_by(2).map(byte).collect();
    assert_same(from_str(json).expect(name), &value);
    assert_same(postcard::from_bytes(&bytes).expect(name), &value);

    assert_eq!(to_string(&value).unwrap(), json.replace("null", r#""inf""#));
    assert_eq!(postcard::to_allocvec(&value).unwrap(), bytes, "{name}");
}

#[test]
fn what_the_first_release_stored_opens_whole() {
    each_sample!(|name, value| opens(name, "f32", value), |n: u8| f32::from(n) / 10.0);
    each_sample!(|name, value| opens(name, "f64", value), |n: u8| f64::from(n) / 10.0);
}

fn comes_back<T: Stored>(name: &str, value: T) {
    assert_same(from_str(&to_string(&value).unwrap()).expect(name), &value);
    assert_same(serde_json::from_value(serde_json::to_value(&value).unwrap()).expect(name), &value);
    assert_same(postcard::from_bytes(&postcard::to_allocvec(&value).unwrap()).expect(name), &value);
}

#[test]
fn numbers_that_are_not_finite_come_back_in_any_field() {
    let numbers = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, -0.0, 7.038531e-26];
    for shift in 0..numbers.len() {
        let number = |n: usize| numbers[(n + shift) % numbers.len()];
        each_sample!(comes_back, number);
        each_sample!(comes_back, |n| number(n).to_string().parse::<f32>().unwrap());
    }
}

#[test]
fn null_is_infinity_only_where_it_has_no_other_meaning() {
    let circle: Circle = from_str(r#"{"center": {"x": 1, "y": -2}, "radius": null}"#).unwrap();
    assert_eq!(circle, Circle::new(Vec2::new(1.0, -2.0), f32::INFINITY));
    for (json, cause) in [
        (
            r#"{"center": {"x": null, "y": 2}, "radius": 1}"#,
            r#"null, expected a number, "inf", "-inf" or "nan""#,
        ),
        (r#"{"center": {"x": 1, "y": 2}, "radius": "wide"}"#, r#"string "wide""#),
        (r#"{"center": {"x": 1, "y": 2}, "radius": {"km": "5"}}"#, "map, expected a number"),
        (r#"{"center": {"x": 1, "y": 2}}"#, "missing field `radius`"),
    ] {
        let error = from_str::<Circle>(json).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn digits_in_a_map_are_read_as_xml_gives_them() {
    let read: Vec2 = from_str(r#"{"x": {"$text": "1.5"}, "y": {"$text": "-INF"}}"#).unwrap();
    assert_eq!(read, Vec2::new(1.5, f32::NEG_INFINITY));
}

#[test]
fn vectors_of_other_things_than_floats_keep_their_forms() {
    assert_eq!(to_string(&Vector2 { x: 1, y: -2 }).unwrap(), r#"{"x":1,"y":-2}"#);
    comes_back("integers", Vector2 { x: u64::MAX, y: 0 });
    comes_back("words", Vector2 { x: Some("inf".to_owned()), y: None });
}

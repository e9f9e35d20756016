//! A refused call names its cause, and writes nothing.

use abreast::Error;
use abreast::prelude::*;
use abreast::soa::Rows;

#[test]
fn inputs_of_different_lengths_are_refused() {
    let mut output = vec![Vec2::ONE; 20];
    let error = batch::reflect(&[Vec2::X; 20][..], &[Vec2::Y; 19][..]).write(&mut output).unwrap_err();
    assert!(matches!(error, Error::LengthMismatch { expected: 20, found: 19, .. }));
    assert_eq!(error.to_string(), "lengths differ: expected 20 elements, found 19");
    assert_eq!(output, [Vec2::ONE; 20]);

    // One element is a column like any other, and is not repeated.
    let error = batch::reflect(&[Vec2::X; 20][..], &[Vec2::Y][..]).write(&mut output).unwrap_err();
    assert!(matches!(error, Error::LengthMismatch { expected: 20, found: 1, .. }));
}

#[test]
fn write_never_resizes() {
    for len in [0, 19, 21] {
        let mut output = vec![1.0; len];
        let error = batch::of(&[2.0f32; 20]).write(&mut output).unwrap_err();
        assert!(matches!(error, Error::LengthMismatch { expected: 20, found, .. } if found == len));
        assert_eq!(output, vec![1.0; len]);
    }
}

#[test]
fn an_index_out_of_range_is_found_before_anything_is_written() {
    let (mut indices, mut output) = ([0; 40], [1.0; 40]);
    indices[39] = 3;
    let error = batch::gather(&[2.0f32; 3][..], &indices).write(&mut output).unwrap_err();
    assert!(matches!(error, Error::IndexOutOfRange { position: 39, index: 3, len: 3, .. }));
    let error = batch::gather(&[2.0f32; 0][..], &indices).write(&mut output).unwrap_err();
    assert!(matches!(error, Error::IndexOutOfRange { position: 0, index: 0, len: 0, .. }));
    assert_eq!(output, [1.0; 40]);
}

#[test]
fn a_failed_search_keeps_the_list() {
    let mut list = vec![7];
    assert!(batch::of(&[1.0f32; 3]).less_than(&[2.0; 4]).append_indices(&mut list).is_err());
    assert_eq!(list, [7]);
}

#[test]
fn an_update_cannot_read_out_of_order() {
    let mut data = [1.0f32, 2.0];
    let swapped = batch::update(&mut data, |current| batch::gather(current, &[1, 0]));
    assert_eq!((swapped, data), (Err(Error::CurrentOutOfPlace), [1.0, 2.0]));
}

#[test]
fn ragged_columns_and_partial_rows_are_refused() {
    let error = Columns::<Vec2>::new([&[0.0; 3], &[0.0; 2]]).unwrap_err();
    assert!(matches!(error, Error::LengthMismatch { expected: 3, found: 2, .. }));
    assert!(ColumnsMut::<Vec2>::new([&mut [0.0; 3], &mut [0.0; 4]]).is_err());
    assert!(matches!(Rows::<Vec3>::new(&[0.0; 7]), Err(Error::PartialRow { len: 7, row: 3, .. })));
}

#[test]
fn a_backend_is_refused_unless_this_cpu_and_build_have_it() {
    #[cfg(target_arch = "x86_64")]
    let (has_avx2, has_avx512) = if cfg!(feature = "std") {
        (is_x86_feature_detected!("avx2"), is_x86_feature_detected!("avx512vl"))
    } else {
        (cfg!(target_feature = "avx2"), cfg!(target_feature = "avx512vl"))
    };
    #[cfg(not(target_arch = "x86_64"))]
    let (has_avx2, has_avx512) = (false, false);

    let simd = cfg!(feature = "simd");
    for (backend, is_there) in [
        (Backend::Scalar, true),
        (Backend::Wide128, simd),
        (Backend::Wide256, simd),
        (Backend::Avx2, simd && has_avx2),
        (Backend::Avx512, simd && has_avx512),
    ] {
        let expected = if is_there { Ok(backend) } else { Err(Error::BackendUnavailable(backend)) };
        assert_eq!(Engine::new().with_backend(backend).map(Engine::backend), expected);
        assert_eq!(Backend::from_name(backend.name()), Some(backend));
    }
    let real = Backend::available().filter(|backend| backend.name() != "wide512");
    assert_eq!(real.last(), Some(Engine::new().backend()));
}

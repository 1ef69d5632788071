use std::io;

use super::patiently;

#[test]
fn a_file_that_is_held_for_a_moment_is_waited_for() {
    let mut refusals = 0..3;
    let attempt = || match refusals.next() {
        Some(_) => Err(io::Error::from_raw_os_error(32)),
        None => Ok(()),
    };
    assert!(patiently(&[32], attempt).is_ok());
}

#[test]
fn any_other_error_is_given_at_once() {
    let mut attempts = 0;
    let result = patiently(&[32], || {
        attempts += 1;
        Err(io::Error::from_raw_os_error(2))
    });
    assert_eq!((result.unwrap_err().raw_os_error(), attempts), (Some(2), 1));
}

use super::*;

#[test]
fn a_library_is_found_whatever_order_cargo_finishes_in() {
    let artifact = |name: &str| Artifact {
        package_id: format!("registry+{name}"),
        target: Target { name: name.into() },
        filenames: vec![name.into()],
        executable: None,
    };
    for order in [["libc", "cpu_time"], ["cpu_time", "libc"]] {
        let library = Library::among(order.map(artifact).into(), "cpu-time").unwrap();
        assert_eq!(library.files, [Path::new("cpu_time")]);
        assert_eq!(library.dependencies, [Path::new("libc")]);
    }
}

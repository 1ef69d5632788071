use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::*;

#[derive(Deserialize)]
struct Manifest {
    #[serde(default)]
    dependencies: BTreeMap<String, IgnoredAny>,
}

#[test]
fn each_library_comes_after_the_dependencies_in_its_manifest() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..");
    let mut built = Vec::new();
    for stage in STAGES {
        for library in stage {
            let text = files::read_text(&root.join(library.folder).join("Cargo.toml")).unwrap();
            let manifest: Manifest = toml::from_str(&text).unwrap();
            let declared: Vec<&str> = manifest.dependencies.keys().map(String::as_str).collect();
            let linked: Vec<&str> = library
                .dependencies
                .iter()
                .map(|other| other.name)
                .collect();
            assert_eq!(linked, declared, "{}", library.name);
            assert!(linked.iter().all(|name| built.contains(name)));
        }
        built.extend(stage.iter().map(|library| library.name));
    }
}

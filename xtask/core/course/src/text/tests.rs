use super::*;

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let units = |text: &str, order: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(order).collect()
    };
    for bytes in [
        "\u{feff}// é\r\nfn\r\n".into(),
        "// é\rfn\r\u{1a}".into(),
        b"// \xe9\nfn\n".to_vec(),
        units("\u{feff}// é\r\nfn\r\n", u16::to_le_bytes),
        units("\u{feff}// é\nfn\n", u16::to_be_bytes),
        units("// é\nfn\n", u16::to_le_bytes),
    ] {
        assert_eq!(decode(&bytes), "// é\nfn\n");
    }
}

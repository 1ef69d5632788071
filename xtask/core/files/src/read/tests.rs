use super::*;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    for bytes in [
        "\u{feff}// é’\r\nfn\r\n".into(),
        "// é’\rfn\r\u{1a}".into(),
        b"// \xe9\x92\nfn\n".to_vec(),
        b"// \xc3\xa9\x92\r\r\nfn\n".to_vec(),
        utf16("\u{feff}// é’\r\nfn\r\n", u16::to_le_bytes),
        utf16("\u{feff}// é’\nfn\n", u16::to_be_bytes),
        utf16("// é’\nfn\n", u16::to_le_bytes),
        [utf16("// é’\nfn\n", u16::to_be_bytes), vec![b'\n']].concat(),
    ] {
        assert_eq!(decode(&bytes), "// é’\nfn\n", "{bytes:?}");
    }
}

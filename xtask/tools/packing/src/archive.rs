//! Writes zips.

use std::io::{Cursor, Write};
use std::path::Path;

use anyhow::Result;
use course::Course;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// Whether `path` can name a zip that is to be written.
pub fn is_zip_name(path: &Path) -> bool {
    !path.is_dir()
        && path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// A zip that is being put together. The same files always give the same bytes.
pub struct Zip {
    writer: ZipWriter<Cursor<Vec<u8>>>,
}

impl Default for Zip {
    fn default() -> Zip {
        Zip {
            writer: ZipWriter::new(Cursor::new(Vec::new())),
        }
    }
}

impl Zip {
    /// Adds a file.
    pub fn add(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.add_with_mode(name, contents, 0o644)
    }

    /// Adds a file that can be run.
    pub fn add_script(&mut self, name: &str, contents: &[u8]) -> Result<()> {
        self.add_with_mode(name, contents, 0o755)
    }

    fn add_with_mode(&mut self, name: &str, contents: &[u8], mode: u32) -> Result<()> {
        let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        self.writer
            .start_file(name, options.unix_permissions(mode))?;
        Ok(self.writer.write_all(contents)?)
    }

    /// The zip's bytes.
    pub fn finish(self) -> Result<Vec<u8>> {
        Ok(self.writer.finish()?.into_inner())
    }

    /// Writes it. An earlier zip may be the only copy of earlier work, so one that differs
    /// is backed up first, and a sentence that says so is returned.
    pub fn save(self, course: &Course, path: &Path) -> Result<Option<String>> {
        let bytes = self.finish()?;
        let mut remark = None;
        if path.is_file() && files::read(path)? != bytes {
            let backup = files::back_up(&course.root, path)?;
            remark = Some(format!(
                "The earlier zip is saved as {}",
                course.shown(&backup)
            ));
        }
        files::put(path, &bytes)?;
        Ok(remark)
    }
}

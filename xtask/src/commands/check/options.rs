//! The command line of `check`.

use anyhow::Result;
use course::WorkOptions;
use term::Arguments;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Format {
    #[default]
    Text,
    Json,
    Junit,
    Github,
}

const FORMATS: [(&str, Format); 4] = [
    ("text", Format::Text),
    ("json", Format::Json),
    ("junit", Format::Junit),
    ("github", Format::Github),
];

#[derive(Default)]
pub struct Options {
    pub names: Vec<String>,
    pub work: WorkOptions,
    pub shows_all: bool,
    pub format: Format,
}

impl Options {
    pub fn read(mut arguments: Arguments) -> Result<Options> {
        let mut options = Options::default();
        while let Some(option) = arguments.next_option()? {
            match option.as_str() {
                "--all" => options.shows_all = true,
                "--format" => options.format = arguments.choice(&FORMATS)?,
                other => options.work.read(other, &mut arguments)?,
            }
        }
        options.names = arguments.positionals()?;
        Ok(options)
    }
}

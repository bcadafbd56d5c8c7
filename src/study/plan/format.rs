//! The kinds of file that a run can write.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Markdown,
    Html,
    Csv,
    Json,
    Latex,
    BFile,
}

impl Format {
    pub const NAMES: [(&'static str, Self); 6] = [
        ("markdown", Self::Markdown),
        ("html", Self::Html),
        ("csv", Self::Csv),
        ("json", Self::Json),
        ("latex", Self::Latex),
        ("bfile", Self::BFile),
    ];
    pub const DEFAULTS: [Self; 4] = [Self::Markdown, Self::Html, Self::Csv, Self::Json];

    pub fn is_page(self) -> bool {
        matches!(self, Self::Markdown | Self::Html | Self::Latex)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FigureFormat {
    Svg,
    Png,
    Pdf,
}

impl FigureFormat {
    pub const NAMES: [(&'static str, Self); 3] =
        [("svg", Self::Svg), ("png", Self::Png), ("pdf", Self::Pdf)];

    pub fn extension(self) -> &'static str {
        Self::NAMES[self as usize].0
    }
}

//! What spreadsheets write in place of a value.

/// Those of Excel, Google Sheets and LibreOffice.
const ERRORS: [&str; 10] = [
    "#REF!", "#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!",
    "#ERROR!",
];

/// The spreadsheet's error that this text starts with, if it does.
pub fn error_at_start(text: &str) -> Option<&'static str> {
    ERRORS.into_iter().find(|error| text.starts_with(error))
}

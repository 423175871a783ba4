use crate::types::error::{Result, error};
use alloc::vec::Vec;

/// The tree of some JSON, which may have comments and trailing commas.
pub fn from_json(text: &str) -> Result<Vec<u8>> {
    let (mut json, mut tree) = (serde_json_lenient::Deserializer::from_str(text), Vec::new());
    json.set_allow_comments(true);
    json.set_ignore_trailing_commas(true);
    let parsed = super::write(&mut json, &mut tree).and_then(|()| json.end());
    parsed.map(|()| tree).map_err(|fault| error!(Syntax, "", "the file is not valid JSON: {fault}"))
}

//! Finds what a mistyped name was meant to be.

/// The nearest of `names` and how many edits away it is. A dotted name also matches by its tail: `zoom.easeRate`.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<(&'a str, usize)> {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let edits = |name: &str| {
        let name = name.to_lowercase();
        let tails = name.match_indices('.').map(|(dot, _)| &name[dot + 1..]);
        tails.chain([name.as_str()]).map(|tail| strsim::damerau_levenshtein(&typed, tail)).min().unwrap_or(usize::MAX)
    };
    names.into_iter().map(|name| (name, edits(name))).min_by_key(|&(_, edits)| edits)
}

pub(crate) fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, names).map(|(name, _)| format!("; did you mean {name}?")).unwrap_or_default()
}

//! Splits a line into words, and quotes one so that it reads back the same. A backslash is plain, for Windows paths.

/// The words up to any comment. Inside quotes, a doubled quote stands for one.
pub(super) fn split(line: &str) -> Result<Vec<String>, String> {
    let mut words = Vec::new();
    let mut letters = line.chars().peekable();
    while let Some(first) = letters.find(|letter| !letter.is_whitespace()).filter(|&letter| letter != '#') {
        let mut word = String::new();
        if first == '"' || first == '\'' {
            loop {
                let letter = letters.next().ok_or("a quote is not closed")?;
                if letter == first && letters.next_if_eq(&first).is_none() {
                    break;
                }
                word.push(letter);
            }
        } else {
            word.push(first);
            word.extend(std::iter::from_fn(|| letters.next_if(|&letter| !letter.is_whitespace() && letter != '#')));
        }
        words.push(word);
    }
    Ok(words)
}

pub(super) fn quoted(word: &str) -> String {
    let is_plain = !word.is_empty() && !word.contains(|letter: char| letter.is_whitespace() || "#\"'".contains(letter));
    // No word can hold a line break, which would start a command of its own.
    if is_plain { word.into() } else { format!("\"{}\"", word.replace('"', "\"\"").replace(['\n', '\r'], " ")) }
}

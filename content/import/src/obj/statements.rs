//! Splits OBJ and MTL text into statements.

use std::borrow::Cow;

use crate::error::{Fault, Result, fail};

pub(super) struct Statement<'a> {
    /// The line on which it starts, from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

impl Statement<'_> {
    pub fn keyword(&self) -> &str {
        self.text.split_whitespace().next().unwrap_or_default()
    }

    /// All after the keyword: a name or a path, which may hold spaces or a `#`.
    pub fn rest(&self) -> &str {
        let rest = &self.text[self.keyword().len()..];
        let comment = rest.match_indices('#').map(|(at, _)| at).find(|&at| {
            rest[..at].ends_with(char::is_whitespace) && rest[at + 1..].chars().next().is_none_or(char::is_whitespace)
        });
        rest[..comment.unwrap_or(rest.len())].trim()
    }

    /// The words after the keyword, up to any comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let mut in_comment = false;
        self.text.split_whitespace().skip(1).map_while(move |word| {
            let kept = if is_windows_nan(word) { "NaN" } else { word.split('#').next()? };
            let was_in_comment = std::mem::replace(&mut in_comment, kept != "NaN" && kept != word);
            (!was_in_comment && !kept.is_empty()).then_some(kept)
        })
    }

    /// Up to `N` numbers and how many there were, which must be at least `least`.
    pub fn numbers<const N: usize>(&self, least: usize) -> Result<([f64; N], usize)> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            *number = word.parse().map_err(|_| Fault::new(format_args!("\"{word}\" is not a number")))?;
            count += 1;
        }
        if count < least {
            fail!("\"{}\" needs {least} numbers, but has {count}", self.keyword());
        }
        Ok((numbers, count))
    }
}

/// As C programs print it there: `-nan(ind)`, `1.#QNAN0` or `-1.#IND00`.
fn is_windows_nan(word: &str) -> bool {
    ["nan(", "1.#I", "1.#Q", "1.#S"].iter().any(|start| word.trim_start_matches('-').starts_with(start))
}

/// Lines may end in LF, CRLF or CR, and one that ends in a backslash goes on.
pub(super) fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    let mut lines = (1..).zip(text.lines().flat_map(|line| line.split('\r')));
    std::iter::from_fn(move || {
        let (line, first) = lines.find(|(_, text)| !text.trim().is_empty() && !text.trim_start().starts_with('#'))?;
        let mut text = Cow::Borrowed(first.trim());
        while text.ends_with('\\') {
            let joined = text.to_mut();
            joined.pop();
            joined.push(' ');
            joined.push_str(lines.next().map_or("", |(_, next)| next.trim()));
        }
        Some(Statement { line, text })
    })
}

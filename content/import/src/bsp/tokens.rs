//! The words of entity lists, VMT files and shader scripts: quoted or bare, with braces and `//` or `/* */` comments.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    Open,
    Close,
    LineEnd,
    Word(&'a str),
}

pub(crate) fn tokens(mut text: &str) -> impl Iterator<Item = Token<'_>> {
    std::iter::from_fn(move || {
        loop {
            text = text.trim_start_matches(|letter: char| letter <= ' ' && letter != '\n');
            let (token, rest) = match text.as_bytes() {
                [] => return None,
                [b'/', b'/', ..] => (None, text.find('\n').map_or("", |end| &text[end..])),
                [b'/', b'*', ..] => (None, text[2..].split_once("*/").map_or("", |(_, rest)| rest)),
                [b'\n', ..] => (Some(Token::LineEnd), &text[1..]),
                [b'{', ..] => (Some(Token::Open), &text[1..]),
                [b'}', ..] => (Some(Token::Close), &text[1..]),
                [b'"', ..] => {
                    let (word, rest) = text[1..].split_once('"').unwrap_or((&text[1..], ""));
                    (Some(Token::Word(word)), rest)
                }
                _ => {
                    let end = text.find(|letter: char| letter <= ' ' || "{}\"".contains(letter)).unwrap_or(text.len());
                    (Some(Token::Word(&text[..end])), &text[end..])
                }
            };
            text = rest;
            if token.is_some() {
                return token;
            }
        }
    })
}

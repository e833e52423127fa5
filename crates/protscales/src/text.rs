//! Wording shared by messages and summaries.

use itertools::Itertools;

/// A user's text, safe for a terminal and at most `most` characters long.
pub fn clip(text: &str, most: usize) -> String {
    let mut shown: String =
        text.chars().take(most).map(|c| if c.is_control() { ' ' } else { c }).collect();
    if text.chars().nth(most).is_some() {
        shown.push('…');
    }
    shown
}

/// A user's value, as a message shows it.
pub fn quoted(text: &str) -> String {
    format!("'{}'", clip(text, 60))
}

/// The first few items, such as `'a', 'b', 'c', …`.
pub fn examples<T: AsRef<str>>(items: impl IntoIterator<Item = T>) -> String {
    let show = |(i, item): (usize, T)| if i < 3 { quoted(item.as_ref()) } else { "…".into() };
    items.into_iter().take(4).enumerate().map(show).join(", ")
}

/// A whole number with commas between thousands.
///
/// ```
/// assert_eq!(protscales::text::thousands(1234567), "1,234,567");
/// ```
pub fn thousands(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// Such as `3 of 4 (75%)`.
pub fn share(part: usize, whole: usize) -> String {
    let percent = match (100 * part + whole / 2) / whole.max(1) {
        0 if part > 0 => "under 1".into(),
        100 if part < whole => "over 99".into(),
        percent => percent.to_string(),
    };
    format!("{} of {} ({percent}%)", thousands(part), thousands(whole))
}

/// Such as `1 module` or `1,200 modules`.
pub fn counted(number: usize, noun: &str) -> String {
    format!("{} {noun}{}", thousands(number), if number == 1 { "" } else { "s" })
}

/// Lower-case hexadecimal digits.
pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

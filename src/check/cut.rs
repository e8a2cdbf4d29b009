//! Shortens a long line for a report.

/// Returns at most `width` characters of `line` around the offset `focus`, with dots where it is cut.
pub fn cut_around(line: &str, focus: usize, width: usize) -> String {
    let length = line.chars().count();
    let start = line[..focus].chars().count().saturating_sub(width / 3).min(length.saturating_sub(width));
    let dots = |is_cut| if is_cut { "..." } else { "" };
    let shown: String = line.chars().skip(start).take(width).collect();
    format!("{}{shown}{}", dots(start > 0), dots(start + width < length))
}

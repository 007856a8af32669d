//! Tells the artist which pixels a swap does not fit.

use std::path::Path;

use palbatch::Mismatch;

/// More would bury the summary.
const LISTED: usize = 10;

/// A summary and the first groups, on several lines, or `None` if there is nothing to tell.
pub fn describe(path: &Path, fault: &str, mismatches: &[Mismatch]) -> Option<String> {
    if mismatches.is_empty() {
        return None;
    }
    let pixels: usize = mismatches.iter().map(|mismatch| mismatch.pixels).sum();
    let mut lines = vec![format!("{}: {pixels} pixels {fault}", path.display())];
    lines.extend(mismatches.iter().take(LISTED).map(|mismatch| format!("  {mismatch}")));
    if mismatches.len() > LISTED {
        lines.push(format!("  and {} smaller groups", mismatches.len() - LISTED));
    }
    Some(lines.join("\n"))
}

//! CSV: the numbers of each living body at the end of each frame, at full precision.

use std::io::{self, Write};

use crate::rows::{BodyRow, GroupRows};

pub const HEADER: &str = "frame,name,index,x,y,vx,vy,life\n";

/// With panels, each name starts with its panel's number, as in `2/chick`.
pub fn write_frame(frame: u32, panel: Option<usize>, groups: &[GroupRows], out: &mut impl Write) -> io::Result<()> {
    let mut digits = zmij::Buffer::new();
    for group in groups {
        let name = panel.map_or(group.name.into(), |panel| format!("{panel}/{}", group.name));
        let start = format!("{frame},{},", field(&name));
        for (index, &BodyRow { pos, vel, life }) in group.bodies.iter().enumerate() {
            write!(out, "{start}{index}")?;
            for number in [pos.x, pos.y, vel.x, vel.y, life] {
                // Adding zero drops the sign of -0, as JavaScript does.
                let text = digits.format(number + 0.0);
                out.write_all(b",")?;
                out.write_all(text.strip_suffix(".0").unwrap_or(text).as_bytes())?;
            }
            out.write_all(b"\n")?;
        }
    }
    Ok(())
}

/// Quoted as RFC 4180 asks, and with an apostrophe before what a spreadsheet would run as a formula.
fn field(name: &str) -> String {
    let name = if name.starts_with(['=', '+', '-', '@', '\t', '\r']) { format!("'{name}") } else { name.into() };
    if name.contains([',', '"', '\n', '\r']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

//! Binary STL: the walls on a base, as one closed solid in millimetres.

use std::io::{self, Write};

use super::cups::Cup;
use super::facets::{normal, sides, top, underside};
use super::footprint::{Footprint, Radix, without};
use super::subject::Subject;

pub(super) fn write(Subject { maze, style, .. }: Subject, out: &mut dyn Write) -> io::Result<()> {
    let footprint = Footprint::of_model(maze, style, Radix::Binary);
    let walls = footprint.walls();
    let base = footprint.base();
    let cups = Cup::all_in(&footprint);
    let not_floor: Vec<_> = walls.iter().cloned().chain(cups.iter().map(Cup::opening)).collect();
    let floor = footprint.measures.base;
    let crest = footprint.measures.base + footprint.measures.height;
    let facets: Vec<_> = underside(&base, 0.0)
        .chain(sides(&base, 0.0, floor))
        .chain(top(&without(&base, &not_floor), floor))
        .chain(sides(&walls, floor, crest))
        .chain(top(&walls, crest))
        .chain(cups.iter().flat_map(Cup::facets))
        .collect();

    // A header that began with "solid" would pass for the text format.
    write!(out, "{:\0<80}", "mazehost maze, in millimetres")?;
    out.write_all(&(facets.len() as u32).to_le_bytes())?;
    facets.into_iter().try_for_each(|facet| {
        let places = facet.map(|(corner, z)| {
            let (x, y) = footprint.millimetres(corner);
            [x, y, z]
        });
        let numbers = normal(places).into_iter().chain(places.into_iter().flatten());
        // A record is twelve `f32`s, and two bytes that stay zero.
        let mut record = [0; 50];
        for (bytes, number) in record.as_chunks_mut().0.iter_mut().zip(numbers) {
            *bytes = (number as f32).to_le_bytes();
        }
        out.write_all(&record)
    })
}

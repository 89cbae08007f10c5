//! The rays from the origin that part the sectors of a game on two heaps, read off the far edge of its table.
//!
//! Inside a sector the outcomes repeat with some period in each heap. Where they fail to, a ray is near, and the outcomes
//! around it repeat along it.

use super::table::Table;
use algebra::exact::sorting::Arranged;
use algebra::exact::traits::{Gcd, Lcm};
use itertools::Itertools;

const MOST_RAYS: usize = 4;
const LARGEST_COORDINATE: usize = 24;
/// How far from a ray the outcomes may be irregular.
const WIDTH: usize = 12;

/// The directions of the rays, and a period that also serves along them. `None` if the sectors have not this period.
pub(super) fn rays(table: &Table<bool>, side: usize, period: usize) -> Option<(Vec<[usize; 2]>, usize)> {
    let reach = period + WIDTH;
    let edge = side.checked_sub(reach + 1).filter(|edge| *edge > 3 * reach)?;
    let directions = (1..=LARGEST_COORDINATE).cartesian_product(1..=LARGEST_COORDINATE).filter(|&(p, q)| p.gcd(q) == 1);
    let directions = directions.map(<[usize; 2]>::from).arranged_by_key(|[p, q]| p + q).collect_vec();
    let is_near = |[a, b]: [usize; 2], [p, q]: [usize; 2]| (a * q).abs_diff(b * p) <= reach * p.max(q);
    let is_irregular = |&[a, b]: &[usize; 2]| {
        [[a + period, b], [a, b + period]].iter().any(|next| table.at(next) != table.at(&[a, b]))
    };
    // The least step in a direction that leaves all outcomes around a position as they are.
    let step = |[a, b]: [usize; 2], [p, q]: [usize; 2]| {
        let around = || (a - WIDTH..a + reach).cartesian_product(b - WIDTH..b + reach);
        (1..=((a - WIDTH) / p).min((b - WIDTH) / q) / 2)
            .find(|k| around().all(|(x, y)| table.at(&[x, y]) == table.at(&[x - k * p, y - k * q])))
    };
    let border = (edge - period.min(WIDTH)..=edge)
        .cartesian_product(2 * WIDTH..=edge)
        .flat_map(|(far, other)| [[far, other], [other, far]]);
    let (mut found, mut common) = (Vec::new(), period);
    for position in border.filter(is_irregular) {
        if !found.iter().any(|&ray| is_near(position, ray)) {
            let (ray, step) = directions
                .iter()
                .filter(|&&ray| is_near(position, ray))
                .find_map(|&ray| Some((ray, step(position, ray)?)))?;
            found.push(ray);
            common = common.lcm(step);
            (found.len() <= MOST_RAYS && 4 * common < side).then_some(())?;
        }
    }
    Some((found, common))
}

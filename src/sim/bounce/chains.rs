//! Sorts links into chains, in which each shares a body with the next and with no other.

/// A link in a chain, by its number, and whether the chain runs from its second end to its first.
pub type ChainStep = (usize, bool);

/// `ends` has the numbers of each link's bodies, which are under `bodies`. Links that share a body and a `kind`, such as
/// those along a row of a net, are joined first. `is_free` says whether a body gives way: no chain runs through any other.
pub fn chains(
    ends: &[[usize; 2]],
    bodies: usize,
    kind: impl Fn(usize) -> (usize, usize),
    is_free: impl Fn(usize) -> bool,
) -> Vec<Vec<ChainStep>> {
    // An end is twice the number of its link, plus its side.
    let body = |end: usize| ends[end / 2][end % 2];
    let mut partners = vec![None; 2 * ends.len()];
    let mut loose: Vec<_> = (0..partners.len()).filter(|end| is_free(body(*end))).collect();
    loose.sort_by_key(|end| (body(*end), kind(end / 2)));
    for must_match in [true, false] {
        for pair in loose.windows(2) {
            let [a, b] = [pair[0], pair[1]];
            let suits = body(a) == body(b) && (!must_match || kind(a / 2) == kind(b / 2));
            if suits && partners[a].is_none() && partners[b].is_none() {
                [partners[a], partners[b]] = [Some(b), Some(a)];
            }
        }
        loose.retain(|end| partners[*end].is_none());
    }

    let mut chains: Vec<Vec<ChainStep>> = Vec::new();
    let mut is_taken = vec![false; ends.len()];
    let mut last_chain = vec![usize::MAX; bodies];
    // What is left after the open chains is rings, which may start anywhere.
    let open_ends = (0..partners.len()).filter(|end| partners[*end].is_none());
    for first in open_ends.chain(0..partners.len()) {
        let mut next = Some(first);
        while let Some(end) = next.filter(|end| !is_taken[end / 2]) {
            let far = body(end ^ 1);
            if end == first || (is_free(far) && last_chain[far] == chains.len()) {
                chains.push(Vec::new());
            }
            [last_chain[body(end)], last_chain[far]] = [chains.len(); 2];
            chains.last_mut().expect("a chain has begun").push((end / 2, end % 2 == 1));
            is_taken[end / 2] = true;
            next = partners[end ^ 1];
        }
    }
    chains
}

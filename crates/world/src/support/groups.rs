//! Things that belong together.

/// Grows a group from `start`, letting each member add its neighbours.
pub(crate) fn gather<T: Copy>(start: T, mut add_neighbours: impl FnMut(T, &mut Vec<T>)) -> Vec<T> {
    let mut group = vec![start];
    let mut visited = 0;
    while let Some(&member) = group.get(visited) {
        add_neighbours(member, &mut group);
        visited += 1;
    }
    group
}

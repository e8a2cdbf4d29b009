//! Tells which texts one request can hold, without files of different kinds being touched.

use crate::engine::inventory::{Delivery, Inventory};

/// Texts and groups are known by their indexes in the inventory.
pub struct CoOccurrence<'a> {
    inventory: &'a Inventory,
    /// For each text, the groups that it is in, in ascending order.
    groups: Vec<Vec<usize>>,
    /// The texts that can be sent before any file is touched.
    need_no_touch: Vec<usize>,
}

impl<'a> CoOccurrence<'a> {
    pub fn of(inventory: &'a Inventory) -> Self {
        let mut groups = vec![Vec::new(); inventory.texts.len()];
        for (index, group) in inventory.groups.iter().enumerate() {
            for text in group {
                groups[*text].push(index);
            }
        }
        let mut found = Self { inventory, groups, need_no_touch: Vec::new() };
        found.need_no_touch = (0..inventory.texts.len()).filter(|index| !found.needs_a_touch(*index)).collect();
        found
    }

    fn needs_a_touch(&self, index: usize) -> bool {
        let text = &self.inventory.texts[index];
        text.delivery != Delivery::Always
            && !text.is_sent_by_opencode
            && (!self.groups[index].is_empty() || !text.globs.is_empty() || text.package.is_some())
    }

    /// Returns lists that include every text that may share a request with `index`, or `None` if any text may.
    pub fn candidates(&self, index: usize) -> Option<Vec<&[usize]>> {
        let brought = self.groups[index].iter().map(|group| self.inventory.groups[*group].as_slice());
        self.needs_a_touch(index).then(|| std::iter::once(self.need_no_touch.as_slice()).chain(brought).collect())
    }

    pub fn can_share_a_request(&self, a: usize, b: usize) -> bool {
        let [first, second] = [a, b].map(|index| &self.inventory.texts[index]);
        match (self.needs_a_touch(a), self.needs_a_touch(b)) {
            (true, true) => self.groups[a].iter().any(|group| self.groups[b].binary_search(group).is_ok()),
            // The variants of a rule for two agents or two systems are meant to differ.
            (false, false) => {
                [first.delivery, second.delivery].contains(&Delivery::Always) || first.conditions == second.conditions
            }
            _ => true,
        }
    }
}

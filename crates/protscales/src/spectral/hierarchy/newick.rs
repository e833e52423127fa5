//! The merge tree in Newick format.

use itertools::Itertools;

use super::Hierarchy;

enum Step {
    Node { node: usize, parent_depth: f64 },
    Text(String),
}

fn leaf(id: &str) -> String {
    // Unquoted underscores would be read as spaces.
    let is_plain = id.chars().all(|c| c.is_alphanumeric() || matches!(c, '.' | '-'));
    if is_plain { id.into() } else { format!("'{}'", id.replace('\'', "''")) }
}

impl Hierarchy<'_> {
    /// The full merge tree. Branch lengths are differences in depth, and leaves lie at the last centre.
    pub fn newick(&self) -> String {
        let (items, merges) = (self.tree.items, &self.tree.merges);
        if items == 0 {
            return ";\n".into();
        }
        let bottom = f64::from(self.last_centre);
        let mut text = String::new();
        // A stack, since single linkage makes trees as deep as they are wide.
        let mut steps = vec![Step::Node { node: items + merges.len() - 1, parent_depth: 0.0 }];
        while let Some(step) = steps.pop() {
            match step {
                Step::Text(closing) => text += &closing,
                Step::Node { node, parent_depth } if node < items => {
                    let ids = self.profiles.members[node]
                        .iter()
                        .map(|&protein| leaf(self.proteome.proteins[protein as usize].id()));
                    text += &match ids.exactly_one() {
                        Ok(id) => id,
                        Err(ids) => format!("({})", ids.map(|id| id + ":0").join(",")),
                    };
                    text += &format!(":{}", (bottom - parent_depth) as f32);
                }
                Step::Node { node, parent_depth } => {
                    let merge = merges[node - items];
                    let [first, second] =
                        merge.children.map(|node| Step::Node { node, parent_depth: merge.depth });
                    text.push('(');
                    steps.extend([
                        Step::Text(format!("):{}", (merge.depth - parent_depth) as f32)),
                        second,
                        Step::Text(",".into()),
                        first,
                    ]);
                }
            }
        }
        text + ";\n"
    }
}

//! Several edits, each made on the text that the last one left, as edits of the first text.

use std::ops::Range;

use crate::source::{Edit, edited, edited_within};

/// Its parts are in order, and do not touch. Each has a bit for every step that made it.
#[derive(Clone, Default)]
pub struct Patch(Vec<(Edit, u32)>);

impl Patch {
    pub fn edits(&self) -> Vec<Edit> {
        self.0.iter().map(|(edit, _)| edit.clone()).collect()
    }

    pub fn apply(&self, original: &str) -> String {
        edited(original, self.0.iter().map(|(edit, _)| edit))
    }

    pub fn has(&self, step: usize) -> bool {
        self.0.iter().any(|(_, steps)| steps >> step & 1 == 1)
    }

    /// Another step goes with it where the two touch.
    pub fn without(&self, step: usize) -> Self {
        Self(self.0.iter().filter(|(_, steps)| steps >> step & 1 == 0).cloned().collect())
    }

    /// `edits` are of the patched text.
    pub fn then(&self, original: &str, edits: &[Edit], step: usize) -> Self {
        // Each part's place in the patched text, and the place after it in both texts.
        let (mut places, mut ends) = (Vec::<(Range<usize>, u32)>::new(), vec![(0, 0)]);
        for (edit, steps) in &self.0 {
            let (old, new) = ends[ends.len() - 1];
            let start = new + edit.span.start - old;
            places.push((start..start + edit.text.len(), *steps));
            ends.push((edit.span.end, start + edit.text.len()));
        }
        places.extend(edits.iter().map(|edit| (edit.span.clone(), 1 << step)));
        places.sort_by_key(|(place, _)| place.start);
        places.dedup_by(|(next, more), (place, steps)| {
            let touches = next.start <= place.end;
            if touches {
                (place.end, *steps) = (place.end.max(next.end), *steps | *more);
            }
            touches
        });
        let in_original = |at: usize, is_end: bool| {
            let passed = ends[1..].iter().take_while(|&&(_, new)| new < at || is_end && new == at).count();
            ends[passed].0 + at - ends[passed].1
        };
        let patched = self.apply(original);
        let part = |(place, steps): (Range<usize>, u32)| {
            let inside = edits.iter().filter(|it| place.start <= it.span.start && it.span.end <= place.end);
            let span = in_original(place.start, false)..in_original(place.end, true);
            (Edit::new(span, edited_within(&patched, place.clone(), inside)), steps)
        };
        Self(
            places
                .into_iter()
                .map(part)
                .filter(|(edit, _)| original[edit.span.clone()] != edit.text)
                .collect(),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_edits(text: &str) -> impl Iterator<Item = Edit> {
        let spans = (0..=text.len()).flat_map(|end| (0..=end).map(move |start| start..end));
        spans.flat_map(|span| ["", "xy"].map(|new| Edit::new(span.clone(), new)))
    }

    #[test]
    fn any_three_edits_give_the_text_that_they_give_one_after_another() {
        let mut reached = vec![(Patch::default(), "abcd".to_owned())];
        for step in 0..3 {
            let next = |(patch, text): &(Patch, String)| {
                let made = |edit: Edit| {
                    (patch.then("abcd", std::slice::from_ref(&edit), step), edited(text, [&edit]))
                };
                Vec::from_iter(all_edits(text).map(made))
            };
            reached = reached.iter().flat_map(next).collect();
            reached.iter().for_each(|(patch, text)| assert_eq!(patch.apply("abcd"), *text));
        }
    }

    #[test]
    fn a_step_can_be_taken_back() {
        let patch = Patch::default().then("a b", &[Edit::new(0..1, "xyz")], 0).then(
            "a b",
            &[Edit::new(4..5, "c")],
            1,
        );
        assert_eq!([0, 1].map(|step| patch.without(step).apply("a b")), ["a c", "xyz b"]);
    }
}

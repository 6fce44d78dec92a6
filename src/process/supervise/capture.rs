//! The two ends of a stream of any length.

use std::collections::VecDeque;

pub struct Capture {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    most_head: usize,
    most_tail: usize,
    length: usize,
}

impl Capture {
    pub fn new(most_head: usize, most_tail: usize) -> Self {
        Self { head: Vec::new(), tail: VecDeque::new(), most_head, most_tail, length: 0 }
    }

    pub fn push(&mut self, bytes: &[u8]) {
        self.length = self.length.saturating_add(bytes.len());
        let (head, rest) = bytes.split_at(bytes.len().min(self.most_head - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        self.tail.drain(..self.tail.len().saturating_sub(self.most_tail));
    }

    /// Of the whole stream.
    pub fn length(&self) -> usize {
        self.length
    }

    pub fn into_bytes(mut self) -> Vec<u8> {
        if !self.tail.is_empty() && self.length > self.head.len() + self.tail.len() {
            self.head.extend(b"\n...\n");
        }
        self.head.extend(self.tail);
        self.head
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_middle_is_lost_however_the_bytes_arrive() {
        for (text, tail, kept) in [("abcde", 2, "abcde"), ("abcdefg", 2, "abc\n...\nfg"), ("abcde", 0, "abc")]
        {
            for step in 1..=text.len() {
                let mut stream = Capture::new(3, tail);
                text.as_bytes().chunks(step).for_each(|bytes| stream.push(bytes));
                assert_eq!((stream.length(), stream.into_bytes()), (text.len(), kept.into()));
            }
        }
    }
}

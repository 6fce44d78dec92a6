//! The usual solutions, as a practised contestant writes them. They trust their input.

use std::io::{self, BufWriter, Read, Write};

struct Input {
    buffer: Vec<u8>,
    at: usize,
    end: usize,
}

impl Input {
    /// 0 at the end.
    #[inline]
    fn byte(&mut self) -> u8 {
        if self.at == self.end {
            self.refill();
        }
        self.at += 1;
        self.buffer[self.at - 1]
    }

    #[cold]
    fn refill(&mut self) {
        self.buffer[0] = 0;
        (self.at, self.end) = (0, io::stdin().read(&mut self.buffer).expect("a readable input").max(1));
    }

    #[inline]
    fn mark(&mut self) -> u8 {
        loop {
            if let byte @ (0 | b'!'..) = self.byte() {
                return byte;
            }
        }
    }

    #[inline]
    fn number(&mut self) -> usize {
        let (mut number, mut byte) = (0, self.mark());
        while byte >= b'0' {
            (number, byte) = (number * 10 + usize::from(byte - b'0'), self.byte());
        }
        number
    }

    fn word_length(&mut self) -> usize {
        self.mark();
        1 + std::iter::repeat_with(|| self.byte()).take_while(|&byte| byte > b' ').count()
    }

    fn table(&mut self) -> Vec<Vec<bool>> {
        let n = self.number();
        (0..n).map(|_| (0..n).map(|_| self.mark() == b'1').collect::<Vec<_>>().repeat(2)).collect()
    }
}

pub fn run(name: &str) -> io::Result<()> {
    let input = &mut Input { buffer: vec![0; 1 << 16], at: 0, end: 0 };
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let verdict = |clean: bool| {
        if clean { "THESE WINDOWS ARE CLEAN\n" } else { "THESE WINDOWS ARE BROKEN\n" }.as_bytes()
    };
    match name {
        "read" => while io::stdin().read(&mut input.buffer)? > 0 {},
        "textbook" | "bitset" => {
            for _ in 0..input.number() {
                let winners = if name == "bitset" { bitset(input) } else { textbook(&input.table()) };
                writeln!(out, "{}", winners.len())?;
                winners.iter().try_for_each(|winner| writeln!(out, "{}", winner + 1))?;
            }
        }
        "peel" => {
            while input.word_length() == "START".len() {
                out.write_all(verdict(peel(input)))?;
            }
        }
        "scan" => out.write_all(verdict(scan(input)))?,
        "depths" => writeln!(out, "{}", depths(input))?,
        _ => {
            input.number();
            let odds: Vec<String> =
                loops(&input.table()).iter().map(|chance| format!("{chance:e}")).collect();
            writeln!(out, r#"{{"case":1,"odds":[{}]}}"#, odds.join(","))?;
        }
    }
    out.flush()
}

/// `meet[i][j]`: everyone between `i` and `j` can be removed.
fn textbook(beats: &[Vec<bool>]) -> Vec<usize> {
    let n = beats.len();
    let mut meet = vec![vec![false; 2 * n]; 2 * n];
    for gap in 1..=n {
        for (i, j) in (0..).zip(gap..2 * n) {
            let (left, right) = (&beats[i % n], &beats[j % n]);
            meet[i][j] = gap == 1 || (i + 1..j).any(|k| meet[i][k] && meet[k][j] && (left[k] || right[k]));
        }
    }
    (0..n).filter(|&i| meet[i][i + n]).collect()
}

/// `from[l]` holds `k` if `k` can win `l..=k`, and `to[r]` holds `k` if `k` can win `k..=r`.
fn bitset(input: &mut Input) -> Vec<usize> {
    let n = input.number();
    let mut beats = vec![vec![0_u64; n / 32 + 1]; n];
    for row in &mut beats {
        for j in 0..n {
            let bit = u64::from(input.mark() & 1);
            row[j / 64] |= bit << (j % 64);
            row[(j + n) / 64] |= bit << ((j + n) % 64);
        }
    }
    let [mut from, mut to] = [(); 2].map(|()| vec![vec![0_u64; n / 32 + 1]; 2 * n]);
    let someone = |from: &[u64], to: &[u64], l: usize, r: usize, end: usize| {
        let (words, beaten) = (l / 64..r / 64 + 1, &beats[if end < n { end } else { end - n }]);
        from[words.clone()]
            .iter()
            .zip(&to[words.clone()])
            .zip(&beaten[words])
            .any(|((a, b), c)| a & b & c != 0)
    };
    for l in (0..2 * n - 1).rev() {
        from[l][l / 64] |= 1 << (l % 64);
        to[l][l / 64] |= 1 << (l % 64);
        for r in l + 1..(l + n).min(2 * n - 1) {
            if someone(&from[l + 1], &to[r], l + 1, r, l) {
                to[r][l / 64] |= 1 << (l % 64);
            }
            if someone(&from[l], &to[r - 1], l, r - 1, r) {
                from[l][r / 64] |= 1 << (r % 64);
            }
        }
    }
    (0..n).filter(|&i| to[i + n - 1][i / 64] >> (i % 64) & 1 == 1).collect()
}

/// Lifts off any window with nothing on it, for as long as there is one.
fn peel(input: &mut Input) -> bool {
    let shows: [u16; 16] = std::array::from_fn(|_| 1 << (input.number() - 1));
    input.word_length();
    let over = |w: usize| {
        [0, 1, 4, 5].iter().fold(0, |over, offset| over | shows[w / 3 * 4 + w % 3 + offset]) & !(1 << w)
    };
    let over: [u16; 9] = std::array::from_fn(over);
    let (mut left, mut before) = (511, 0);
    while left != before {
        before = left;
        (0..9).for_each(|w| left &= !(u16::from(over[w] & left == 0) << w));
    }
    left == 0
}

/// Scans each window's area for those that show there, then sorts the graph.
fn scan(input: &mut Input) -> bool {
    let [height, width, count] = [(); 3].map(|()| input.number());
    let windows: Vec<[usize; 4]> = (0..count).map(|_| [(); 4].map(|()| input.number())).collect();
    let cells: Vec<u32> = (0..height * width).map(|_| input.number() as u32).collect();
    let (mut over, mut under, mut seen) =
        (vec![Vec::new(); count + 1], vec![0; count + 1], vec![0; count + 1]);
    let mut at_home = 0;
    for (window, &[top, left, rows, columns]) in (1..).zip(&windows) {
        for row in top - 1..top - 1 + rows {
            for shown in cells[row * width + left - 1..][..columns].iter().map(|&shown| shown as usize) {
                if shown == window {
                    at_home += 1;
                } else if seen[shown] != window {
                    (seen[shown], under[shown]) = (window, under[shown] + 1);
                    over[window].push(shown);
                }
            }
        }
    }
    if under[0] > 0 || at_home != cells.iter().filter(|&&shown| shown > 0).count() {
        return false;
    }
    let mut ready: Vec<usize> = (1..=count).filter(|&window| under[window] == 0).collect();
    while let Some(window) = ready.pop() {
        for &next in &over[window] {
            under[next] -= 1;
            ready.extend((under[next] == 0).then_some(next));
        }
    }
    under.iter().all(|&left| left == 0)
}

/// Counts the bounding boxes over each cell. Unlike pecking, it does not check that an order exists.
fn depths(input: &mut Input) -> usize {
    let n = input.number();
    let cells: Vec<u32> = (0..n * n).map(|_| input.number() as u32).collect();
    let mut boxes = vec![[u16::MAX, u16::MAX, 0, 0]; n * n + 1];
    for (row, colours) in (0..).zip(cells.chunks(n)) {
        for (column, &colour) in (0..).zip(colours) {
            let [top, left, _, right] = boxes[colour as usize];
            boxes[colour as usize] = [top.min(row), left.min(column), row + 1, right.max(column + 1)];
        }
    }
    let (mut depth, mut visible) = (vec![vec![0_i32; n + 2]; n + 2], 0);
    for [top, left, bottom, right] in
        boxes[1..].iter().filter(|edges| edges[2] > 0).map(|edges| edges.map(usize::from))
    {
        for (row, column, change) in
            [(top, left, 1), (top, right, -1), (bottom, left, -1), (bottom, right, 1)]
        {
            depth[row + 1][column + 1] += change;
        }
        visible += 1;
    }
    let mut late = vec![false; n * n + 1];
    for (row, colours) in (1..).zip(cells.chunks(n)) {
        for (column, &colour) in (1..).zip(colours) {
            depth[row][column] +=
                depth[row - 1][column] + depth[row][column - 1] - depth[row - 1][column - 1];
            late[colour as usize] |= depth[row][column] > 1;
        }
    }
    n * n - late.iter().filter(|&&late| late).count() - usize::from(visible == 1 && n > 1)
}

/// The recurrence for the odds as three plain loops. Tables go by a stretch's first person and its number of gaps.
fn loops(beats: &[Vec<bool>]) -> Vec<f64> {
    let n = beats.len();
    let [mut meet, mut left, mut right] = [(); 3].map(|()| vec![1.0; n * n]);
    let at = |seat: usize, gaps: usize| if seat < n { seat } else { seat - n } * n + gaps;
    for gaps in 1..n {
        for i in 0..n {
            let (first, last) = (&beats[i][i..], &beats[(i + gaps) % n][i..]);
            meet[at(i, gaps)] = (0..gaps).map(|s| left[at(i, s)] * right[at(i + s + 1, gaps - s - 1)]).sum();
            let term = |k: usize| f64::from(first[k]) * meet[at(i, k)] * left[at(i + k, gaps - k)];
            left[at(i, gaps)] = (1..=gaps).map(term).sum::<f64>() / gaps as f64;
            let term = |k: usize| f64::from(last[k]) * right[at(i, k)] * meet[at(i + k, gaps - k)];
            right[at(i, gaps)] = (0..gaps).map(term).sum::<f64>() / gaps as f64;
        }
    }
    let odds = |who: usize| {
        (0..n).map(|before| right[at(who + n - before, before)] * left[at(who, n - 1 - before)]).sum::<f64>()
    };
    (0..n).map(|who| odds(who) / n as f64).collect()
}

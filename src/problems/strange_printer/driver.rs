/// Feeds each grid on standard input to the solution, which stands above, and writes what that returns to
/// user.out. Paths are whole, since the solution may have imported anything.
fn main() {
    let mut answers = ::std::fs::File::create("user.out").unwrap();
    for line in ::std::io::BufRead::lines(::std::io::stdin().lock()) {
        let line = line.unwrap();
        let rows = line[2..line.len() - 2].split("],[");
        let grid = rows.map(|row| row.split(',').map(|cell| cell.parse().unwrap()).collect()).collect();
        let answer = format!("{}\n", Solution::is_printable(grid));
        ::std::io::Write::write_all(&mut answers, answer.as_bytes()).unwrap();
    }
}

//! The shapes that take part in a search, each with its cells side by side in memory.

use super::live::Live;
use super::visible::{BACKGROUND, rect};
use super::{Rect, Scene};
use crate::Error;
use crate::memory::{self, Zeroed};

pub(super) struct Cast<'a> {
    pub scene: &'a Scene,
    /// Their places, from the top of the picture down. Any may be struck off. The background takes part too, but is not listed.
    pub members: Vec<u32>,
    /// By place, where a member's areas start.
    starts: Zeroed<u32>,
    /// Blocks of cells, as the first of them in reading order, the height and the width.
    areas: Zeroed<[u32; 3]>,
}

impl<'a> Cast<'a> {
    /// The covered shapes. One that shows whole must be under no other, so it can go on top.
    pub fn new(scene: &'a Scene) -> Result<Self, Error> {
        let (shapes, members) = (&*scene.visible.shapes, memory::collect(scene.covered.iter().copied())?);
        // A counting sort. A member's entry runs back from its end, and that of any other shape stays 0.
        let mut starts = Zeroed::new(shapes.len())?;
        let (next, mut total) = (&mut *starts, 0);
        for shape in [BACKGROUND].into_iter().chain(members.iter().map(|&shape| shape as usize)) {
            total += shapes[shape].blocks;
            next[shape] = total;
        }
        let mut areas = Zeroed::new(total as usize)?;
        let (sorted, place) = (&mut *areas, scene.visible.places());
        for (owner, _, area) in scene.visible.blocks(scene.picture()) {
            let owner = place(owner);
            if next[owner] > 0 {
                next[owner] -= 1;
                sorted[next[owner] as usize] = area;
            }
        }
        Ok(Self { scene, members, starts, areas })
    }

    /// Rectangles that make up the cells of a member, or of the background.
    #[inline(always)]
    pub fn areas_of(&self, shape: usize) -> impl Iterator<Item = Rect> {
        let areas =
            &self.areas[self.starts[shape] as usize..][..self.scene.visible.shapes[shape].blocks as usize];
        areas.iter().map(|&area| rect(area, self.scene.picture().width()))
    }

    /// Reads what the search will need of some members, so that it is in the cache by then. These reads
    /// overlap, while those of the search wait for one another.
    #[inline(always)]
    pub fn warm(&self, members: impl Iterator<Item = u32>) {
        let (shapes, starts, areas) = (&*self.scene.visible.shapes, &*self.starts, &*self.areas);
        let read =
            |shape: usize| shapes[shape].cells ^ shapes[shape].blocks ^ areas[starts[shape] as usize][0];
        std::hint::black_box(members.fold(0, |sum, shape| sum ^ read(shape as usize)));
    }

    /// The same for the owners of the cells in the rows where some members start.
    pub fn warm_rows(&self, members: &[u32]) {
        const PER_CACHE_LINE: usize = 16;
        let (Some(&first), Some(&last)) = (members.first(), members.last()) else { return };
        let visible = &self.scene.visible;
        let [from, to] = [first, last]
            .map(|shape| self.scene.picture().runs_of_row(visible.shapes[shape as usize].extent().top).start);
        let owners = visible.owners[from.min(to)..to].iter().step_by(PER_CACHE_LINE);
        // Where members are few and far between, most of it would never be needed.
        if owners.len() < members.len() {
            std::hint::black_box(owners.fold(0, |sum, owner| sum ^ owner));
        }
    }

    /// A grid of the cells of all members and the background, made from the full grid if that is less work.
    pub fn grid(&self) -> Result<Live, Error> {
        let (scene, shapes) = (self.scene, &self.scene.visible.shapes[1..]);
        let all_have_records = shapes.len() == scene.visible.by_name.len();
        if all_have_records
            && self.members.len() == scene.covered.len()
            && 2 * self.members.len() > shapes.len()
        {
            let whole = shapes.iter().filter(|shape| scene.shows_whole(shape));
            return Live::new(scene.picture(), true, whole.flat_map(|shape| scene.parts(shape.extent())));
        }
        let members = self.members.iter().map(|&shape| shape as usize);
        Live::new(scene.picture(), false, members.chain([BACKGROUND]).flat_map(|shape| self.areas_of(shape)))
    }
}

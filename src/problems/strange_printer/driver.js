// Feeds each grid on standard input to the solution, which stands above, and writes what that returns to
// user.out. It serves in a script and in a module alike.
/* global isPrintable */

// The judge provides a queue.
Object.assign(globalThis, {
  Queue: class {
    /** @param {unknown[]} items */
    constructor(items = []) {
      const rest = [...items];
      const enqueue = (/** @type {unknown} */ item) => (rest.push(item), this);
      const dequeue = () => rest.shift() ?? null;
      Object.assign(this, { enqueue, dequeue, push: enqueue, pop: dequeue });
      Object.assign(this, { front: () => rest[0] ?? null, back: () => rest.at(-1) ?? null });
      Object.assign(this, { size: () => rest.length, isEmpty: () => !rest.length, toArray: () => [...rest] });
    }
  },
});

import("node:fs").then((fs) => {
  const answers = fs.openSync("user.out", "w");
  for (const line of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
    /** @type {unknown} */
    const answer = isPrintable(JSON.parse(line));
    fs.writeSync(answers, `${answer === 0 || answer === 1 ? Boolean(answer) : JSON.stringify(answer)}\n`);
  }
});

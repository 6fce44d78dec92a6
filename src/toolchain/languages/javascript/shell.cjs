// What the JavaScript shells of SPOJ and Codeforces give a program.
const lines = require("node:fs").readFileSync(0, "utf8").replace(/\n$/, "").split("\n").reverse();

Object.assign(globalThis, {
  readline: () => lines.pop() ?? null,
  print: (/** @type {unknown[]} */ ...values) => console.log(values.join(" ")),
});

// Sphinx's own weights, but a heading that matches ranks above the page that holds it. So a
// search for a term lands on its glossary entry.
Object.assign(globalThis, {
  Scorer: {
    /** @param {[string, string, string, unknown, number]} result */
    score: ([, , anchor, , score]) => score + (anchor ? 1 : 0),
    title: 15,
    partialTitle: 7,
    term: 5,
    partialTerm: 2,
  },
});

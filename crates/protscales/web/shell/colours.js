// A colour means one thing in every report, and no two names in a key share one.

/** Those of Okabe and Ito and then of Tol, which readers with any colour vision can tell apart. */
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#332288", "#999933", "#882255", "#44aa99", "#aa4499", "#117733", "#ddcc77", "#663300"];
const [BLUE, ORANGE, GREEN, PINK, SKY, RED, INDIGO] = COLOURS;
const INK = "#1c2430";
const SLATE = "#7b8694";
const GREY = "#b4bcc6";
const FAINT = "#e3e6ea";

/** @type {Record<string, string>} */
const MEANINGS = { direct: RED, indirect: BLUE, any: INDIGO, none: GREY, "listed, but not called": GREY, predictor: INK, "random pairs": GREY, "within modules": INK, phylum: ORANGE, class: GREEN, order: PINK, family: SKY, tuned: BLUE, fixed: INK, default: ORANGE, undetermined: GREY };

/** A colour for each name. Once they run out, the rest are slate grey, and the key says so. @param {string[]} names */
function coloursOf(names) {
  const fixed = (/** @type {string} */ name) => (Object.hasOwn(MEANINGS, name) ? MEANINGS[name] : undefined);
  const free = COLOURS.filter((colour) => !names.some((name) => fixed(name) === colour));
  return new Map(names.map((name) => [name, fixed(name) ?? free.shift() ?? SLATE]));
}

export { BLUE, COLOURS, FAINT, GREEN, GREY, INK, MEANINGS, ORANGE, RED, SKY, SLATE, coloursOf };

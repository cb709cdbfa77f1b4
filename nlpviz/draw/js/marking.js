// Marks an answer in the static site, as `Problem.is_right` does in Python. One table of cases tests both.

const NUMBER = String.raw`[+-]?(?:\d{1,15}\.?\d{0,20}|\.\d{1,20})(?:e[+-]?\d{1,2})?`;
const FRACTION = new RegExp(`^(${NUMBER})(?:/(${NUMBER})|(%))?$`);

function words(text) {
  const bare = text.trim().replace(/^["'“”‘’]+|["'“”‘’]+$/g, "");
  return bare.toUpperCase().trim().split(/\s+/).join(" ");
}

// Each script's digits stand in order in Unicode, so a digit's value is its distance from the zero.
function latinDigit(digit) {
  let before = 0;
  while (/\p{Nd}/u.test(String.fromCodePoint(digit.codePointAt(0) - before - 1))) before++;
  return before % 10;
}

// The numbers that this may mean. There are two for 1,287, whose comma may be a decimal one.
function readings(typed) {
  const text = typed
    .toLowerCase()
    .replace(/\s/g, "")
    .replaceAll("−", "-")
    .replace(/\p{Nd}/gu, latinDigit);
  const isGrouped = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  const spellings = [text.replaceAll(",", "."), ...(isGrouped ? [text.replaceAll(",", "")] : [])];
  const matches = spellings.map((each) => each.match(FRACTION)).filter(Boolean);
  return matches.map(([, above, below, percent]) => above / (below ?? (percent ? 100 : 1))).filter(Number.isFinite);
}

// True or false; or null, where a number is wanted and `given` is none.
export function isRight({ answer, tolerance }, given) {
  if (typeof answer === "string") return words(given) === words(answer);
  const numbers = readings(given);
  return numbers.length ? numbers.some((number) => Math.abs(number - answer) <= tolerance) : null;
}

// Judges an answer, by the rules that Question states in quiz.py.

const LONGEST_ANSWER = 200;
const ROUND_OFF = 1e-12;
const USUAL_DIGITS = 3; // arithmetic is checked to at least so many, and a question's answer is trusted as far

// The ways to end an answer with each unit. A question's own unit is understood too.
const UNITS = new Map([
  ["%", /(%|per ?cent)$/i],
  ["°", /([°º˚]|deg(rees?)?)$/i],
  ["rad", /rad(ians?)?$/i],
  ["dB", /(db|decibels?)$/i],
  ["times", /(times|-?fold|[x×])$/i],
]);

const RIGHT = { kind: "right", words: "✓ Right." };
const WRONG = { kind: "wrong", words: "✗ Not yet. Try the hint." };
const unjudged = (words) => ({ kind: "unjudged", words });

function splitUnit(text, expected) {
  if (expected && text.endsWith(expected)) return { amount: text.slice(0, -expected.length), unit: expected };
  for (const [unit, ending] of UNITS) {
    if (ending.test(text)) return { amount: text.replace(ending, ""), unit };
  }
  return { amount: text, unit: "" };
}

// Gives {value, written, unit}. A percentage is a plain number, unless the question asks for some unit.
function readAnswer(text, expectedUnit) {
  if (text.length > LONGEST_ANSWER) throw new Unreadable(`An answer can have at most ${LONGEST_ANSWER} characters.`);
  const withoutName = text.replace(/^\p{L}*\s*[=≈~]/u, ""); // as in "T = 8" or "≈ 3"
  const { amount, unit } = splitUnit(withoutName, expectedUnit);
  const { value, written } = readNumber(amount);
  if (unit === "%" && !expectedUnit) return { value: value / 100, written, unit: "" };
  return { value, written, unit: unit || expectedUnit || "" };
}

// Are they the same, to so many significant digits?
function agree(value, answer, digits) {
  const smaller = Math.min(Math.abs(value), Math.abs(answer));
  const lastPlace = 10 ** (Math.floor(Math.log10(smaller)) + 1 - digits);
  return Math.abs(value - answer) <= lastPlace / 2 + ROUND_OFF * smaller;
}

function verdictOnValue({ value, written }, { answer, tolerance, digits }) {
  const within = (fraction) => Math.abs(value - answer) <= (fraction + ROUND_OFF) * Math.abs(answer);
  if (within(tolerance ?? 0)) return RIGHT;

  const usual = Math.max(USUAL_DIGITS, digits ?? 0);
  const stated = significantDigits(answer).length;
  const compared = Math.min(written ?? usual, Math.max(stated, usual));
  if (!agree(value, answer, compared)) return WRONG;

  if (digits !== null) return compared >= digits ? RIGHT : unjudged(`Right so far. Give ${digits} significant digits.`);
  const mayBeRounded = tolerance === null && !Number.isInteger(answer);
  if (mayBeRounded && (compared >= 2 || within(0.01))) return RIGHT;
  return written !== null && written < stated ? unjudged("Right so far. Give more digits.") : WRONG;
}

function verdictOnQuantity(given, question) {
  if (question.unit !== null && given.unit !== question.unit) {
    const words = question.unit ? `✗ The unit should be “${question.unit}”.` : "✗ This answer has no unit.";
    return { ...WRONG, words };
  }
  const verdict = verdictOnValue(given, question);
  const unitUnchecked = question.unit === null && given.unit !== "";
  return verdict === RIGHT && unitUnchecked ? { ...RIGHT, words: "✓ The number is right. Its unit is not checked." } : verdict;
}

function readingOf({ value, unit }) {
  const cut = significantDigits(value).length > 9;
  const number = String(Number(value.toPrecision(9))).replaceAll("-", "−");
  const quantity = ["", "°", "%"].includes(unit) ? `${number}${unit}` : `${number} ${unit}`;
  return cut ? `Read as about ${quantity}.` : `Read as ${quantity}.`;
}

// Gives {kind, words}, and for a number its `reading`. The text of a choice is its position.
function verdictOn(text, question) {
  if (!text) return unjudged("Give an answer first.");
  if (question.options.length) return question.options[text] === question.answer ? RIGHT : WRONG;
  try {
    const given = readAnswer(text, question.unit);
    return { ...verdictOnQuantity(given, question), reading: readingOf(given) };
  } catch (error) {
    if (error instanceof Unreadable) return unjudged(error.message);
    throw error;
  }
}

// Works out arithmetic as students write them: 7/4, π³/6, 1,8·10⁻³, √(25 − 9).

// Its message tells the student what to write instead.
class Unreadable extends Error {}

const HOW_TO_WRITE = "Write a number, such as 0.25, 3e-5, 7/4 or pi^2/6.";
const CONSTANTS = new Map([["pi", Math.PI], ["e", Math.E]]);
const FUNCTIONS = new Map([
  ["sqrt", Math.sqrt], ["exp", Math.exp], ["ln", Math.log], ["log10", Math.log10], ["log2", Math.log2],
]);

// A numeral with its marks and its exponent, a name, or any other sign.
const TOKEN = /[.,]?\d(?:[.,']?\d| \d{3}(?!\d))*\.?(?: ?e[+-]?\d+)?|log(?:10|2)(?![\d.,])|\p{L}+|\S/gu;
const isNumeral = (token) => /^[.,]?\d/.test(token);

// One spelling for each sign.
function plainSpelling(text) {
  return text
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^($&)")
    .replace(/(?<![\d.,])(\d+) ?([¼-¾⅐-⅞])/g, "($1+$2)")
    .replace(/[¼-¾⅐-⅞]/g, "($&)")
    .normalize("NFKC") // raised and lowered digits become ordinary ones, and ¾ becomes 3⁄4
    .toLowerCase()
    .replace(/\b(np|math)\./g, "")
    .replaceAll("**", "^")
    .replace(/[·⋅∙•×]|(?<![a-z])x/g, "*")
    .replace(/[÷⁄∕]/g, "/")
    .replace(/[−–]/g, "-")
    .replace(/[{[]/g, "(")
    .replace(/[}\]]/g, ")")
    .replaceAll("’", "'")
    .replaceAll("π", " pi ")
    .replaceAll("√", " sqrt ");
}

// A numeral's digits with a decimal point, and no marks between thousands. A lone point is decimal, as in the lessons.
function withDecimalPoint(digits) {
  if (/^[1-9]\d{0,2},\d{3}$/.test(digits)) {
    const [small, large] = [digits.replace(",", "."), digits.replace(",", "")];
    throw new Unreadable(`“${digits}” could be ${small} or ${large}. Write the one that you mean.`);
  }
  if (/^\d*[.,]?\d*$/.test(digits)) return digits.replace(",", ".");
  const grouped = digits.match(/^[1-9]\d{0,2}(?<mark>[.,' ])\d{3}(?:\k<mark>\d{3})*(?:(?!\k<mark>)[.,]\d*)?$/);
  if (!grouped) throw new Unreadable(`“${digits}” is not one number. ${HOW_TO_WRITE}`);
  return digits.replaceAll(grouped.groups.mark, "").replace(",", ".");
}

// Gives a numeral's value, and its significant digits as they were written.
function readNumeral(token) {
  const [mantissa, exponent = "0"] = token.split(/ ?e/);
  const decimal = withDecimalPoint(mantissa);
  return { value: Number(`${decimal}e${exponent}`), digits: decimal.replace(".", "").replace(/^0+/, "") };
}

// One function for each level of precedence, from the loosest to the tightest.
function workOut(tokens) {
  let position = 0;
  const next = () => tokens[position];
  const nextIsFactor = () => next() === "(" || CONSTANTS.has(next()) || FUNCTIONS.has(next());

  function take(sign) {
    const found = next() === sign;
    if (found) position += 1;
    return found;
  }

  function refuseNext() {
    if (next() === undefined) throw new Unreadable("Something is missing at the end, such as a number or a bracket.");
    if (next() === "log") throw new Unreadable("“log” could have any base. Write ln, log10 or log2.");
    throw new Unreadable(`“${next()}” was not expected here. ${HOW_TO_WRITE}`);
  }

  // People disagree on whether the π of 1/2π, 2^3π or √2π belongs to the number before it.
  function refuseLooseFactor() {
    if (nextIsFactor()) throw new Unreadable("This can be read in two ways. Add brackets, as in 1/(2π) or (1/2)π.");
  }

  function sum() {
    let value = product();
    while (true) {
      if (take("+")) value += product();
      else if (take("-")) value -= product();
      else return value;
    }
  }

  function product() {
    let value = signed();
    while (true) {
      if (take("*") || nextIsFactor()) {
        value *= signed();
      } else if (take("/")) {
        value /= signed();
        refuseLooseFactor();
      } else {
        return value;
      }
    }
  }

  function signed() {
    if (take("-")) return -signed();
    take("+");
    return power();
  }

  function power() {
    const base = operand();
    if (!take("^")) return base;
    const bracketed = next() === "(";
    const exponent = signed();
    if (!bracketed) refuseLooseFactor();
    return base ** exponent;
  }

  function operand() {
    const token = next();
    if (take("(")) {
      const value = sum();
      if (!take(")")) refuseNext();
      return value;
    }
    if (!isNumeral(token) && !nextIsFactor()) refuseNext();
    position += 1;
    if (isNumeral(token)) return readNumeral(token).value;
    if (CONSTANTS.has(token)) return CONSTANTS.get(token);
    if (next() === "(") return FUNCTIONS.get(token)(operand());
    const argument = signed();
    refuseLooseFactor();
    return FUNCTIONS.get(token)(argument);
  }

  const value = sum();
  if (next() !== undefined) refuseNext();
  return value;
}

// Up to 12 of them, which leaves out round-off, and with no zeros at the end.
function significantDigits(value) {
  return Math.abs(value).toExponential(11).split("e")[0].replace(".", "").replace(/0+$/, "");
}

// Gives the value, and how many of its digits were written out: 3 for 5.20 or 1.77·10⁻³, and null for π³/6.
function readNumber(text) {
  const tokens = plainSpelling(text).match(TOKEN) ?? [];
  const value = workOut(tokens);
  if (!Number.isFinite(value)) throw new Unreadable("This does not come out as a finite real number.");
  const { digits } = readNumeral(tokens.find(isNumeral) ?? "0");
  const writtenOut = digits.replace(/0+$/, "").slice(0, 11) === significantDigits(value).slice(0, 11);
  return { value, written: writtenOut ? digits.length : null };
}

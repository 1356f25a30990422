// Checks the answers to the forms that quiz.py writes.

function verdictOn(text, answer, tolerance) {
  if (!text) return "Give an answer first.";
  const given = Number(text.replace(",", ".").replaceAll("−", "-").replace(/\s|%$/g, ""));
  if (!Number.isFinite(given)) return "Write a number, such as 12, 0.25 or 3e-5.";
  return Math.abs(given - answer) <= tolerance * Math.abs(answer) ? "✓ Right." : "✗ Not yet. Try the hint.";
}

function createQuiz(element, html) {
  element.classList.add("oga-quiz");
  element.dataset.lmSuppressShortcuts = "true"; // JupyterLab leaves the keys alone
  element.innerHTML = html;
  for (const form of element.querySelectorAll("form")) {
    const output = form.querySelector("output"), { answer, tolerance } = form.dataset;
    form.addEventListener("input", () => (output.textContent = ""));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      output.textContent = verdictOn(form.elements.answer.value.trim(), Number(answer), Number(tolerance));
      output.className = output.textContent.startsWith("✓") ? "oga-right" : "";
    });
  }
}

// What forms need from the browser: a question before what cannot be undone, and the focus on a refusal.

const question = document.querySelector("#confirmation");
let confirmed;

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.dataset.confirm || form === confirmed || submitter?.formMethod === "dialog") return;
  event.preventDefault();
  question.querySelector("p").textContent = form.dataset.confirm;
  question.querySelector("[value=yes]").textContent = submitter?.textContent.trim().replace(/…$/, "") || "Go on";
  question.returnValue = "";
  question.onclose = () => {
    if (question.returnValue !== "yes") return;
    confirmed = form;
    form.requestSubmit(submitter);
    confirmed = undefined;
  };
  question.showModal();
});

// The server cannot read a request that is far too large, and so could not give back what else was typed.
document.addEventListener("change", ({ target: input }) => {
  const most = input.files && input.form?.dataset.fileBytes;
  if (most) input.setCustomValidity(input.files[0]?.size > most ? `The file is larger than the limit of ${most / 2 ** 20} MB.` : "");
});

// The second half of a double click must not answer the question that the first half opened under the pointer.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2 || !event.target.closest("dialog button")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

for (const note of document.querySelectorAll("[data-kept-file]")) {
  const input = note.closest("form").elements.namedItem(note.dataset.keptFile);
  input?.after(note);
  input?.addEventListener("change", () => (note.hidden = input.files.length > 0));
}

function showRefusal(problem) {
  // The address is the form's, under which the page's relative links, and coming back to it, would fail.
  history.replaceState(null, "", problem.closest("form").elements.form_page.value);
  const answers = document.querySelector("#form-answers");
  if (answers) {
    problem.append(answers);
    // Enter in a field presses the form's first submit button, and must not say yes.
    const yes = Object.assign(answers.querySelector("button"), { type: "button" });
    yes.addEventListener("click", () => (yes.type = "submit"));
  }
  problem.closest("dialog")?.showModal();
  for (let part = problem; (part = part.parentElement.closest("details")); ) part.open = true;
  const field = document.querySelector(".invalid:not([type=hidden])");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", problem.id);
  problem.scrollIntoView({ block: "center" });
  (field ?? problem).focus();
}

const problem = document.querySelector("#form-problem");
if (problem) showRefusal(problem);

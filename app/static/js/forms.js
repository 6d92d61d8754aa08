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

const problem = document.querySelector("#form-problem");
if (problem) {
  const answer = document.querySelector("#form-answer");
  if (answer) problem.append(answer);
  problem.closest("dialog")?.showModal();
  for (let part = problem; (part = part.parentElement.closest("details")); ) part.open = true;
  const field = document.querySelector(".invalid:not([type=hidden])");
  field?.setAttribute("aria-invalid", "true");
  field?.setAttribute("aria-describedby", problem.id);
  (field ?? problem).focus();
}

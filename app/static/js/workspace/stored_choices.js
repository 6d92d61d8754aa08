// A chosen option is stored as its letter, its text and a digest of each option on offer: `B. Logistic loss #3fa91c07b`.
const STORED = /^(.)(?:\. (.*?))?(?: #((?:[0-9a-f]{3}){2,}))?$/s;

function read(answer) {
  const [, letter, text, digests = ""] = STORED.exec(answer) ?? [];
  return { answer, letter, text, digests: digests.match(/.../g) ?? [] };
}

// Which of today's options an answer names. As for the grader, that is by its text, or else by its letter, unless
// another of the earlier options has moved there.
export function optionNamed(answer, options) {
  const given = read(answer);
  const offered = options.map(read);
  const alike = offered.filter(({ text }) => text === given.text);
  const isReworded = ({ letter, digests }, at) => letter === given.letter && !given.digests.includes(digests[at]);
  return (alike.find(({ letter }) => letter === given.letter) ?? alike[0] ?? offered.find(isReworded))?.answer;
}

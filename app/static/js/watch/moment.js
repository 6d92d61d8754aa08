// The moment of a run that is on show: one call of each function, and one pass of each loop in it.

export class Moment {
  #blocks;
  // Each pass with its block, by the pass's id.
  #byId = new Map();
  // The number that is wanted of each function or loop, by its line. An inner loop keeps it as the outer one moves.
  #wanted = new Map();

  constructor({ blocks, stopped_in: stoppedIn }) {
    this.#blocks = blocks;
    for (const block of blocks) for (const pass of block.passes) this.#byId.set(pass.id, { block, pass });
    this.#settle(stoppedIn.flatMap((id) => this.#byId.get(id) ?? []));
  }

  // Each block that ran at this moment, with its pass. A loop that was never entered has none.
  get shown() {
    const [shown, ids] = [[], new Set([null])];
    for (const block of this.#blocks) {
      if (!ids.has(block.parent)) continue;
      const wanted = this.#wanted.get(block.line) ?? 1;
      const pass = block.passes.findLast(({ number }) => number <= wanted) ?? block.passes[0];
      shown.push({ block, pass });
      ids.add(pass?.id);
    }
    return shown;
  }

  // The functions that led to this pass go to the moment at which they did.
  choose(pass) {
    const chain = [];
    for (let step = this.#byId.get(pass.id); step; step = this.#byId.get(step.block.parent ?? step.pass.caller)) {
      if (chain.some(({ block }) => block.line === step.block.line)) break;
      chain.push(step);
    }
    // In a recursion, the loops of the calling frame are not those on show.
    this.#settle(chain.slice(0, chain.findLastIndex(({ block }) => block.parent === null) + 1));
  }

  // Every other function goes to its first call from the passes on show, if it has one.
  #settle(fixed) {
    for (const { block, pass } of fixed) this.#wanted.set(block.line, pass.number);
    for (const block of this.#blocks.filter(({ parent }) => parent === null)) {
      if (fixed.some((each) => each.block === block)) continue;
      const others = this.shown.filter((each) => each.block.line < block.line || each.block.line > block.last_line);
      const call = block.passes.find(({ caller }) => others.some(({ pass }) => pass?.id === caller));
      if (call) this.#wanted.set(block.line, call.number);
    }
  }
}

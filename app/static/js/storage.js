// What a page remembers in the browser. Its storage may be blocked or full, and every page must work without it.

function withStorage(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

// Shared by the tabs, and outlives them. `set` says whether it worked.
export const browserMemory = {
  get: (name) => withStorage((storage) => storage.getItem(name), null),
  set: (name, value) => withStorage((storage) => (storage.setItem(name, value), true), false),
  remove: (name) => withStorage((storage) => storage.removeItem(name)),
  entries: () => withStorage(Object.entries, []),
};

// This tab's own, and outlives a reload.
export const tabMemory = {
  get: (name) => history.state?.[name],
  set: (name, value) => value !== history.state?.[name] && history.replaceState({ ...history.state, [name]: value }, ""),
};

export const randomName = () => [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(16)).join("");

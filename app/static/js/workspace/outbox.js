// Edits that the server has not confirmed yet. They wait in this browser, sealed with their owner's key,
// because the next person to use it can read its storage. WebCrypto would need HTTPS, which a classroom may lack.
import { bytesToHex, hexToBytes, managedNonce, xchacha20poly1305 } from "../../vendor/cipher.js";

const cipher = (key) => managedNonce(xchacha20poly1305)(hexToBytes(key));

// A damaged entry gives nothing, so that it cannot keep the editor from opening.
function unseal(sealed, key) {
  try {
    return [JSON.parse(new TextDecoder().decode(cipher(key).decrypt(hexToBytes(sealed))))];
  } catch {
    return [];
  }
}

export class Outbox {
  // `keys` is [owner, key] pairs: the caller's own, then those of guests whose work they took over.
  constructor(exercise, keys) {
    this.shelves = keys.map(([owner, key]) => ({ prefix: `draft ${owner} ${exercise} `, key }));
    this.slot = this.shelves[0].prefix + Math.random();
  }

  // False if the browser's storage is full.
  put(entry) {
    const sealed = cipher(this.shelves[0].key).encrypt(new TextEncoder().encode(JSON.stringify(entry)));
    try {
      localStorage.setItem(this.slot, bytesToHex(sealed));
      return true;
    } catch {
      return false;
    }
  }

  remove(slot = this.slot) {
    localStorage.removeItem(slot);
  }

  // What earlier visits left behind.
  waiting() {
    return this.shelves.flatMap(({ prefix, key }) =>
      Object.entries(localStorage)
        .filter(([slot]) => slot.startsWith(prefix))
        .flatMap(([slot, sealed]) => unseal(sealed, key).map((entry) => ({ slot, ...entry }))),
    );
  }
}

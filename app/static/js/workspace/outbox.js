// Texts that the server has not confirmed yet. They wait in this browser, sealed with their owner's key,
// because the next person to use it can read its storage. WebCrypto would need HTTPS, which a classroom may lack.
import { bytesToHex, hexToBytes, managedNonce, xchacha20poly1305 } from "../../vendor/cipher.js";
import { browserMemory, randomName } from "../storage.js";

const cipher = (key) => managedNonce(xchacha20poly1305)(hexToBytes(key));

// A damaged entry gives nothing, so that it cannot keep the editor from opening.
function unseal(sealed, key) {
  try {
    return [JSON.parse(new TextDecoder().decode(cipher(key).decrypt(hexToBytes(sealed))))];
  } catch {
    return [];
  }
}

// An entry is `{ draft, slot }`. It has `sealed` too while it is in the browser's storage.
export class Outbox {
  // `keys` is [owner, key] pairs: the caller's own, then those of guests whose work they took over.
  constructor(exercise, keys) {
    this.owners = keys.map(([owner, key]) => ({ prefix: `draft ${owner} ${exercise} `, key }));
  }

  put(draft, slot = this.owners[0].prefix + randomName()) {
    const sealed = bytesToHex(cipher(this.owners[0].key).encrypt(new TextEncoder().encode(JSON.stringify(draft))));
    return browserMemory.set(slot, sealed) ? { draft, slot, sealed } : { draft, slot };
  }

  remove({ slot, sealed }) {
    // The tab that it came from may still be open, and have put a later text there.
    if (!sealed || browserMemory.get(slot) === sealed) browserMemory.remove(slot);
  }

  // What earlier visits and other tabs have left.
  waiting() {
    return this.owners.flatMap(({ prefix, key }, place) =>
      browserMemory
        .entries()
        .filter(([slot]) => slot.startsWith(prefix))
        .flatMap(([slot, sealed]) => unseal(sealed, key).map((draft) => ({ draft: { lineage: [], ...draft }, slot, sealed, isGuests: place > 0 }))),
    );
  }
}

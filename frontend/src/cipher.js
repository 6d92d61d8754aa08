export { xchacha20poly1305 } from "@noble/ciphers/chacha.js";
export { bytesToHex, hexToBytes, managedNonce } from "@noble/ciphers/utils.js";

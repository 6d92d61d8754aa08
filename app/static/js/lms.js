// The steps between an LMS and this site that only the browser can take.

if (document.querySelector("#registered")) (opener ?? parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");

// An LMS answers each login once, so a second click could only fail.
document.querySelector("[data-once]")?.addEventListener("click", ({ target: link }) => {
  setTimeout(() => link.remove());
  document.querySelector("#opened").hidden = false;
});

// Where the frame keeps no cookies, the choice is made in a tab that it opened. The LMS still expects it from the frame.
function waitingFrame() {
  try {
    return opener?.location.pathname === "/lti/login" ? opener : null;
  } catch {
    return null;
  }
}

const choice = document.querySelector("#choice");
const frame = choice && waitingFrame();
if (frame) {
  frame.document.body.append(choice);
  frame.addEventListener("pagehide", () => close());
}
choice?.submit();

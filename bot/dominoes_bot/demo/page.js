// Keep the newest message's buttons in view, unless the player has scrolled up to read.
{
  const timeline = document.getElementById("channel-timeline");
  let following = true;
  const follow = () => {
    if (following) timeline.scrollTop = timeline.scrollHeight;
  };
  for (const name of ["wheel", "touchmove", "keydown"]) {
    timeline.addEventListener(name, () => (following = false), { passive: true });
  }
  timeline.addEventListener("pointerdown", (event) => {
    if (event.target === timeline) following = false; // its scroll bar
  });
  const acted = (event) => {
    // The preview closes a menu that leaves the screen, so the page holds still while one is open.
    if (event.target.closest(".select-trigger")) following = false;
    if (event.target.closest(".component-button, .select-option, #channel-composer, select")) following = true;
  };
  for (const name of ["click", "submit", "change"]) document.addEventListener(name, acted, true);
  new ResizeObserver(follow).observe(document.getElementById("channel-message-list"));
  timeline.addEventListener("scroll", () => requestAnimationFrame(follow), { passive: true });
}

// The preview reloads a message's picture whenever it redraws, so the message remembers its shape.
document.addEventListener("load", ({ target }) => {
  if (!target.matches?.(".attachment-image")) return;
  const shape = target.naturalWidth / target.naturalHeight;
  target.closest("[data-message-id]").style.setProperty("--shape", shape);
}, true);
